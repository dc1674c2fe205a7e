// Engines for tests of the command: those that the build makes, and small ones written in place.
import { resolve } from 'node:path';
import { DRYDOCK } from './drydock.js';
import { save } from './scratch.js';
import { assemble, importWasi, quote } from './wat.js';

export const bundled = (name) => resolve(DRYDOCK, '../../share/drydock/engines', `${name}.wasm`);

export const MILLISECOND = 40_000_000;

/** Waits for a turn. The turn that this ends pays READ_PRICE, and the next one 1 for the drop. */
export const READ =
  '(drop (call $fd_read (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 8)))';
export const READ_PRICE = 5 + 512 + 64;

/** The path of an engine whose _start runs `body` and then reads. Memory from 4096 up is free. */
export function engine(body, { fields = '', imports = '', pages = 1, flags } = {}) {
  return save(
    assemble(`(module ${importWasi('fd_read', 'fd_write', 'proc_exit')} ${imports}
    (memory ${pages}) (data (i32.const 0) "\\00\\04\\00\\00\\00\\0c") ${fields}
    (func (export "_start") ${body} ${READ}))`, flags),
  );
}

/** An engine that prints one of `replies` in each turn after start-up, and then runs `after`.
 * A reply may be `{ code, reply }`, for code that runs first. `options` are those of `engine`. */
export function scripted(replies, after = '', options = {}) {
  let free = 4096;
  const fields = [options.fields];
  const turns = replies.map((turn) => {
    const { code = '', reply = turn } = turn;
    const iov = free;
    const header = Buffer.from(new Uint32Array([iov + 8, Buffer.byteLength(reply)]).buffer);
    const bytes = Buffer.concat([header, Buffer.from(reply)]);
    fields.push(`(data (i32.const ${iov}) ${quote(bytes)})`);
    free += bytes.length;
    return `${READ} ${code} (drop (call $fd_write (i32.const 1) (i32.const ${iov}) (i32.const 1) (i32.const 8)))`;
  });
  return engine(`${turns.join('\n')} ${after}`, { ...options, fields: fields.join('\n') });
}

/** Code that runs exactly `count` instructions, at least 12. Its function needs the local $left. */
export function burn(count) {
  const rounds = Math.floor((count - 3) / 9);
  return `(local.set $left (i32.const ${rounds}))
    (loop nop nop nop nop (br_if 0 (local.tee $left (i32.sub (local.get $left) (i32.const 1)))))
    ${'nop '.repeat(count - 3 - 9 * rounds)}`;
}
