import type { Engine } from '../../../browser/src/types.ts';
import type { PickedEngine } from '../ui/engine-picker.ts';

export const runnable = ({ name, wasm, files }: PickedEngine): Engine => ({
  name: name.replace(/\.wasm$/i, ''),
  wasm: new Uint8Array(wasm),
  files: files.map(({ path, bytes }) => ({ path, bytes: new Uint8Array(bytes) })),
});
