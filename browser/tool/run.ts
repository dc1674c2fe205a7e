// arena.mjs run: one engine, with each line of standard input as a turn.
import { buffer } from 'node:stream/consumers';
import type { Dock } from '../src/dock.ts';
import { Failure } from '../src/types.ts';
import type { Console } from './console.ts';
import { readAdmitted } from './files.ts';
import type { Arguments } from './options.ts';
import { movetimeFor } from './remote.ts';
import { showTurn } from './views.ts';

const SETUP = ['', 'uci', 'usi', 'isready'];

async function readInputs(): Promise<string[]> {
  const all = await buffer(process.stdin);
  if (/^(fffe|feff)/.test(all.toString('hex', 0, 2)))
    throw new Failure({ code: 'bad_input', message: 'Standard input is UTF-16', hint: 'Save the file as UTF-8.' });
  const lines = new TextDecoder()
    .decode(all)
    .split(/\r?(?:\n|$)/)
    .filter(Boolean);
  const inputs = [''];
  for (let at = 0; at < lines.length;)
    inputs.push(lines.slice(at, (at += lines[at]!.startsWith('position') ? 2 : 1)).join('\n'));
  return inputs;
}

export async function run(dock: Dock, given: Arguments, console: Console): Promise<void> {
  const { terms } = dock;
  const [seed, movetime] = [given.seed(terms) ?? 0, await movetimeFor(given, terms)];
  const engine = await readAdmitted(dock, { module: given.operand, files: given.files('file') }, given.game());
  const turns = (await readInputs()).map((input) => ({
    input,
    limit: SETUP.includes(input) ? terms.setupTime : movetime,
  }));
  const transcript = await dock.run({ seed, side: given.side(), turns, trace: given.has('trace') }, engine);
  console.json(transcript);
  for (const turn of transcript.turns) showTurn(console, turn, terms);
  if (transcript.end === 'waiting') return;
  const fault = transcript.cause ?? `used more than its ${turns[transcript.turns.length - 1]!.limit} ms`;
  console.line(console.styled('red', `The engine ${fault}.`));
}
