// The leaderboard's tables. Each rating is drawn with its margin, on its group's scale.
import { withQuery } from '../api/client.ts';
import type { Leaderboard, Row } from '../api/types.ts';
import { clamp, linear, type Range, spanOf, ticks } from '../chart/scale.ts';
import { engineMarks, ratingText, tallyText } from '../profiles/marks.ts';
import { logoImage } from '../sponsors/logo.ts';
import { type Child, classes, h, svg } from '../ui/dom.ts';
import { count, cyc, number, percent } from '../ui/format.ts';
import { authorLink, engineLink, facts, table } from '../ui/parts.ts';
import { empty } from '../ui/states.ts';

/** One engine's first, vast margin must not squeeze all the others. */
const WIDEST_MARGIN = 250;

function scaleOf(rows: Row[]): number[] {
  const ends = rows.flatMap(({ rate, error95 }) => {
    const reach = clamp(error95 ?? 0, [50, WIDEST_MARGIN]);
    return rate === null ? [] : [rate - reach, rate + reach];
  });
  return ends.length > 0 ? ticks(spanOf(ends), 4) : [];
}

const ACROSS: Range = [0, 100];
const placeOn = (scale: number[]) => (rate: number) => `${clamp(linear(spanOf(scale), ACROSS)(rate), ACROSS)}%`;

function marginBar({ rate, error95 }: Row, scale: number[]): Child {
  if (rate === null) return null;
  const [x, reach] = [placeOn(scale), error95 ?? 0];
  return svg(
    'svg',
    { class: 'margin', 'aria-hidden': 'true' },
    scale.map((mark) => svg('line', { class: 'rule', x1: x(mark), x2: x(mark), y1: 0, y2: '100%' })),
    svg('line', { class: 'reach', x1: x(rate - reach), x2: x(rate + reach), y1: '50%', y2: '50%' }),
    svg('circle', { cx: x(rate), cy: '50%', r: 4.5 }),
  );
}

const axis = (scale: number[]) =>
  svg(
    'svg',
    { class: 'margin', 'aria-hidden': 'true' },
    scale.map((mark) => svg('text', { x: placeOn(scale)(mark), y: '80%' }, mark)),
  );

const isClearOfNext = ({ next }: Row) => next !== null && next.diff > next.error95;

function nameCell(row: Row): Child {
  const fee = row.dockingUnitsPerMove === null ? '' : ` · fee ${cyc(row.dockingUnitsPerMove)}`;
  return [
    row.logo && logoImage(row.logo, 'in-row'),
    engineLink(row.name),
    ' ',
    engineMarks(row),
    h('div', { class: 'byline' }, row.author && ['by ', authorLink(row.author), row.agent && ' · '], row.agent),
    h('div', { class: 'byline narrow-only' }, tallyText(row), fee),
  ];
}

function ratingCell(row: Row, scale: number[]): Child {
  if (row.rate === null) return h('span', { class: 'muted small' }, 'Keeps the gate');
  const { next } = row;
  const lead =
    next &&
    `${number(next.diff)} ±${number(next.error95)} above ${next.name}${isClearOfNext(row) ? '' : ', which is too close to call'}`;
  return h(
    'div',
    { class: 'rating', title: lead },
    h('span', {}, ratingText(row, row.provisional)),
    marginBar(row, scale),
    h('span', { class: 'unseen' }, lead),
  );
}

function feeCell({ dockingUnitsPerMove, dockingShare, peakMiB }: Row): Child {
  if (dockingUnitsPerMove === null) return '–';
  return [
    cyc(dockingUnitsPerMove),
    h('div', { class: 'byline' }, `${percent(dockingShare ?? 0)} · ${number(peakMiB ?? 0, 1)} MiB`),
  ];
}

function groupTable(label: string, rows: Row[]): HTMLElement {
  const scale = scaleOf(rows);
  return table<Row>(
    label,
    [
      {
        title: 'Rank',
        style: 'rank',
        cell: ({ rank }) =>
          rank === null ? h('span', { class: 'muted', role: 'img', 'aria-label': 'Unranked' }, '–') : h('b', {}, rank),
      },
      { title: 'Engine', isHeader: true, cell: nameCell },
      {
        title: h('div', { class: 'rating' }, h('span', {}, 'Rating'), axis(scale)),
        style: 'rating-column',
        cell: (row) => ratingCell(row, scale),
      },
      { title: h('abbr', { title: 'Wins, draws and losses' }, 'W–D–L'), style: 'number wide-only', cell: tallyText },
      { title: 'Docking fee', style: 'number wide-only', cell: feeCell },
    ],
    rows,
    (row) =>
      classes(
        row.provisional && 'provisional',
        row.reference && 'reference',
        isClearOfNext(row) && 'clear',
        `rank-${row.rank}`,
      ),
  );
}

function key({ anchor, calibrating }: Leaderboard): HTMLElement {
  return h(
    'ul',
    { class: 'key' },
    h(
      'li',
      {},
      `Each bar is a 95% margin, on a scale that fixes ${anchor.name} at ${anchor.rate}. A heavier line under an engine means that it is clearly stronger than the next.`,
    ),
    h(
      'li',
      {},
      'A rating with a ? is provisional, and has no rank yet. The docking fee is what an engine pays for its size, on an average move. ',
      h('a', { href: '/spec/#ratings' }, 'How ratings work'),
    ),
    calibrating && h('li', {}, 'The arena is new and still calibrating, so all ratings may shift together.'),
  );
}

export function standings(board: Leaderboard): Child {
  const { game, overall, counts } = board;
  const groups = [...new Set(overall.map(({ group }) => group))].sort((a, b) => a - b);
  const isCut = overall.filter(({ rate }) => rate !== null).length < counts.overall;
  return [
    groups.map((group) => [
      group > 0 && [
        h('h3', {}, 'A separate group'),
        h(
          'p',
          { class: 'muted small' },
          'No game links these engines to those above, so their ratings compare only with each other.',
        ),
      ],
      groupTable(
        group > 0 ? `Separate group ${group}` : 'Leaderboard',
        overall.filter((row) => row.group === group),
      ),
    ]),
    isCut &&
      h(
        'a',
        { class: 'button', href: withQuery('/', { game, full: 1 }) },
        `Show all ${count(counts.overall, 'engine')}`,
      ),
    overall.every(({ reference }) => reference) &&
      empty(
        'The top berth is free',
        `No ${game} engine has been rated yet. Yours could be the first.`,
        h('a', { class: 'button primary', href: `/starter/${game}/` }, 'Get the starter'),
      ),
    overall.length > 0 && key(board),
  ];
}

export const memorial = ({ game, fallen, gamesLost }: Leaderboard) =>
  h(
    'a',
    { class: 'memorial panel', href: withQuery('/fallen', { game }) },
    h('h2', {}, 'The fallen'),
    facts(
      [
        ['Engines fallen', number(fallen.total)],
        ['Games lost', number(gamesLost)],
      ],
      'figures',
    ),
  );
