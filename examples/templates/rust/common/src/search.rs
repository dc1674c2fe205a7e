//! The search: iterative deepening, alpha-beta and quiescence.
//!
//! Good next steps are a transposition table, null-move pruning and late move reductions.

use std::time::Instant;

use crate::evaluation::{evaluate, gain};
use crate::hash::mix;
use crate::notation::COUNTS_MATE_IN_PLIES;
use crate::position::{Move, Position, NO_MOVE_LOSES, PERPETUAL_CHECK_LOSES};

pub const MAX_PLY: usize = 32;
const MATE: i32 = 1_000_000;
const QUIESCENCE_PLIES: i32 = 6;
/// A draw is worth this much less than an even position, so that games are fought out.
const CONTEMPT: i32 = 60;

/// A position that has been passed through, in the game or in the search.
#[derive(Clone, Copy)]
pub struct Visit {
    key: u64,
    in_check: bool,
}

impl Visit {
    pub fn of(position: &Position) -> Self {
        Self { key: position.key(), in_check: position.in_check() }
    }
}

pub struct Limits {
    pub depth: usize,
    /// In the arena the clock counts instructions, so it reads the same on every machine.
    pub deadline: Option<Instant>,
    /// Decides the noise in the evaluation.
    pub salt: u64,
}

pub struct Search {
    path: Vec<Visit>,
    limits: Limits,
    killers: [Move; MAX_PLY],
    nodes: u64,
    out_of_time: bool,
}

fn is_mate(score: i32) -> bool {
    score.abs() >= MATE - MAX_PLY as i32
}

fn draw_score(ply: usize) -> i32 {
    [-CONTEMPT, CONTEMPT][ply % 2]
}

impl Search {
    /// `path` holds the game's positions, ending with the one to search.
    pub fn new(path: &[Visit], limits: Limits) -> Self {
        let killers = [Move::default(); MAX_PLY];
        Self { path: path.to_vec(), limits, killers, nodes: 0, out_of_time: false }
    }

    pub fn best_move(&mut self, root: &Position) -> Option<Move> {
        let moves = self.ordered_moves(root, 0, false).into_iter();
        let mut choices: Vec<_> = moves.filter_map(|mv| Some((mv, root.after(mv)?))).collect();
        if choices.is_empty() {
            return None;
        }
        for depth in 1..=self.limits.depth.min(MAX_PLY - 1) as i32 {
            let score = self.bring_best_to_front(&mut choices, depth);
            if self.out_of_time {
                break;
            }
            self.report(depth, score);
            if is_mate(score) || choices.len() == 1 {
                break;
            }
        }
        Some(choices[0].0)
    }

    /// The best move so far is tried first, so an iteration that is cut short still does no harm.
    fn bring_best_to_front(&mut self, choices: &mut [(Move, Position)], depth: i32) -> i32 {
        let mut best = -MATE;
        for index in 0..choices.len() {
            let score = -self.visit(&choices[index].1, depth - 1, 1, -MATE, -best);
            if self.out_of_time {
                break;
            }
            if score > best {
                best = score;
                choices[..=index].rotate_right(1);
            }
        }
        best
    }

    fn visit(
        &mut self,
        position: &Position,
        mut depth: i32,
        ply: usize,
        mut alpha: i32,
        beta: i32,
    ) -> i32 {
        if self.is_out_of_time() {
            return 0;
        }
        let here = Visit::of(position);
        if self.path.iter().any(|visit| visit.key == here.key) {
            return self.repetition_score(here, ply);
        }
        if ply == MAX_PLY || depth <= -QUIESCENCE_PLIES {
            return self.noisy_score(position, here);
        }
        // A check is looked into one ply deeper.
        if here.in_check && depth >= 0 {
            depth += 1;
        }
        // With no depth left, a side that is not in check may stop here or capture something.
        let quiescent = depth <= 0 && !here.in_check;
        if quiescent {
            alpha = alpha.max(self.noisy_score(position, here));
        }
        if alpha >= beta {
            return alpha;
        }

        let mut has_moved = false;
        self.path.push(here);
        for mv in self.ordered_moves(position, ply, quiescent) {
            if let Some(next) = position.after(mv) {
                has_moved = true;
                alpha = alpha.max(-self.visit(&next, depth - 1, ply + 1, -beta, -alpha));
            }
            if alpha >= beta || self.out_of_time {
                if gain(position, mv) == 0 {
                    self.killers[ply] = mv;
                }
                break;
            }
        }
        self.path.pop();

        if has_moved || quiescent {
            alpha
        } else if here.in_check || NO_MOVE_LOSES {
            ply as i32 - MATE
        } else {
            draw_score(ply)
        }
    }

    fn is_out_of_time(&mut self) -> bool {
        self.nodes += 1;
        // Reading the clock costs over 512 instructions.
        if let (0, Some(deadline)) = (self.nodes % 64, self.limits.deadline) {
            self.out_of_time = Instant::now() >= deadline;
        }
        self.out_of_time
    }

    /// The greatest gains come first, then the quiet move that last refuted a line at this ply.
    fn ordered_moves(&self, position: &Position, ply: usize, gains_only: bool) -> Vec<Move> {
        let mut moves = position.moves();
        let mut quiet = 0;
        for index in 0..moves.len() {
            if gain(position, moves[index]) != 0 {
                moves.swap(index, quiet);
                quiet += 1;
            }
        }
        moves[..quiet].sort_by_key(|&mv| -gain(position, mv));
        if gains_only {
            moves.truncate(quiet);
        } else if let Some(killer) = moves[quiet..].iter().position(|&mv| mv == self.killers[ply]) {
            moves.swap(quiet, quiet + killer);
        }
        moves
    }

    /// The first repetition is scored as the last would be, which keeps the engine well clear of it.
    fn repetition_score(&self, here: Visit, ply: usize) -> i32 {
        if PERPETUAL_CHECK_LOSES && here.in_check {
            MATE / 2
        } else if PERPETUAL_CHECK_LOSES && self.path[self.path.len() - 1].in_check {
            -MATE / 2
        } else {
            draw_score(ply)
        }
    }

    /// A few centipawns of noise make each seed play a different game.
    fn noisy_score(&self, position: &Position, here: Visit) -> i32 {
        evaluate(position) + (mix(here.key ^ self.limits.salt) % 8) as i32
    }

    fn report(&self, depth: i32, score: i32) {
        let plies = MATE - score.abs();
        let distance = if COUNTS_MATE_IN_PLIES { plies } else { (plies + 1) / 2 };
        let (unit, value) =
            if is_mate(score) { ("mate", score.signum() * distance) } else { ("cp", score) };
        println!("info depth {depth} score {unit} {value} nodes {}", self.nodes);
    }
}
