// A temporary folder that lasts as long as the test process.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const folder = mkdtempSync(join(tmpdir(), 'drydock-test-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
let paths = 0;

/** A path that ends in `name` and that nothing has used. */
export const scratchPath = (name) => join(folder, `${++paths}-${name}`);

/** Writes a new file and returns its path. */
export function save(content, name = 'engine.wasm') {
  const path = scratchPath(name);
  writeFileSync(path, content);
  return path;
}
