// A piece of either game, as a picture and in words.
import type { GameKind } from '../api/types.ts';
import { svg } from '../ui/dom.ts';
import { SIDE_NAMES } from '../ui/format.ts';
import { drawChessPiece } from './chess-pieces.ts';
import { GEOMETRY, type Piece } from './position.ts';
import { drawShogiPiece } from './shogi-pieces.ts';

/** The lit and the shaded colour of what pieces are made of. */
const MATERIALS = { ivory: ['#ffffff', '#ddd6c6'], ebony: ['#4d576c', '#171c29'], boxwood: ['#fff3d2', '#f0cf8e'] };

let materials: SVGSVGElement | undefined;

function defineMaterials(): SVGSVGElement {
  const gradients = Object.entries(MATERIALS).map(([id, [lit, shaded]]) =>
    svg(
      'linearGradient',
      { id, gradientUnits: 'userSpaceOnUse', x1: 30, y1: 25, x2: 80, y2: 65 },
      svg('stop', { 'stop-color': lit }),
      svg('stop', { offset: 1, 'stop-color': shaded }),
    ),
  );
  return document.body.appendChild(svg('svg', { class: 'unseen', 'aria-hidden': 'true' }, gradients));
}

export function drawPiece(game: GameKind, piece: Piece): SVGSVGElement {
  materials ??= defineMaterials();
  return game === 'chess' ? drawChessPiece(piece) : drawShogiPiece(piece);
}

export const roleName = (game: GameKind, role: string) => GEOMETRY[game].names[role] ?? role;

export const pieceName = (game: GameKind, { side, role }: Piece) => `${SIDE_NAMES[game][side]} ${roleName(game, role)}`;
