// Asks which of several moves between the same two squares is meant.
import type { GameKind } from '../api/types.ts';
import { h } from '../ui/dom.ts';
import { drawPiece, roleName } from './pieces.ts';
import { type Piece, promoted, readMove } from './position.ts';

const ORDER = ['q', 'n', 'r', 'b', '+', ''];

/** `answer` gets null if the player thinks again. */
export function promotionDialog(game: GameKind, piece: Piece, moves: string[], answer: (move: string | null) => void) {
  const choices = ORDER.flatMap((promotion) => {
    const move = moves.find((one) => readMove(one).promotion === promotion);
    const becomes = promoted(piece, promotion);
    const label = promotion ? `Promote to ${roleName(game, becomes.role)}` : 'Do not promote';
    return move
      ? h(
          'button',
          { type: 'button', title: label, 'aria-label': label, onclick: () => answer(move) },
          drawPiece(game, becomes),
        )
      : [];
  });
  return h(
    'div',
    {
      class: 'promotion',
      role: 'dialog',
      'aria-label': 'Promotion',
      onclick: ({ target, currentTarget }) => target === currentTarget && answer(null),
      onkeydown: ({ key }) => key === 'Escape' && answer(null),
    },
    h('div', {}, choices),
  );
}
