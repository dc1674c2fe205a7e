// What an author learns from a game: its costs, the diagnosis, standard error, and the record.
import type { PlayedGame } from '../../../browser/src/dock.ts';
import { costPerMove } from '../../../browser/src/usage.ts';
import type { Side } from '../api/types.ts';
import { type Child, h, saveFile } from '../ui/dom.ts';
import { bytes, cyc, number, percent } from '../ui/format.ts';
import { button, facts, icon, notice, panel } from '../ui/parts.ts';

/** Hints mark commands as Markdown does. */
const withCode = (text: string) => text.split('`').map((part, index) => (index % 2 === 1 ? h('code', {}, part) : part));

export function findingsOf({ diagnoses: [own] }: PlayedGame): Child {
  return own?.findings.map(({ message, hint, details }, index) =>
    notice(
      own.isAtFault && index === 0 ? 'bad' : 'warning',
      message,
      details.length > 0 && h('pre', { tabindex: 0 }, details.join('\n')),
      h('p', {}, withCode(hint)),
    ),
  );
}

function costsOf({ record, diagnoses: [own] }: PlayedGame, side: Side, instructionsPerMs: number) {
  const cost = costPerMove(record, side);
  return panel(
    'Time and docking fee',
    cost
      ? facts(
          [
            [
              'Time a move',
              [number(cost.charged / instructionsPerMs, 1), h('small', {}, ` of ${number(record.movetime)} ms`)],
            ],
            ['Fee a move', [cyc(cost.docking), h('small', {}, ` ${percent(cost.docking / cost.charged)}`)]],
            ['Peak size', bytes(cost.memoryBytes)],
          ],
          'figures',
        )
      : h('p', { class: 'muted' }, 'It played no move, so it paid nothing.'),
    own?.memory.map((line) => h('p', { class: 'muted small' }, line)),
  );
}

function recordOf({ record, files }: PlayedGame, command: string[]) {
  return panel(
    'The record',
    h(
      'div',
      { class: 'cluster' },
      Object.entries(files).map(([extension, text]) =>
        button(
          [icon('download'), extension.toUpperCase()],
          () => saveFile(`${record.game}-${record.seed}.${extension}`, text),
          'small',
        ),
      ),
    ),
    h('p', { class: 'muted small' }, 'This plays the same game on any machine, move for move:'),
    h(
      'pre',
      { class: 'command', tabindex: 0 },
      command.flatMap((word, index) => [index > 0 && ' ', h('span', {}, word)]),
    ),
  );
}

export function debrief(played: PlayedGame, side: Side, command: string[], instructionsPerMs: number): Child {
  const errors = played.diagnoses[0]?.stderr;
  return [
    h('div', { class: 'columns even' }, costsOf(played, side, instructionsPerMs), recordOf(played, command)),
    errors !== undefined &&
      panel(
        'Standard error',
        errors
          ? [
              h('pre', { id: 'stderr', tabindex: 0 }, errors),
              h('p', { class: 'muted small' }, 'The last 4 KiB are kept. Official games keep none.'),
            ]
          : h('p', { class: 'muted' }, 'Your engine wrote nothing there. Its last 4 KiB would be shown here.'),
      ),
  ];
}
