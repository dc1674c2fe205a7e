// A decision's probabilities, a round's progress and an Elo gap, as pictures.
import { clamp, linear } from '../chart/scale.ts';
import { classes, h, svg } from '../ui/dom.ts';
import { percent } from '../ui/format.ts';
import type { Candidates, RoundSummary, Score, Seat } from './api.ts';

function stretch(style: string, share: number): HTMLElement {
  const element = h('span', { class: style });
  element.style.width = `${100 * clamp(share, [0, 1])}%`;
  return element;
}

/** Rounding must not make a move look certain, or impossible. */
const chance = (share: number) =>
  share > 0 && share < 0.005 ? '<1%' : share < 1 && share >= 0.995 ? '>99%' : percent(share);

export const candidateList = (candidates: Candidates, seat: Seat) =>
  h(
    'ol',
    { class: `candidates seat-${seat}` },
    candidates.map(({ notation, probability }, place) =>
      h(
        'li',
        { class: classes(place === 0 && 'chosen') },
        h('span', {}, notation),
        ' ',
        h('span', { class: 'track' }, stretch('', probability)),
        ' ',
        h('span', {}, chance(probability)),
      ),
    ),
  );

/** Each player's wins grow from its own end, and half of the draws after them. The middle is still to be played. */
export function scoreBar({ tally: { wins, draws, losses }, size, gamesStopped }: RoundSummary): HTMLElement {
  const games = size - gamesStopped || 1;
  return h(
    'div',
    { class: 'score-bar', 'aria-hidden': 'true' },
    stretch('seat-0', wins / games),
    stretch('seat-0 drawn', draws / 2 / games),
    h('span', { class: 'unplayed' }),
    stretch('seat-1 drawn', draws / 2 / games),
    stretch('seat-1', losses / games),
  );
}

/** The gap at each end of the picture. */
const WIDEST_GAP = 800;

export function gapBar({ elo, eloLow, eloHigh, score }: Score): SVGSVGElement {
  const x = (gap: number) => `${clamp(linear([-WIDEST_GAP, WIDEST_GAP], [0, 100])(gap), [0, 100])}%`;
  const level = (from: number, to: number, style: string) =>
    svg('line', { class: style, x1: x(from), x2: x(to), y1: '50%', y2: '50%' });
  return svg(
    'svg',
    { class: 'gap', 'aria-hidden': 'true' },
    level(-Infinity, Infinity, 'span'),
    svg('line', { class: 'even', x1: x(0), x2: x(0), y1: 0, y2: '100%' }),
    level(eloLow ?? -Infinity, eloHigh ?? Infinity, 'reach'),
    svg('circle', { cx: x(elo ?? (score ? Infinity : -Infinity)), cy: '50%', r: 4.5 }),
  );
}
