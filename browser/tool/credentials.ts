// arena.mjs pow and arena.mjs sign, for authors who register with curl.
import { lstatSync, writeFileSync } from 'node:fs';
import { AUTHOR_HEADER, AuthorKey, registrationLines } from '../../web/src/author/key.ts';
import { search } from '../../web/src/pow/search.ts';
import type { Dock } from '../src/dock.ts';
import { Failure } from '../src/types.ts';
import { type Console, inQuotes, printable } from './console.ts';
import { readAdmitted, readFile, systemFailure } from './files.ts';
import type { Arguments } from './options.ts';
import { ask, badReply } from './remote.ts';

const COUNTERS = 1_000_000_000;
// More could not be expected of that many counters.
const MOST_BITS = 30;
const MOST_KEY_BYTES = 64 * 1024;

function showHeader(console: Console, header: string, value: string): void {
  console.line(value);
  console.json({ ok: true, header, value });
}

async function challengeOf(server: string): Promise<{ challenge: string; bits: number }> {
  const { challenge, bits } = await ask(server, '/api/pow');
  if (
    typeof challenge === 'string' &&
    typeof bits === 'number' &&
    Number.isInteger(bits) &&
    bits >= 0 &&
    bits <= MOST_BITS
  )
    return { challenge: printable(challenge, 1024), bits };
  throw badReply(`${server} gave no challenge that can be solved`);
}

export async function pow(given: Arguments, console: Console): Promise<void> {
  const { challenge, bits } = await challengeOf(given.server());
  if (given.has('challenge-only')) return showHeader(console, 'X-Arena-Pow', challenge);
  const counter = search(challenge, bits, 0, COUNTERS);
  if (counter === null)
    throw new Failure({ code: 'pow_unsolved', message: 'No counter solves the challenge', hint: 'Try again.' });
  showHeader(console, 'X-Arena-Pow', `${challenge}:${counter}`);
}

export async function loadOrMakeKey(given: Arguments, mayMake: boolean): Promise<AuthorKey> {
  const path = given.text('key') ?? 'author.key';
  if (!mayMake || lstatSync(path, { throwIfNoEntry: false })) {
    return AuthorKey.fromFile(new TextDecoder().decode(await readFile(path, MOST_KEY_BYTES))).catch(
      ({ message }: Error) => {
        const [problem = '', hint = 'Check the file'] = message.split('. ');
        throw new Failure({ code: 'bad_key', message: problem, hint: `${hint}.` });
      },
    );
  }
  const key = await AuthorKey.generate();
  try {
    writeFileSync(path, key.file, { flag: 'wx', mode: 0o600, flush: true });
  } catch (error) {
    throw systemFailure('write', path, error);
  }
  process.stderr.write(`Made a new author key in ${inQuotes(path)}. Keep it: it is who you are.\n`);
  return key;
}

export async function sign(dock: Dock, given: Arguments, console: Console): Promise<void> {
  const [game, parent] = [given.game()!, given.text('parent')];
  // The signature of an engine that would be refused is of no use, and may be of half a file.
  const engine = await readAdmitted(dock, { module: given.operand, files: given.files('file') }, game);
  // A new key could own no parent, so a missing file is a mistake.
  const key = await loadOrMakeKey(given, !parent);
  const lines = await registrationLines({
    ...engine,
    game,
    name: given.text('name')!,
    pow: given.text('pow')!,
    parent,
  });
  showHeader(console, AUTHOR_HEADER, await key.sign(lines));
}
