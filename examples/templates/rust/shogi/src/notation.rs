//! Positions as SFEN, and moves as USI spells them.

use std::fmt;

use crate::position::*;

pub const PROTOCOL: &str = "usi";
pub const RESIGNATION: &str = "resign";
pub const COUNTS_MATE_IN_PLIES: bool = true;
pub const START: [&str; 3] =
    ["lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL", "b", "-"];

const LETTERS: &[u8] = b"PLNSBRGK";

/// The side and the kind. Sente's letters are capitals.
fn piece_of(letter: u8) -> Option<(i32, i32)> {
    let index = LETTERS.iter().position(|known| known.eq_ignore_ascii_case(&letter))?;
    Some((if letter.is_ascii_uppercase() { SENTE } else { GOTE }, PAWN + index as i32))
}

fn piece_in_hand(letter: u8) -> Option<(i32, i32)> {
    piece_of(letter).filter(|&(_, kind)| kind != KING)
}

fn square_of(text: &str) -> Option<Square> {
    match *text.as_bytes() {
        [file @ b'1'..=b'9', row @ b'a'..=b'i'] => Some((16 * (row - b'a') + (b'9' - file)).into()),
        _ => None,
    }
}

fn name_of(square: Square) -> String {
    format!("{}{}", 9 - column_of(square), char::from(b'a' + row_of(square) as u8))
}

impl Position {
    /// From the fields of an SFEN. The move number is not used.
    pub fn read(fields: &[&str]) -> Option<Self> {
        let [board, side, hands] = <[&str; 3]>::try_from(fields.get(..3)?).ok()?;
        let mut position = Self::empty(if side == "w" { GOTE } else { SENTE });
        let rows: [&str; 9] = board.split('/').collect::<Vec<_>>().try_into().ok()?;
        for (row, text) in (0..).zip(rows) {
            position.read_row(row, text)?;
        }
        if hands != "-" {
            position.read_hands(hands)?;
        }
        let has_king = |side| position.piece_on(position.king_of(side)) == side * KING;
        (has_king(SENTE) && has_king(GOTE)).then_some(position)
    }

    fn read_row(&mut self, row: i32, text: &str) -> Option<()> {
        let mut column = 0;
        let mut letters = text.bytes();
        while let Some(letter) = letters.next() {
            if letter.is_ascii_digit() {
                column += i32::from(letter - b'0');
                continue;
            }
            let promoted = letter == b'+';
            let (side, kind) = piece_of(if promoted { letters.next()? } else { letter })?;
            if column > 8 || (promoted && kind > ROOK) {
                return None;
            }
            self.put(16 * row + column, side * (kind + if promoted { PROMOTED } else { 0 }));
            column += 1;
        }
        (column == 9).then_some(())
    }

    fn read_hands(&mut self, text: &str) -> Option<()> {
        for group in text.split_inclusive(|letter: char| letter.is_ascii_alphabetic()) {
            let (side, kind) = piece_in_hand(group.bytes().last()?)?;
            let digits = &group[..group.len() - 1];
            let count = if digits.is_empty() { 1 } else { digits.parse().ok()? };
            self.add_to_hand(side, kind, (1..=18).contains(&count).then_some(count)?);
        }
        Some(())
    }
}

impl Move {
    pub fn parse(text: &str) -> Option<Self> {
        let to = square_of(text.get(2..4)?)?;
        if let [letter, b'*', ..] = *text.as_bytes() {
            return Some(Self { to, dropped: piece_in_hand(letter)?.1, ..Self::default() });
        }
        Some(Self {
            from: square_of(&text[..2])?,
            to,
            promotes: text.ends_with('+'),
            dropped: NONE,
        })
    }
}

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (to, promotion) = (name_of(self.to), if self.promotes { "+" } else { "" });
        match self.dropped {
            NONE => write!(out, "{}{to}{promotion}", name_of(self.from)),
            kind => write!(out, "{}*{to}", char::from(LETTERS[(kind - PAWN) as usize])),
        }
    }
}
