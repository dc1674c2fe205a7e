//! The main loop. It speaks the part of UCI and USI that the arena uses.

mod evaluation;
mod hash;
mod notation;
mod position;
mod search;

use std::collections::hash_map::RandomState;
use std::hash::{BuildHasher, Hasher};
use std::time::{Duration, Instant};

use notation::{PROTOCOL, RESIGNATION, START};
use position::{Move, Position};
use search::{Limits, Search, Visit, MAX_PLY};

/// The engine thinks for a tenth of its time, to keep games short. Using more is the easiest way to
/// make it stronger; leave a margin, as an engine that is late loses.
const PERCENT_OF_TIME_USED: u32 = 10;

struct Game {
    position: Position,
    path: Vec<Visit>,
}

/// The arena sends `startpos`, then `moves` and moves that it has checked, if any. A match from a
/// book may send `fen` or `sfen` with its fields instead.
fn read_game(words: &[&str]) -> Option<Game> {
    let mut parts = words.split(|&word| word == "moves");
    let mut position = match parts.next()? {
        ["startpos"] => Position::read(&START)?,
        start => Position::read(start.get(1..)?)?,
    };
    let mut path = vec![Visit::of(&position)];
    for word in parts.flatten() {
        position = position.after(Move::parse(word)?)?;
        path.push(Visit::of(&position));
    }
    Some(Game { position, path })
}

fn number_after(name: &str, words: &[&str]) -> Option<u32> {
    words.windows(2).find(|pair| pair[0] == name)?[1].parse().ok()
}

/// From `go movetime 100` or `go btime 0 wtime 0 byoyomi 100`. `go depth 5` uses neither the clock
/// nor the seed, so it is the same work wherever it runs.
fn limits_of(go: &[&str]) -> Limits {
    if let Some(depth) = number_after("depth", go) {
        return Limits { depth: depth as usize, deadline: None, salt: 0 };
    }
    let ms = number_after("movetime", go).or_else(|| number_after("byoyomi", go)).unwrap_or(100);
    let time = Duration::from_millis(ms.into()) * PERCENT_OF_TIME_USED / 100;
    // A hasher's keys come from WASI's `random_get`, which the arena seeds anew for each game.
    let salt = RandomState::new().build_hasher().finish();
    Limits { depth: MAX_PLY, deadline: Some(Instant::now() + time), salt }
}

fn count_lines(position: &Position, depth: u32) -> u64 {
    if depth == 0 {
        return 1;
    }
    let nexts = position.moves().into_iter().filter_map(|mv| position.after(mv));
    nexts.map(|next| count_lines(&next, depth - 1)).sum()
}

/// `go perft 4` counts the lines of four legal moves, for comparing with published counts.
fn perft(position: &Position, depth: u32) {
    let mut total = 0;
    for mv in position.moves() {
        if let Some(next) = position.after(mv) {
            let lines = count_lines(&next, depth.saturating_sub(1));
            println!("{mv}: {lines}");
            total += lines;
        }
    }
    println!("Nodes searched: {total}");
}

fn go(game: Option<&Game>, words: &[&str]) {
    if let (Some(game), Some(depth)) = (game, number_after("perft", words)) {
        return perft(&game.position, depth);
    }
    let think = |game: &Game| Search::new(&game.path, limits_of(words)).best_move(&game.position);
    match game.and_then(think) {
        Some(mv) => println!("bestmove {mv}"),
        None => println!("bestmove {RESIGNATION}"),
    }
}

fn main() {
    let mut game = read_game(&["startpos"]);
    for line in std::io::stdin().lines().map_while(Result::ok) {
        match line.split_ascii_whitespace().collect::<Vec<_>>().as_slice() {
            [PROTOCOL, ..] => println!("id name Drydock starter\n{PROTOCOL}ok"),
            ["isready", ..] => println!("readyok"),
            ["position", words @ ..] => {
                game = read_game(words);
                if game.is_none() {
                    println!("info string cannot read that position");
                }
            }
            ["go", words @ ..] => go(game.as_ref(), words),
            ["quit", ..] => break,
            _ => {}
        }
    }
}
