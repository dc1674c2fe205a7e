//! Positions as FEN, and moves as UCI spells them.

use std::fmt;

use crate::position::*;

pub const PROTOCOL: &str = "uci";
pub const RESIGNATION: &str = "0000";
pub const COUNTS_MATE_IN_PLIES: bool = false;
pub const START: [&str; 4] = ["rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR", "w", "KQkq", "-"];

const LETTERS: &[u8] = b"pnbrqk";

/// White's letters are capitals.
fn piece_of(letter: u8) -> Option<i32> {
    let index = LETTERS.iter().position(|known| known.eq_ignore_ascii_case(&letter))?;
    Some((PAWN + index as i32) * if letter.is_ascii_uppercase() { WHITE } else { BLACK })
}

fn square_of(text: &str) -> Option<Square> {
    match *text.as_bytes() {
        [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => Some((16 * (rank - b'1') + file - b'a').into()),
        _ => None,
    }
}

impl Position {
    /// From the fields of a FEN. The two counters are not used.
    pub fn read(fields: &[&str]) -> Option<Self> {
        let [board, side, castling, en_passant] = <[&str; 4]>::try_from(fields.get(..4)?).ok()?;
        let mut position = Self::empty(if side == "b" { BLACK } else { WHITE });
        let rows: [&str; 8] = board.rsplit('/').collect::<Vec<_>>().try_into().ok()?;
        for (rank, row) in (0..).zip(rows) {
            position.read_rank(rank, row)?;
        }
        for right in castling.bytes().filter_map(piece_of) {
            position.allow_castling(right.signum(), if right.abs() == KING { 1 } else { -1 });
        }
        position.en_passant = square_of(en_passant);
        let has_king = |side| position.piece_on(position.king_of(side)) == side * KING;
        (has_king(WHITE) && has_king(BLACK)).then_some(position)
    }

    fn read_rank(&mut self, rank: i32, text: &str) -> Option<()> {
        let mut file = 0;
        for letter in text.bytes() {
            if letter.is_ascii_digit() {
                file += i32::from(letter - b'0');
                continue;
            }
            let piece = piece_of(letter)?;
            if file > 7 || (piece.abs() == PAWN && (rank == 0 || rank == 7)) {
                return None;
            }
            self.put(UP * rank + file, piece);
            file += 1;
        }
        (file == 8).then_some(())
    }
}

impl Move {
    pub fn parse(text: &str) -> Option<Self> {
        let promotion = text.as_bytes().get(4).copied().map_or(Some(NONE), piece_of)?.abs();
        Some(Self { from: square_of(text.get(..2)?)?, to: square_of(text.get(2..4)?)?, promotion })
    }
}

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for square in [self.from, self.to] {
            let file = char::from(b'a' + file_of(square) as u8);
            write!(out, "{file}{}", rank_of(square, WHITE) + 1)?;
        }
        match self.promotion {
            NONE => Ok(()),
            kind => write!(out, "{}", char::from(LETTERS[(kind - PAWN) as usize])),
        }
    }
}
