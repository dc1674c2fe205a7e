// The chess pieces, on a square of 100. Each is solid parts, from back to front, and engraved lines.
import { svg } from '../ui/dom.ts';
import type { Piece } from './position.ts';

const ball = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

/** A centred ring of the turned wood, seen from the side. */
const collar = (y: number, width: number, height = 6) =>
  `M${50 - width / 2} ${y}h${width}a${height / 2} ${height / 2} 0 0 1 0 ${height}h${-width}a${height / 2} ${height / 2} 0 0 1 0 ${-height}z`;

const foot = (width: number) => `M${50 - width / 2} 89v-3c0-5 4-8 9-8h${width - 18}c5 0 9 3 9 8v3z`;

const SHAPES: Record<string, { parts: string[]; lines?: string }> = {
  P: { parts: ['M43 50c0 13-3 22-10 29h34c-7-7-10-16-10-29z', ball(50, 34, 12.5), collar(45, 22), foot(50)] },
  R: {
    parts: [
      'M36 38c0 12-1 24-4 36h36c-3-12-4-24-4-36z',
      'M27 17h11v8h6.5v-8h11v8H62v-8h11v15l-8 8H35l-8-8z',
      collar(72, 38),
      foot(58),
    ],
    lines: 'M33 32.5h34',
  },
  N: {
    parts: [
      'M30 79c0-12 8-17 14-23 3-3 4.5-6 4.5-10-4 3.5-8 4.5-12.5 5.5-3 1-4 5.5-8.5 6.5-4 1-11-3-11-8.5 0-4 9-14 12-20.5 2-4 5-6.5 8-7.5L37 11l9 7.5 5-7.5 4 9.5C72 25 79 45 73 79z',
      foot(58),
    ],
    lines: `M57 28c9 6 12 22 9.5 43M22.5 49l1-1.5M48.5 46c1.5-2 2.5-4 2.5-7${ball(37.5, 32.5, 1.1)}`,
  },
  B: {
    parts: [
      'M42 62c0 8-3 13-9 17h34c-6-4-9-9-9-17z',
      'M50 18c10 8 17.5 17 17.5 27 0 6-3 11-7.5 14H40c-4.5-3-7.5-8-7.5-14 0-10 7.5-19 17.5-27z',
      ball(50, 14.5, 4.8),
      collar(58, 26),
      foot(56),
    ],
    lines: 'M58 31l-8.5 14',
  },
  Q: {
    parts: [
      'M31 72L16 31l18 20-2-29 12.5 26L50 17l5.5 31L68 22l-2 29 18-20-15 41z',
      ball(15.5, 28.5, 4.6),
      ball(31.5, 19, 4.6),
      ball(50, 14, 4.8),
      ball(68.5, 19, 4.6),
      ball(84.5, 28.5, 4.6),
      collar(71, 40, 7),
      foot(62),
    ],
    lines: 'M34 64c10-3.5 22-3.5 32 0',
  },
  K: {
    parts: [
      'M47 7h6v6h6v6h-6v10h-6V19h-6v-6h6z',
      'M50 26c6 0 9.5 4 9.5 9.5S54 50 50 56c-4-6-9.5-15-9.5-20.5S44 26 50 26z',
      'M31 72c-2-9-15-13-15-25 0-8 6-13 14-13 9 0 16 8 20 18 4-10 11-18 20-18 8 0 14 5 14 13 0 12-13 16-15 25z',
      collar(71, 40, 7),
      foot(62),
    ],
    lines: 'M50 54v7M34 64c10-3.5 22-3.5 32 0',
  },
};

export function drawChessPiece({ side, role }: Piece): SVGSVGElement {
  const { parts = [], lines } = SHAPES[role] ?? {};
  const colour = side === 'black' ? 'ivory' : 'ebony';
  return svg(
    'svg',
    { class: `piece ${colour}`, viewBox: '0 0 100 100', 'aria-hidden': 'true' },
    parts.map((d) => svg('path', { d, fill: `url(#${colour})` })),
    lines && svg('path', { class: 'engraving', d: lines }),
  );
}
