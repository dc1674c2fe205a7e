//! What a shogi position is worth: material, and how near the pieces are to the kings.

use crate::position::*;

fn value_of(kind: i32) -> i32 {
    // By kind, and then the promoted kinds.
    const VALUES: &[i32] =
        &[0, 100, 300, 350, 500, 800, 950, 560, 0, 520, 520, 530, 550, 1050, 1250];
    VALUES[kind as usize]
}

/// In king's moves.
fn distance(one: Square, other: Square) -> usize {
    column_of(one).abs_diff(column_of(other)).max(row_of(one).abs_diff(row_of(other))) as usize
}

/// The king hides in a corner, and generals either guard it or close in on the other.
fn worth_of(position: &Position, kind: i32, square: Square, side: i32) -> i32 {
    const GUARD: &[i32] = &[0, 50, 35, 10, 0, 0, 0, 0, 0];
    const ATTACK: &[i32] = &[0, 130, 130, 70, 40, 25, 12, 0, 0];
    let ahead = rows_ahead(square, side);
    let aside = (column_of(square) - 4).abs();
    let from_king = |side| distance(square, position.king_of(side));
    let placement = match kind {
        KING => 20 * ahead.min(7) + 25 * aside.min(3),
        PAWN if aside < 4 => 5 * (6 - ahead),
        PAWN | LANCE | KNIGHT | BISHOP | ROOK => 0,
        _ => GUARD[from_king(side)] + ATTACK[from_king(-side)],
    };
    value_of(kind) + placement
}

/// Centipawns for the side to move.
pub fn evaluate(position: &Position) -> i32 {
    let side = position.side;
    let mut score = 0;
    for square in squares().filter(|&square| position.piece_on(square) != NONE) {
        let (kind, sign) = (position.own(square).abs(), position.own(square).signum());
        score += sign * worth_of(position, kind, square, sign * side);
    }
    // A piece in hand can go anywhere, so it is worth a little more.
    for kind in [PAWN, LANCE, KNIGHT, SILVER, BISHOP, ROOK, GOLD] {
        let lead = position.in_hand(side, kind) - position.in_hand(-side, kind);
        score += lead * (value_of(kind) + value_of(kind) / 8);
    }
    score
}

/// How much a move seems to win: the most valuable victim first, taken by the least valuable piece.
pub fn gain(position: &Position, mv: Move) -> i32 {
    if position.piece_on(mv.to) == NONE {
        return 0;
    }
    let promotion = if mv.promotes { 50 } else { 0 };
    value_of(-position.own(mv.to)) - value_of(position.own(mv.from)) / 16 + promotion
}
