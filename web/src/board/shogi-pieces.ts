// The shogi pieces: five-sided, larger the more they are worth, and red on their promoted faces.
import { classes, svg } from '../ui/dom.ts';
import type { Piece } from './position.ts';

const KANJI: Record<string, string> = {
  K: '玉',
  R: '飛',
  B: '角',
  G: '金',
  S: '銀',
  N: '桂',
  L: '香',
  P: '歩',
  '+R': '龍',
  '+B': '馬',
  '+S': '全',
  '+N': '圭',
  '+L': '杏',
  '+P': 'と',
};
const SIZES: Record<string, number> = { K: 1, R: 0.97, B: 0.97, G: 0.94, S: 0.94, N: 0.9, L: 0.88, P: 0.85 };
const OUTLINE = 'M50 4L81 17l10 76H9l10-76z';

/** It points up the screen. The board's style turns those of the far side. */
export function drawShogiPiece({ side, role }: Piece): SVGSVGElement {
  const size = SIZES[role.slice(-1)] ?? 1;
  const margin = 50 * (1 - size);
  return svg(
    'svg',
    {
      class: classes('piece koma', side, role.startsWith('+') && 'promoted'),
      viewBox: '0 0 100 100',
      'aria-hidden': 'true',
    },
    svg(
      'g',
      { transform: `translate(${margin} ${margin}) scale(${size})` },
      svg('path', { class: 'edge', d: OUTLINE, transform: 'translate(0 3)' }),
      svg('path', { d: OUTLINE, fill: 'url(#boxwood)' }),
      svg('text', { x: 50, y: 76, lang: 'ja' }, role === 'K' && side === 'white' ? '王' : KANJI[role]),
    ),
  );
}
