// What devices.js runs in Chromium.
import { Dock } from '../../browser/src/dock.ts';
import { web } from '../../browser/src/web.ts';

const opening = Dock.open(web);
const asBytes = (_, value) => (value?.base64 === undefined ? value : Uint8Array.fromBase64(value.base64));

globalThis.callDock = async (call, method, args) =>
  JSON.stringify(await call(await opening, method, JSON.parse(args, asBytes)));
