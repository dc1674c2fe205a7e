// The text format, through wabt's tools on PATH.
import { execFileSync } from 'node:child_process';

/** What the contract allows beyond wabt's default, which is WebAssembly 2.0. */
export const FEATURES = ['--enable-extended-const'];

/** The binary form of a module. `flags` go to wat2wasm, such as `--no-check`. */
export function assemble(text, flags = []) {
  const options = { input: text, maxBuffer: Infinity, stdio: 'pipe' };
  return execFileSync('wat2wasm', [...FEATURES, ...flags, '-', '--output=-'], options);
}

const WASI_TYPES = {
  clock_time_get: '(param i32 i64 i32) (result i32)',
  fd_pwrite: '(param i32 i32 i32 i64 i32) (result i32)',
  fd_read: '(param i32 i32 i32 i32) (result i32)',
  fd_write: '(param i32 i32 i32 i32) (result i32)',
  path_open: '(param i32 i32 i32 i32 i32 i64 i64 i32 i32) (result i32)',
  poll_oneoff: '(param i32 i32 i32 i32) (result i32)',
  proc_exit: '(param i32)',
  random_get: '(param i32 i32) (result i32)',
  sched_yield: '(result i32)',
};

/** Imports each WASI function as `$name`. */
export const importWasi = (...names) => names
  .map((name) => `(import "wasi_snapshot_preview1" "${name}" (func $${name} ${WASI_TYPES[name]}))`)
  .join('\n');

/** A string literal that holds exactly these bytes. */
export const quote = (bytes) => `"${Buffer.from(bytes).toString('hex').replace(/../g, '\\$&')}"`;
