// arena.mjs check: whether the arena takes an engine, how near it is to each limit, and what would
// make it lose.
import { bytes, cyc, percent } from '../../web/src/ui/format.ts';
import type { Dock } from '../src/dock.ts';
import { limitRows } from '../src/limits.ts';
import { type CheckReport, Failure, type Terms, type Trials } from '../src/types.ts';
import type { Console } from './console.ts';
import { readEngine } from './files.ts';
import type { Arguments } from './options.ts';
import { movetimeFor } from './remote.ts';
import { milliseconds, showDiagnosis } from './views.ts';

function showReport(console: Console, name: string, report: CheckReport, terms: Terms): void {
  console.line(`${console.styled('green', 'Accepted')} ${name}`);
  console.line(`${console.styled('faint', `SHA-256 ${report.rawSha256}`)}\n`);
  for (const { label, used, limit, share, isNear } of limitRows(report)) {
    const row = `  ${label.padEnd(27)}${used.padStart(11)} of ${limit.padEnd(12)}${percent(share).padStart(5)}`;
    console.line(isNear ? console.styled('yellow', row) : row);
  }
  const { share, unitsPerMove, memoryBytes } = report.docking;
  console.line(
    `\nDocking fee at the start: ${percent(share)} of each move (${cyc(unitsPerMove)} of ${terms.movetime} ms),`,
  );
  console.line(`for ${bytes(memoryBytes)} of memory, files and code. Growing memory raises it.`);
  if (report.unsupportedImports.length > 0)
    console.line(`Imported, and ENOSYS if called: ${report.unsupportedImports.join(', ')}.`);
  for (const warning of report.warnings) console.line(`\n${console.styled('yellow', 'Warning:')} ${warning}`);
}

function showTrials(console: Console, { trials, headings, view }: Trials, terms: Terms): void {
  console.line();
  for (const [index, { fault, move = '', charged = 0, beforeClock }] of trials.entries()) {
    const { title, limit } = headings[index]!;
    const clock = move && beforeClock ? `, first clock read at ${milliseconds(beforeClock, terms)}` : '';
    console.line(
      `  ${title.padEnd(17)}${
        fault
          ? `${console.styled('red', 'failed')}  ${fault}`
          : `${console.styled('green', 'passed')}  ${move.padEnd(7)}${milliseconds(charged, terms).padStart(11)} of ${limit} ms${clock}`
      }`,
    );
  }
  showDiagnosis(console, view);
}

export async function check(dock: Dock, given: Arguments, console: Console): Promise<void> {
  const [game, seed, movetime] = [given.game(), given.seed(dock.terms) ?? 0, await movetimeFor(given, dock.terms)];
  const engine = await readEngine(dock, { module: given.operand, files: given.files('file') }, game);
  const report = await dock.check(engine);
  showReport(console, engine.name, report, dock.terms);
  if (!game) return console.json(report);

  const tried = await dock.tryOut({ game, seed, movetime }, engine);
  showTrials(console, tried, dock.terms);
  const whole = { ...report, trials: tried.trials, diagnosis: tried.diagnosis };
  if (tried.trials.every(({ ok }) => ok)) return console.json(whole);
  console.besideError = whole;
  const { message, hint } = tried.view.findings[0]!;
  throw new Failure({ code: 'engine_failed', message: `The engine is admitted, but would lose. ${message}`, hint });
}
