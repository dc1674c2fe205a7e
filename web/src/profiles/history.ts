// Ratings day by day, each engine's in the band of its margin.
import type { Rate, RatingPoint } from '../api/types.ts';
import { chart, dots, legend, type Point, shape, through } from '../chart/chart.ts';
import { clamp, linear, spanOf, ticks } from '../chart/scale.ts';
import { type Child, h } from '../ui/dom.ts';
import { day, DAY_MS } from '../ui/format.ts';
import { table } from '../ui/parts.ts';
import { empty } from '../ui/states.ts';
import { ratingText } from './marks.ts';

const COLOURS = 6;
const LEAST_DAYS = 7;
/** A first day's margin can be vast, and would flatten all the rest. */
const WIDEST_MARGIN = 200;

/** The history has each day's start. This is the point that follows them. */
export function pointNow(name: string, { rate, error95 }: Rate, provisional: boolean): RatingPoint[] {
  return rate === null ? [] : [{ name, day: new Date().toISOString(), rate, error95, provisional }];
}

function plot(points: RatingPoint[], names: string[]): HTMLElement {
  const [first, last] = spanOf(points.map((point) => Date.parse(point.day)));
  const start = Math.min(first, last - LEAST_DAYS * DAY_MS);
  const marks = ticks(
    spanOf(
      points.flatMap(({ rate, error95 }) =>
        [-1, 1].map((sign) => rate + sign * clamp(error95 ?? 0, [20, WIDEST_MARGIN])),
      ),
    ),
    4,
  );
  const [x, y] = [linear([start, last], [0, 100]), linear(spanOf(marks), [100, 0])];
  const at = (point: RatingPoint, margins = 0): Point => [
    x(Date.parse(point.day)),
    clamp(y(point.rate + margins * (point.error95 ?? 0)), [0, 100]),
  ];

  const series = names.map((name, index) => {
    const [own, style] = [points.filter((point) => point.name === name), `series-${index % COLOURS}`];
    const latest = own.at(-1)!;
    return [
      shape(
        `area ${style}`,
        `${through([...own.map((point) => at(point, 1)), ...own.map((point) => at(point, -1)).reverse()])}z`,
      ),
      shape(`line faint ${style}`, through([at(latest, 1), at(latest, -1)])),
      shape(`line ${style}`, through(own.map((point) => at(point)))),
      dots(style, [at(latest)]),
    ];
  });
  return chart(
    'Rating by day, with its 95% margin',
    {
      x: [start, (start + last) / 2, last].map((time) => ({ at: x(time), text: day(time) })),
      y: marks.map((mark) => ({ at: y(mark), text: String(mark) })),
    },
    series,
  );
}

function asTable(points: RatingPoint[]): HTMLElement {
  const details = h('details', { class: 'small' }, h('summary', {}, 'As a table'));
  details.addEventListener(
    'toggle',
    () =>
      details.append(
        table<RatingPoint>(
          'Rating history',
          [
            { title: 'Day', cell: (point) => (point.day.includes('T') ? 'Now' : day(point.day)) },
            { title: 'Engine', cell: ({ name }) => name },
            {
              title: 'Rating',
              style: 'number',
              cell: (point) => ratingText({ ...point, rank: null }, point.provisional),
            },
          ],
          points.toReversed(),
        ),
      ),
    { once: true },
  );
  return details;
}

export function ratingHistory(points: RatingPoint[]): Child {
  if (points.length === 0)
    return empty('No rating yet', 'One appears after the first official game, and is then noted once a day.');
  const names = [...new Set(points.map(({ name }) => name))];
  return h(
    'div',
    { class: 'history stack tight' },
    plot(points, names),
    names.length > 1 && legend(names.map((name, index) => [`series-${index % COLOURS}`, name])),
    asTable(points),
  );
}
