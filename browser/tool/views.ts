// An engine's turns and its diagnosis, for a terminal.
import { bytes, number } from '../../web/src/ui/format.ts';
import type { Diagnosis, Terms, Turn } from '../src/types.ts';
import { type Console, harmless, inQuotes } from './console.ts';

const COLUMNS = 100;

export const milliseconds = (charged: number, terms: Terms) => `${(charged / terms.instructionsPerMs).toFixed(3)} ms`;

const decoded = (latin1: string) => Buffer.from(latin1, 'latin1').toString();

/** Broken at spaces, with every line indented. */
const wrapped = (text: string, indent: number) =>
  text.replace(new RegExp(`(.{1,${COLUMNS - indent}}|\\S+)(?: |$)`, 'g'), `${' '.repeat(indent)}$1\n`).trimEnd();

export function showTurn(
  console: Console,
  { input, output, stderr, instructions, charged, memoryBytes, calls = [] }: Turn,
  terms: Terms,
): void {
  const faint = (text: string) => console.line(console.styled('faint', `  ${text}`));
  if (input) console.line(console.styled('bold', harmless(input).replace(/^/gm, '> ')));
  if (output) console.line(harmless(decoded(output)));
  if (stderr) console.line(console.styled('yellow', harmless(decoded(stderr))));
  for (const call of calls) {
    if (call.skipped > 0) faint(`... ${number(call.skipped)} calls`);
    faint(
      [
        `${milliseconds(call.charged, terms).padStart(11)}  ${call.function}(${call.arguments.join(', ')})`,
        call.path === undefined ? '' : ` ${inQuotes(decoded(call.path))}`,
        call.result === null ? '' : ` = ${call.result === 0 ? 0 : `errno ${call.result}`}`,
        call.count > 1 ? `, ${number(call.count)} times` : '',
      ].join(''),
    );
  }
  if (instructions !== null && charged !== null)
    faint(`[${number(instructions)} instructions, ${milliseconds(charged, terms)}, ${bytes(memoryBytes)}]`);
}

export function showDiagnosis(console: Console, { findings, memory, stderr }: Diagnosis): void {
  for (const { message, details, hint } of findings) {
    console.line(`\n${console.styled('yellow', wrapped(message, 2))}`);
    for (const detail of details) console.line(wrapped(detail, 4));
    console.line(wrapped(hint, 2));
  }
  console.line();
  for (const line of memory) console.line(wrapped(line, 2));
  if (stderr) console.line(`\nThe end of its standard error:\n${console.styled('faint', harmless(stderr))}`);
}
