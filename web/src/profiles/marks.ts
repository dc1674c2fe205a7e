// How an engine's standing is written, wherever it appears.
import type { Engine, Rate, Tally } from '../api/types.ts';
import { type Child, h } from '../ui/dom.ts';
import { number } from '../ui/format.ts';
import { badge } from '../ui/parts.ts';

export const verifiedMark = () =>
  badge('Verified', 'good', 'Its author has a key, an engine past the gate and a clean record');

export function engineMarks({ reference, authorVerified, active }: Partial<Engine>): Child {
  return [
    reference && [badge('Reference', 'info', "One of the arena's own engines"), ' '],
    authorVerified && [verifiedMark(), ' '],
    active === false && badge('Retired', 'plain', 'It plays no more official games'),
  ];
}

export function ratingText({ rate, error95 }: Rate, isProvisional: boolean): Child {
  if (rate === null) return '–';
  return [
    h(
      'b',
      {},
      Math.round(rate),
      isProvisional && h('span', { title: 'Provisional', role: 'img', 'aria-label': 'provisional' }, '?'),
    ),
    ' ',
    h('small', {}, error95 ? `±${Math.round(error95)}` : 'fixed'),
  ];
}

export const tallyText = ({ wins, draws, losses }: Tally) =>
  [wins, draws, losses].map((games) => number(games)).join('–');

export function tallyBar(tally: Tally): HTMLElement {
  return h(
    'div',
    { class: 'tally', 'aria-hidden': 'true' },
    (['wins', 'draws', 'losses'] as const)
      .filter((part) => tally[part] > 0)
      .map((part) => {
        const stretch = h('span', { class: part });
        stretch.style.flexGrow = String(tally[part]);
        return stretch;
      }),
  );
}
