//! The shogi board and its rules.

use crate::hash::hash_of;

pub const NO_MOVE_LOSES: bool = true;
pub const PERPETUAL_CHECK_LOSES: bool = true;

// A piece is its kind times its side, and an empty square is 0. Promotion adds `PROMOTED`.
pub const NONE: i32 = 0;
pub const PAWN: i32 = 1;
pub const LANCE: i32 = 2;
pub const KNIGHT: i32 = 3;
pub const SILVER: i32 = 4;
pub const BISHOP: i32 = 5;
pub const ROOK: i32 = 6;
pub const GOLD: i32 = 7;
pub const KING: i32 = 8;
pub const PROMOTED: i32 = 8;
const HORSE: i32 = PROMOTED + BISHOP;
const DRAGON: i32 = PROMOTED + ROOK;
pub const SENTE: i32 = 1;
pub const GOTE: i32 = -1;

/// 16 * row + column, counted from the top left, so a step never wraps around the board.
pub type Square = i32;
const UP: i32 = -16;
const END: Square = 9 * 16;

pub fn column_of(square: Square) -> i32 {
    square & 15
}

pub fn row_of(square: Square) -> i32 {
    square >> 4
}

pub fn rows_ahead(square: Square, side: i32) -> i32 {
    if side == SENTE {
        row_of(square)
    } else {
        8 - row_of(square)
    }
}

fn on_board(square: Square) -> bool {
    (0..END).contains(&square) && column_of(square) < 9
}

pub fn squares() -> impl Iterator<Item = Square> {
    let next = |&square: &Square| Some(square + if column_of(square) == 8 { 8 } else { 1 });
    std::iter::successors(Some(0), next).take_while(|&square| square < END)
}

/// As Sente sees them: forward, the two forward diagonals, sideways, back, the two back diagonals,
/// and the knight's leaps.
const STEPS: [i32; 10] = [-16, -17, -15, -1, 1, 16, 15, 17, -33, -31];

/// Which ways a kind steps, and which it slides: a bit for each of `STEPS`, the first the lowest.
fn reach_of(kind: i32) -> (u32, u32) {
    const FORWARD: u32 = 1;
    const LINES: u32 = 0b0011_1001;
    const DIAGONALS: u32 = 0b1100_0110;
    const AS_GOLD: u32 = 0b0011_1111;
    match kind {
        PAWN => (FORWARD, 0),
        LANCE => (0, FORWARD),
        KNIGHT => (0b11_0000_0000, 0),
        SILVER => (DIAGONALS | FORWARD, 0),
        BISHOP => (0, DIAGONALS),
        ROOK => (0, LINES),
        KING => (LINES | DIAGONALS, 0),
        HORSE => (LINES, DIAGONALS),
        DRAGON => (DIAGONALS, LINES),
        _ => (AS_GOLD, 0),
    }
}

fn seat(side: i32) -> usize {
    usize::from(side < 0)
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Move {
    /// A drop has no use for `from`.
    pub from: Square,
    pub to: Square,
    pub promotes: bool,
    pub dropped: i32,
}

#[derive(Clone)]
pub struct Position {
    pub side: i32,
    board: [i8; END as usize],
    /// A count for each kind: Sente's eight, then Gote's.
    hands: [i8; 16],
    kings: [Square; 2],
}

impl Position {
    pub fn empty(side: i32) -> Self {
        Self { side, board: [0; END as usize], hands: [0; 16], kings: [0; 2] }
    }

    pub fn piece_on(&self, square: Square) -> i32 {
        self.board[square as usize].into()
    }

    /// The kind of piece on a square, negative when it is the opponent's.
    pub fn own(&self, square: Square) -> i32 {
        self.piece_on(square) * self.side
    }

    pub fn king_of(&self, side: i32) -> Square {
        self.kings[seat(side)]
    }

    pub fn in_hand(&self, side: i32, kind: i32) -> i32 {
        self.hands[8 * seat(side) + kind as usize].into()
    }

    pub fn add_to_hand(&mut self, side: i32, kind: i32, count: i8) {
        self.hands[8 * seat(side) + kind as usize] += count;
    }

    pub fn put(&mut self, square: Square, piece: i32) {
        self.board[square as usize] = piece as i8;
        if piece.abs() == KING {
            self.kings[seat(piece)] = square;
        }
    }

    pub fn key(&self) -> u64 {
        let hands = hash_of(&self.hands).wrapping_mul(3);
        hash_of(&self.board).wrapping_add(hands).wrapping_add(self.side as u64)
    }

    /// Looks from the king back along each way that an enemy could come.
    pub fn in_check(&self) -> bool {
        let king = self.king_of(self.side);
        STEPS.iter().enumerate().any(|(direction, step)| {
            let step = self.side * step;
            let mut square = king + step;
            while direction < 8 && on_board(square) && self.piece_on(square) == NONE {
                square += step;
            }
            if !on_board(square) || self.own(square) >= 0 {
                return false;
            }
            let (steps, slides) = reach_of(-self.own(square));
            (slides | if square == king + step { steps } else { 0 }) & 1 << direction != 0
        })
    }

    /// The moves to try, some of which may be illegal.
    pub fn moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(128);
        let mut has_pawn = [false; 9];
        for from in squares().filter(|&from| self.own(from) > 0) {
            self.add_piece_moves(from, &mut moves);
            has_pawn[column_of(from) as usize] |= self.own(from) == PAWN;
        }
        for dropped in (PAWN..KING).filter(|&kind| self.in_hand(self.side, kind) > 0) {
            for to in squares().filter(|&to| self.piece_on(to) == NONE) {
                let is_second_pawn = dropped == PAWN && has_pawn[column_of(to) as usize];
                if !is_second_pawn && !self.is_stranded(dropped, to) {
                    moves.push(Move { to, dropped, ..Move::default() });
                }
            }
        }
        moves
    }

    /// The next position, or nothing when the move is illegal.
    pub fn after(&self, Move { from, to, promotes, dropped }: Move) -> Option<Self> {
        let side = self.side;
        let mut next = self.clone();
        if dropped == NONE {
            if self.own(to) < 0 {
                next.add_to_hand(side, -self.own(to) % PROMOTED, 1);
            }
            next.put(from, NONE);
            next.put(to, side * (self.own(from) + if promotes { PROMOTED } else { 0 }));
        } else {
            next.add_to_hand(side, dropped, -1);
            next.put(to, side * dropped);
        }
        if next.in_check() {
            return None;
        }
        next.side = -side;
        // A dropped pawn may check, but not mate.
        let pawn_checks = dropped == PAWN && to + side * UP == self.king_of(-side);
        (!pawn_checks || next.can_move()).then_some(next)
    }

    fn can_move(&self) -> bool {
        self.moves().into_iter().any(|mv| self.after(mv).is_some())
    }

    /// No piece may go where it could never move again.
    fn is_stranded(&self, kind: i32, square: Square) -> bool {
        kind <= KNIGHT && rows_ahead(square, self.side) < if kind == KNIGHT { 2 } else { 1 }
    }

    fn add_piece_moves(&self, from: Square, moves: &mut Vec<Move>) {
        let kind = self.own(from);
        let (steps, slides) = reach_of(kind);
        for (direction, step) in STEPS.iter().enumerate() {
            if (steps | slides) & 1 << direction == 0 {
                continue;
            }
            let mut to = from + self.side * step;
            while on_board(to) && self.own(to) <= 0 {
                let in_zone = rows_ahead(from, self.side).min(rows_ahead(to, self.side)) < 3;
                if in_zone && kind <= ROOK {
                    moves.push(Move { from, to, promotes: true, dropped: NONE });
                }
                if !self.is_stranded(kind, to) {
                    moves.push(Move { from, to, promotes: false, dropped: NONE });
                }
                if self.piece_on(to) != NONE || slides & 1 << direction == 0 {
                    break;
                }
                to += self.side * step;
            }
        }
    }
}
