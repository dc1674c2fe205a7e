// The station, with the leading engines in its berths. A ship is as large as its engine's memory.
import type { Row } from '../api/types.ts';
import { svg } from '../ui/dom.ts';

/** In degrees from the right, best first. */
const BERTHS = [-148, -32, 180, 0, 148, 32];
const RING = 84;
const ARM = 112;
const LONGEST_NAME = 16;

/** It points at the origin, from the right. */
const HULL = 'M0 0L9-4.5 22-5.5 29-13h6l-2 8 3 1.5v7L33 5l2 8h-6L22 5.5 9 4.5z';

const ring = (style: string, r: number) => svg('circle', { class: style, r });
const turned = (degrees: number, ...parts: SVGElement[]) => svg('g', { transform: `rotate(${degrees})` }, parts);

function berth(degrees: number, row: Row | undefined, index: number): SVGElement {
  const size = 0.85 + 0.11 * Math.log2(Math.max(1, row?.peakMiB ?? 1));
  const reach = ARM + 36 * size + 12;
  const [x, y] = [reach * Math.cos((degrees * Math.PI) / 180), reach * Math.sin((degrees * Math.PI) / 180)];
  const name = row && (row.name.length > LONGEST_NAME ? `${row.name.slice(0, LONGEST_NAME - 1)}…` : row.name);
  return svg(
    'g',
    { class: row ? `berth taken-${index}` : 'berth free' },
    turned(
      degrees,
      svg('path', { class: 'arm', d: `M${RING} 0H${ARM - 8}m9-9h-6l-3 4v10l3 4h6` }),
      svg(
        'g',
        { transform: `translate(${ARM}) scale(${size})` },
        svg('path', { class: 'hull', d: HULL }),
        svg('path', { class: 'glass', d: 'M8 0l4-2h7v4h-7z' }),
        svg('path', { class: 'exhaust', d: 'M37.5-2.5v5l6-2.5z' }),
      ),
    ),
    svg(
      'text',
      { x, y: y + (row ? -2 : 4), 'text-anchor': x < 0 ? 'end' : 'start' },
      name ?? 'free berth',
      row && svg('tspan', { x, dy: 15 }, `#${row.rank} · ${Math.round(row.rate ?? 0)}`),
    ),
  );
}

export function station(rows: Row[]): SVGElement {
  const leaders = rows.filter(({ rank, active }) => rank !== null && active);
  return svg(
    'svg',
    { class: 'station', viewBox: '-290 -130 580 260' },
    ring('orbit', 150),
    ring('orbit', 215),
    [-90, 90].map((degrees) =>
      turned(
        degrees,
        svg('path', { class: 'arm', d: `M${RING} 0h40` }),
        svg('path', {
          class: 'sail',
          d: 'M102-36h20v30h-20zm0 42h20v30h-20zm10-42v30m0 12v30m-10-62h20m-20 10h20m-20 32h20m-20 10h20',
        }),
      ),
    ),
    [30, 90, 150, 210, 270, 330].map((degrees) =>
      turned(degrees, svg('path', { class: 'spoke', d: `M20 0H${RING - 14}` })),
    ),
    ring('truss', 48),
    ring('rim', RING - 9),
    ring('deck', RING - 9),
    ring('windows', RING - 9),
    ring('hub', 24),
    ring('halo', 14),
    ring('beacon', 7),
    BERTHS.map((degrees, index) => berth(degrees, leaders[index], index)),
  );
}
