//! The chess board and its rules.

use crate::hash::hash_of;

pub const NO_MOVE_LOSES: bool = false;
pub const PERPETUAL_CHECK_LOSES: bool = false;

// A piece is its kind times its side, and an empty square is 0.
pub const NONE: i32 = 0;
pub const PAWN: i32 = 1;
pub const KNIGHT: i32 = 2;
pub const BISHOP: i32 = 3;
pub const ROOK: i32 = 4;
pub const QUEEN: i32 = 5;
pub const KING: i32 = 6;
pub const WHITE: i32 = 1;
pub const BLACK: i32 = -1;

/// 16 * rank + file, so that any step off the board sets a bit of 0x88.
pub type Square = i32;
pub const UP: i32 = 16;

pub fn on_board(square: Square) -> bool {
    square & 0x88 == 0
}

pub fn file_of(square: Square) -> i32 {
    square & 7
}

pub fn rank_of(square: Square, side: i32) -> i32 {
    if side == WHITE {
        square >> 4
    } else {
        7 - (square >> 4)
    }
}

pub fn squares() -> impl Iterator<Item = Square> {
    (0..64).map(|index| index + (index & !7))
}

/// Where the king and the rook stand that castle by `step`: 1 to the king's side, or -1.
fn castling_homes(side: i32, step: i32) -> (Square, Square) {
    let king = if side == WHITE { 0x04 } else { 0x74 };
    (king, if step > 0 { king + 3 } else { king - 4 })
}

fn steps_of(kind: i32) -> &'static [i32] {
    match kind {
        KNIGHT => &[-33, -31, -18, -14, 14, 18, 31, 33],
        BISHOP => &[-17, -15, 15, 17],
        ROOK => &[-16, -1, 1, 16],
        _ => &[-16, -1, 1, 16, -17, -15, 15, 17],
    }
}

fn slides(kind: i32) -> bool {
    (BISHOP..=QUEEN).contains(&kind)
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Move {
    pub from: Square,
    pub to: Square,
    pub promotion: i32,
}

#[derive(Clone)]
pub struct Position {
    pub side: i32,
    pub en_passant: Option<Square>,
    board: [i8; 128],
    /// A bit for each square whose king or rook may still castle.
    unmoved: [u8; 8],
    kings: [Square; 2],
}

impl Position {
    pub fn empty(side: i32) -> Self {
        Self { side, en_passant: None, board: [0; 128], unmoved: [0; 8], kings: [0; 2] }
    }

    pub fn piece_on(&self, square: Square) -> i32 {
        self.board[square as usize].into()
    }

    /// The kind of piece on a square, negative when it is the opponent's.
    pub fn own(&self, square: Square) -> i32 {
        self.piece_on(square) * self.side
    }

    pub fn king_of(&self, side: i32) -> Square {
        self.kings[usize::from(side < 0)]
    }

    pub fn put(&mut self, square: Square, piece: i32) {
        self.board[square as usize] = piece as i8;
        self.unmoved[square as usize >> 4] &= !(1 << file_of(square));
        if piece.abs() == KING {
            self.kings[usize::from(piece < 0)] = square;
        }
    }

    pub fn allow_castling(&mut self, side: i32, step: i32) {
        let (king, rook) = castling_homes(side, step);
        if self.piece_on(king) == side * KING && self.piece_on(rook) == side * ROOK {
            self.unmoved[king as usize >> 4] |= 1 << file_of(king) | 1 << file_of(rook);
        }
    }

    pub fn key(&self) -> u64 {
        hash_of(&self.board).wrapping_add(self.side as u64)
    }

    pub fn in_check(&self) -> bool {
        self.is_attacked(self.king_of(self.side))
    }

    /// The moves to try, some of which may be illegal.
    pub fn moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        for from in squares() {
            match self.own(from) {
                PAWN => self.add_pawn_moves(from, &mut moves),
                KNIGHT..=KING => self.add_piece_moves(from, &mut moves),
                _ => {}
            }
        }
        moves.extend([1, -1].into_iter().filter_map(|step| self.castling(step)));
        moves
    }

    /// The next position, or nothing when the move is illegal.
    pub fn after(&self, Move { from, to, promotion }: Move) -> Option<Self> {
        let kind = self.own(from);
        let mut next = self.clone();
        next.put(from, NONE);
        next.put(to, self.side * if promotion == NONE { kind } else { promotion });
        if kind == PAWN && Some(to) == self.en_passant {
            next.put(to - self.side * UP, NONE);
        }
        if kind == KING && (to - from).abs() == 2 {
            next.put(castling_homes(self.side, to - from).1, NONE);
            next.put((from + to) / 2, self.side * ROOK);
        }
        if next.in_check() {
            return None;
        }
        next.en_passant = (kind == PAWN && (to - from).abs() == 2 * UP).then_some((from + to) / 2);
        next.side = -self.side;
        Some(next)
    }

    /// By the side that is not to move.
    fn is_attacked(&self, target: Square) -> bool {
        let enemy_on = |square| if on_board(square) { -self.own(square) } else { NONE };
        for kind in [KNIGHT, BISHOP, ROOK, KING] {
            for step in steps_of(kind) {
                let mut square = target + step;
                while slides(kind) && on_board(square) && self.piece_on(square) == NONE {
                    square += step;
                }
                if enemy_on(square) == kind || (slides(kind) && enemy_on(square) == QUEEN) {
                    return true;
                }
            }
        }
        let ahead = target + self.side * UP;
        enemy_on(ahead - 1) == PAWN || enemy_on(ahead + 1) == PAWN
    }

    fn add_piece_moves(&self, from: Square, moves: &mut Vec<Move>) {
        let kind = self.own(from);
        for step in steps_of(kind) {
            let mut to = from + step;
            while on_board(to) && self.own(to) <= 0 {
                moves.push(Move { from, to, promotion: NONE });
                if self.piece_on(to) != NONE || !slides(kind) {
                    break;
                }
                to += step;
            }
        }
    }

    fn add_pawn_moves(&self, from: Square, moves: &mut Vec<Move>) {
        let mut add = |to| match rank_of(to, self.side) {
            7 => moves.extend((KNIGHT..=QUEEN).rev().map(|promotion| Move { from, to, promotion })),
            _ => moves.push(Move { from, to, promotion: NONE }),
        };
        let forward = self.side * UP;
        let ahead = from + forward;
        for to in [ahead - 1, ahead + 1] {
            if on_board(to) && (self.own(to) < 0 || Some(to) == self.en_passant) {
                add(to);
            }
        }
        if self.piece_on(ahead) == NONE {
            add(ahead);
            if rank_of(from, self.side) == 1 && self.piece_on(ahead + forward) == NONE {
                add(ahead + forward);
            }
        }
    }

    fn castling(&self, step: i32) -> Option<Move> {
        let (king, rook) = castling_homes(self.side, step);
        let unmoved = |square| self.unmoved[square as usize >> 4] & 1 << file_of(square) != 0;
        let is_allowed = unmoved(king)
            && unmoved(rook)
            && (king.min(rook) + 1..king.max(rook)).all(|square| self.piece_on(square) == NONE)
            && !self.is_attacked(king)
            && !self.is_attacked(king + step);
        is_allowed.then_some(Move { from: king, to: king + 2 * step, promotion: NONE })
    }
}
