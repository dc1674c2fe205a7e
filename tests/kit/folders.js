// Copies of the starters' folders, built as their authors would build them.
import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { DRYDOCK } from '../support/drydock.js';
import { scratchPath } from '../support/scratch.js';

export const SHARE = resolve(DRYDOCK, '../../share/drydock');
export const TOOLCHAIN = resolve(import.meta.dirname, '../../.toolchain');

export function edit(path, from, to) {
  writeFileSync(path, readFileSync(path, 'utf8').replaceAll(from, to));
}

export function copyTemplate(name, toolchain = TOOLCHAIN) {
  const folder = scratchPath(`my ${name}`);
  cpSync(join(SHARE, 'templates', name), folder, { recursive: true });
  edit(join(folder, 'Makefile'), '@TOOLCHAIN@', toolchain);
  return folder;
}

/** `{status, stdout, stderr}` of make, which must not take itself for part of `make test`. */
export const make = (folder, ...args) =>
  spawnSync('make', args, { cwd: folder, encoding: 'utf8', env: { ...process.env, MAKEFLAGS: '' } });
