//! What a chess position is worth: material, placement and the kings.

use crate::position::*;

fn value_of(kind: i32) -> i32 {
    const VALUES: &[i32] = &[0, 100, 320, 330, 500, 950, 0];
    VALUES[kind as usize]
}

/// From 0 in a corner to 6 in the middle.
fn centrality(square: Square) -> i32 {
    let (file, rank) = (file_of(square), rank_of(square, WHITE));
    file.min(7 - file) + rank.min(7 - rank)
}

fn distance(one: Square, other: Square) -> i32 {
    (file_of(one) - file_of(other)).abs() + (rank_of(one, WHITE) - rank_of(other, WHITE)).abs()
}

/// What a piece gains by standing on a square.
fn placement_of(kind: i32, square: Square, side: i32) -> i32 {
    let rank = rank_of(square, side);
    let bonus = |earned, points| if earned { points } else { 0 };
    match kind {
        PAWN => rank + bonus(centrality(square) == 6, 30) + bonus(rank > 3, 3 * rank * rank - 35),
        KNIGHT => 9 * centrality(square),
        BISHOP => 4 * centrality(square) + bonus(rank > 0, 15),
        ROOK => 3 * centrality(file_of(square)) + bonus(rank == 6, 20),
        _ => 0,
    }
}

/// A king is safest at home near a corner, behind its pawns.
fn shelter_of(position: &Position, side: i32) -> i32 {
    let king = position.king_of(side);
    let ahead = king + side * UP;
    let has_pawn = |&square: &Square| on_board(square) && position.piece_on(square) == side * PAWN;
    let pawns = (ahead - 1..ahead + 2).filter(has_pawn).count() as i32;
    10 * pawns - 12 * centrality(king) - 25 * rank_of(king, side)
}

/// Centipawns for the side to move.
pub fn evaluate(position: &Position) -> i32 {
    let side = position.side;
    let (mut material, mut officers, mut placement) = (0, 0, 0);
    for square in squares().filter(|&square| position.piece_on(square) != NONE) {
        let (kind, sign) = (position.own(square).abs(), position.own(square).signum());
        material += sign * value_of(kind);
        placement += sign * placement_of(kind, square, sign * side);
        if kind != PAWN {
            officers += value_of(kind);
        }
    }
    if officers > 2600 {
        return material + placement + shelter_of(position, side) - shelter_of(position, -side);
    }
    // In the endgame kings come out, and the stronger side's king helps to mate.
    let (ours, theirs) = (position.king_of(side), position.king_of(-side));
    let activity = 12 * (centrality(ours) - centrality(theirs));
    let chase = (material / 300).signum() * 10 * (14 - distance(ours, theirs));
    material + placement + activity + chase
}

/// How much a move seems to win: the most valuable victim first, taken by the least valuable piece.
pub fn gain(position: &Position, mv: Move) -> i32 {
    match value_of(position.piece_on(mv.to).abs()) + value_of(mv.promotion) {
        0 => 0,
        won => won - position.own(mv.from),
    }
}
