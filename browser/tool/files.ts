// The files that an author names.
import { createReadStream, statSync } from 'node:fs';
import { parse } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { getSystemErrorMap } from 'node:util';
import type { Dock } from '../src/dock.ts';
import { type Bytes, type Engine, Failure, type GameKind } from '../src/types.ts';
import { inQuotes, printable } from './console.ts';

const MOST_UNSTRIPPED_BYTES = 256 * 2 ** 20;

const HINTS: Record<string, string> = {
  ENOSPC: 'Free some space on that disk.',
  ENOENT: 'Check the path.',
  ENOTDIR: 'Check the path.',
  EISDIR: 'Name a file, not a folder.',
};

/** `action` is such as "read". */
export function systemFailure(action: string, path: string, error: unknown): Failure {
  const { code = '', errno = 0, message } = error as NodeJS.ErrnoException;
  return new Failure({
    code: code === 'ENOSPC' ? 'disk_full' : 'system_error',
    message: `Cannot ${action} ${inQuotes(path)}: ${getSystemErrorMap().get(errno)?.[1] ?? printable(message)}`,
    hint: HINTS[code] ?? 'Check the permissions, or use another place.',
  });
}

/** Stops a byte past `most`, so that a file that is too large is known to be, and not read whole. */
export async function readFile(path: string, most: number): Promise<Bytes> {
  try {
    return new Uint8Array(await buffer(createReadStream(path, { end: most })));
  } catch (error) {
    throw systemFailure('read', path, error);
  }
}

/** The refusal of one that is too large tells how much of the whole file is debug sections. */
async function readModule(path: string, most: number): Promise<Bytes> {
  const start = await readFile(path, most);
  return start.length > most && start[0] === 0 && statSync(path).isFile()
    ? readFile(path, MOST_UNSTRIPPED_BYTES)
    : start;
}

export interface EngineFiles {
  module: string;
  files: { path: string; local: string }[];
}

/** `starter` is the starter of the game, unless a file has that name. */
export const isStarter = ({ module }: EngineFiles) =>
  module === 'starter' && !statSync(module, { throwIfNoEntry: false })?.isFile();

export async function readEngine(dock: Dock, named: EngineFiles, game: GameKind = 'chess'): Promise<Engine> {
  const { maxModuleBytes, maxFileBytes, maxFiles } = dock.terms;
  const engine: Engine = isStarter(named)
    ? await dock.starter(game)
    : {
        name: printable(parse(named.module).name, Infinity),
        wasm: await readModule(named.module, maxModuleBytes),
        files: [],
      };
  // One file too many is enough for the check to refuse.
  for (const { path, local } of named.files.slice(0, maxFiles + 1))
    engine.files.push({ path, bytes: await readFile(local, maxFileBytes) });
  return engine;
}

/** Throws the refusal of one that the arena would not take. */
export async function readAdmitted(dock: Dock, named: EngineFiles, game?: GameKind): Promise<Engine> {
  const engine = await readEngine(dock, named, game);
  await dock.check(engine);
  return engine;
}
