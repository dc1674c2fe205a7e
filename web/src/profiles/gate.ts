// An engine's way through the gate.
import type { Gate } from '../api/types.ts';
import { gameList } from '../games/summary.ts';
import { type Child, h } from '../ui/dom.ts';
import { badge, engineLink } from '../ui/parts.ts';

export const GATE_EVERY_MS = 3000;

const MARKS = {
  pending: () => badge('Under way', 'warning'),
  passed: () => badge('Passed', 'good'),
  failed: () => badge('Not passed', 'bad'),
  exempt: () => null,
};

/** The contents of a panel. */
export function gateReport({ state, baseline, maxGames, reason, results }: Gate): Child {
  return [
    h('h2', {}, 'The gate ', MARKS[state]()),
    h(
      'p',
      { class: 'muted small' },
      reason && `${reason.message} `,
      state === 'passed'
        ? ['It beat ', engineLink(baseline), ', and earned official games.']
        : [`An engine must win one of ${maxGames} games against `, engineLink(baseline), ', and lose none.'],
    ),
    results.length > 0 && gameList(results),
  ];
}
