// /fallen: the engines that failed the gate or crashed out, latest first.
import { get } from '../api/client.ts';
import type { Fallen, Leaderboard } from '../api/types.ts';
import { chart, shape } from '../chart/chart.ts';
import { linear, spanOf, ticks } from '../chart/scale.ts';
import { chosenGame } from '../ui/address.ts';
import { fill, find, h } from '../ui/dom.ts';
import { count, day, DAY_MS, GAME_NAMES, number } from '../ui/format.ts';
import { authorLink, engineLink, facts, tabs } from '../ui/parts.ts';
import { empty, load, type Page, paged } from '../ui/states.ts';
import './fallen.css';

const PAGE_SIZE = 48;
const LEAST_DAYS = 30;

const game = chosenGame();

async function fallenBefore(before?: number): Promise<Page<Fallen>> {
  const { fallen, next } = await get<{ fallen: Fallen[]; next: number | null }>(`/api/fallen/${game}`, {
    before,
    limit: PAGE_SIZE,
  });
  return { items: fallen, next: next ? () => fallenBefore(next) : undefined };
}

function plaque({ no, name, author, fellAt, reason, record }: Fallen): HTMLElement {
  return h(
    'li',
    { class: 'panel' },
    h('p', { class: 'eyebrow' }, `No. ${no}`),
    h('p', {}, engineLink(name), author && h('span', { class: 'muted small' }, ' by ', authorLink(author))),
    h(
      'p',
      { class: 'muted small' },
      reason === 'gate_failed' ? 'Fell at the gate' : `Crashed out after ${count(record.games, 'rated game')}`,
      ` on ${day(fellAt)}`,
    ),
  );
}

function dailyChart(first: string, perDay: number[]): HTMLElement {
  const days = Math.max(LEAST_DAYS, perDay.length);
  const marks = ticks([0, Math.max(2, ...perDay)], 2);
  const [x, y] = [linear([perDay.length - days, perDay.length], [0, 100]), linear(spanOf(marks), [100, 0])];
  const dayAt = (index: number) => day(Date.parse(first) + index * DAY_MS);
  return chart(
    'How many engines fell on each day',
    {
      x: [
        { at: 0, text: dayAt(perDay.length - days) },
        { at: 100, text: dayAt(perDay.length - 1) },
      ],
      y: marks.map((mark) => ({ at: y(mark), text: number(mark) })),
    },
    shape(
      'bars fee',
      perDay.map((fell, index) => `M${x(index + 0.15)} 100V${y(fell)}H${x(index + 0.85)}V100z`).join(''),
    ),
  );
}

fill(find('#game-tabs'), tabs('Game', 'game', game, GAME_NAMES));
void load(find('#fallen'), 'the fallen', async () => {
  const [{ fallen, gamesLost }, page] = await Promise.all([
    get<Leaderboard>('/api/leaderboard', { game }),
    fallenBefore(),
  ]);
  if (fallen.first === null) {
    return h(
      'div',
      { class: 'panel' },
      empty(
        `No ${game} engine has fallen`,
        'To keep it so, try yours before you enter it.',
        h('a', { class: 'button', href: '/try' }, 'Try an engine'),
      ),
    );
  }
  return [
    h(
      'div',
      { class: 'panel' },
      facts(
        [
          ['Engines fallen', number(fallen.total)],
          ['Official games lost', number(gamesLost)],
        ],
        'figures',
      ),
      dailyChart(fallen.first, fallen.perDay),
    ),
    paged(h('ul', { class: 'plaques' }), page, plaque, 'Those who fell earlier'),
  ];
});
