// Reads where pieces stand and how moves are spelled. What is legal is the referee's business.
import type { BySide, GameKind, Side } from '../api/types.ts';

export interface Piece {
  side: Side;
  /** The upper-case letter of a FEN or an SFEN, after a `+` if it is promoted. */
  role: string;
}

export interface Position {
  /** By square, such as `e4` or `7f`. */
  pieces: Map<string, Piece>;
  /** How many of each role. */
  hands: BySide<Map<string, number>>;
  turn: Side;
}

interface Geometry {
  /** From the first mover's left. */
  files: string[];
  /** From the far side. */
  ranks: string[];
  /** The roles that a hand can hold. */
  hand: string[];
  names: Record<string, string>;
}

export const GEOMETRY: Record<GameKind, Geometry> = {
  chess: {
    files: [...'abcdefgh'],
    ranks: [...'87654321'],
    hand: [],
    names: { K: 'king', Q: 'queen', R: 'rook', B: 'bishop', N: 'knight', P: 'pawn' },
  },
  shogi: {
    files: [...'987654321'],
    ranks: [...'abcdefghi'],
    hand: [...'RBGSNLP'],
    names: {
      K: 'king',
      R: 'rook',
      B: 'bishop',
      G: 'gold',
      S: 'silver',
      N: 'knight',
      L: 'lance',
      P: 'pawn',
      '+R': 'dragon',
      '+B': 'horse',
      '+S': 'promoted silver',
      '+N': 'promoted knight',
      '+L': 'promoted lance',
      '+P': 'tokin',
    },
  },
};

const pieceOf = (letters: string): Piece => ({
  side: letters === letters.toUpperCase() ? 'black' : 'white',
  role: letters.toUpperCase(),
});

export function readPosition(game: GameKind, text: string): Position {
  const [placement = '', turn, held = ''] = text.split(' ');
  const { files, ranks } = GEOMETRY[game];
  const position: Position = {
    pieces: new Map(),
    hands: { black: new Map(), white: new Map() },
    turn: turn === (game === 'chess' ? 'w' : 'b') ? 'black' : 'white',
  };
  placement.split('/').forEach((row, rank) => {
    let file = 0;
    for (const [token] of row.matchAll(/\d|\+?[a-z]/gi)) {
      if (Number(token)) file += Number(token);
      else position.pieces.set(`${files[file++]}${ranks[rank]}`, pieceOf(token));
    }
  });
  if (game === 'shogi') {
    for (const [, copies, letter = ''] of held.matchAll(/(\d*)([a-z])/gi)) {
      const { side, role } = pieceOf(letter);
      position.hands[side].set(role, Number(copies || 1));
    }
  }
  return position;
}

/** A move comes from a square or, as `P*`, from a hand. `promotion` is a letter, `+` or empty. */
export const readMove = (move: string) => ({ from: move.slice(0, 2), to: move.slice(2, 4), promotion: move.slice(4) });

export const handPlace = (role: string) => `${role}*`;

/** The piece that stands on a move's last square. */
export function promoted({ side, role }: Piece, promotion: string): Piece {
  return { side, role: promotion === '+' ? `+${role}` : promotion.toUpperCase() || role };
}
