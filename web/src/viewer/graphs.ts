// How a game went, ply by ply: who led, and what each move cost.
import type { Side } from '../api/types.ts';
import { chart, legend, type Point, shape, through } from '../chart/chart.ts';
import { clamp, linear, spanOf, ticks } from '../chart/scale.ts';
import { type Child, fill, find, h } from '../ui/dom.ts';
import { INSTRUCTIONS_PER_CYC, number, SIDE_NAMES } from '../ui/format.ts';
import { leadOf, moverOf, signed, type ViewedGame } from './game.ts';
import { HALFWAY, shareOf } from './lead.ts';

const SIDES: Side[] = ['black', 'white'];
/** So that the first few moves of a game do not fill the width. */
const LEAST_PLIES = 20;

const widthOf = ({ frames }: ViewedGame) => Math.max(LEAST_PLIES, frames.length - 1);
const acrossOf = (viewed: ViewedGame) => linear([0, widthOf(viewed)], [0, 100]);

const figure = (title: string, key: Child, plot: HTMLElement) =>
  h('figure', {}, h('figcaption', { class: 'spread' }, h('h2', {}, title), key), plot);

function leadGraph(viewed: ViewedGame): HTMLElement {
  const [x, halfway] = [acrossOf(viewed), HALFWAY[viewed.game]];
  const y = (pawns: number) => 100 - 100 * shareOf(viewed.game, pawns);
  const evaluated = SIDES.map((side) => ({
    style: side,
    name: viewed.players[side].name,
    points: viewed.moves.flatMap(({ evaluation }, index): Point[] =>
      evaluation && moverOf(viewed, index + 1) === side ? [[x(index + 1), y(leadOf(evaluation, side))]] : [],
    ),
  })).filter(({ points }) => points.length > 0);
  const material = {
    style: 'neutral',
    name: 'In pawns',
    points: viewed.frames.map((frame, ply): Point => [x(ply), y(frame.material / 100)]),
  };
  const [title, series] = evaluated.length > 0 ? ['Evaluation', evaluated] : ['Material', [material]];

  const first = SIDE_NAMES[viewed.game].black;
  const labels = [3 * halfway, halfway, 0, -halfway, -3 * halfway].map((pawns) => ({
    at: y(pawns),
    text: signed(pawns, 0),
  }));
  return figure(
    `${title} for ${first}`,
    legend(series.map(({ style, name }) => [style, name])),
    chart(
      `${title} after each move, in pawns for ${first}`,
      { y: labels },
      series.map(({ style, points }) => [
        shape(`area ${style}`, `${through(points)}V50H${points[0]?.[0] ?? 0}z`),
        shape(`line ${style}`, through(points)),
      ]),
    ),
  );
}

/** The first mover's bars rise and the other's hang, each with its fee at the root. */
function costGraph(viewed: ViewedGame): HTMLElement | null {
  const most = Math.max(0, ...viewed.moves.map(({ charged }) => charged ?? 0)) / INSTRUCTIONS_PER_CYC;
  if (most === 0) return null;
  const [, top] = spanOf(ticks([0, most], 5));
  const [x, y] = [acrossOf(viewed), linear([-top, top], [100, 0])];
  const bars = (side: Side, part: 'charged' | 'docking') =>
    viewed.moves
      .map((move, index) => {
        if (!move[part] || moverOf(viewed, index + 1) !== side) return '';
        const height = ((side === 'black' ? 1 : -1) * move[part]) / INSTRUCTIONS_PER_CYC;
        return `M${x(index + 0.25)} 50V${y(height)}H${Math.min(100, x(index + 1.75))}V50z`;
      })
      .join('');
  const labels = [top, 0, -top].map((value) => ({ at: y(value), text: number(Math.abs(value), 3) }));
  const paying = SIDES.filter((side) => bars(side, 'charged'));
  return figure(
    'Time and fee, in CYC',
    legend([...paying.map((side): [string, string] => [side, viewed.players[side].name]), ['fee', 'Docking fee']]),
    chart(
      'The time that each move took, and its docking fee, in CYC',
      { y: labels },
      paying.map((side) => [shape(`bars ${side}`, bars(side, 'charged')), shape('bars fee', bars(side, 'docking'))]),
    ),
  );
}

export class Graphs {
  readonly element = h('div', { class: 'graphs panel' });
  readonly #onPick: (ply: number) => void;
  #width = LEAST_PLIES;

  constructor(onPick: (ply: number) => void) {
    this.#onPick = onPick;
  }

  draw(viewed: ViewedGame): void {
    this.#width = widthOf(viewed);
    fill(this.element, leadGraph(viewed), costGraph(viewed));
    for (const figure of this.element.children) {
      const plot = find<SVGSVGElement>('svg', figure);
      const pick = ({ clientX }: MouseEvent) => {
        const { left, right } = plot.getBoundingClientRect();
        this.#onPick(Math.round(clamp(linear([left, right], [0, this.#width])(clientX), [0, this.#width])));
      };
      plot.append(shape('cursor', 'M0 0V100'));
      plot.addEventListener('click', pick);
      plot.addEventListener('pointermove', (event) => event.buttons === 1 && pick(event));
    }
  }

  point(ply: number): void {
    for (const cursor of this.element.querySelectorAll('.cursor'))
      cursor.setAttribute('transform', `translate(${(100 * ply) / this.#width})`);
  }
}
