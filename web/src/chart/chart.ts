// The frame of a chart. The plot stretches to any size, and its labels are HTML, which does not.
import { type Child, h, svg } from '../ui/dom.ts';
import './chart.css';

/** A place in the plot, in hundredths from its top left corner. */
export type Point = [x: number, y: number];

export interface Label {
  at: number;
  text: string;
}

export const through = (points: Point[]) =>
  points.map(([x, y], index) => `${index === 0 ? 'M' : 'L'}${x.toFixed(2)} ${y.toFixed(2)}`).join('');

export const shape = (style: string, d: string) => svg('path', { class: style, d });

export const dots = (style: string, points: Point[]) =>
  shape(`dots ${style}`, points.map((point) => `${through([point])}h0.001`).join(''));

function axis(side: 'left' | 'top', labels: Label[]) {
  return h(
    'div',
    { class: side === 'top' ? 'y-axis' : 'x-axis', 'aria-hidden': 'true' },
    labels.map(({ at, text }) => {
      const label = h('span', {}, text);
      label.style[side] = `${at}%`;
      return label;
    }),
  );
}

export function chart(description: string, labels: { x?: Label[]; y: Label[] }, ...shapes: Child[]): HTMLElement {
  return h(
    'div',
    { class: 'chart' },
    axis('top', labels.y),
    svg(
      'svg',
      { viewBox: '0 0 100 100', preserveAspectRatio: 'none', role: 'img', 'aria-label': description },
      shape('grid', labels.y.map(({ at }) => `M0 ${at}h100`).join('')),
      shapes,
    ),
    labels.x && axis('left', labels.x),
  );
}

/** Each entry is the class of a series, and its name. */
export const legend = (entries: [style: string, name: Child][]) =>
  h(
    'p',
    { class: 'legend' },
    entries.map(([style, name]) => h('span', { class: style }, name)),
  );
