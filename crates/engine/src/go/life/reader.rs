//! Exact reading of a fight: whether one side can end up with a point that the other holds.
//!
//! The aim is the point and not the capture, since the stones of a seki or a snapback can be
//! captured too, by a side that then loses more.

use std::cmp::Reverse;

use foldhash::{HashMap, HashMapExt};
use tengen_rules::Color;

use super::fight::{Fight, Local};
use super::grid::{Grid, indices, meet, only};

/// Lines are followed no further than this, which bounds the stack.
const MOST_DEPTH: usize = 120;
/// Stands for a pass among the indices of points.
const PASS: usize = Local::BITS as usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// With the attacker's first stone, if it moves first and needs one.
    Taken(Option<usize>),
    /// A game that repeats for ever counts as this.
    Held,
    /// The budget ran out.
    Unknown,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Known {
    Taken(usize),
    Held,
    /// On the line that is being read. `true` once a later position has come back to it.
    Open(bool),
}

pub struct Reader {
    grid: Grid<Local>,
    target: Local,
    attacker: Color,
    known: HashMap<Fight, Known>,
    /// How often each move has worked, for each colour.
    successes: [[i32; PASS + 1]; 2],
    /// A position that was held by repeating has been taken since, so others may be too.
    is_outdated: bool,
    pub nodes_left: u32,
}

impl Reader {
    pub fn new(grid: Grid<Local>, target: Local, attacker: Color, nodes: u32) -> Reader {
        Reader {
            grid,
            target,
            attacker,
            known: HashMap::new(),
            successes: [[0; PASS + 1]; 2],
            is_outdated: false,
            nodes_left: nodes,
        }
    }

    pub fn read(&mut self, fight: Fight) -> Reading {
        loop {
            self.known
                .retain(|_, known| matches!(known, Known::Taken(_)));
            self.is_outdated = false;
            match (self.is_taken(fight, 0), self.known.get(&fight)) {
                (None, _) => return Reading::Unknown,
                (Some(true), Some(&Known::Taken(index @ ..PASS))) => {
                    return Reading::Taken(Some(index));
                }
                (Some(true), _) => return Reading::Taken(None),
                (Some(false), _) if self.is_outdated => {}
                (Some(false), _) => return Reading::Held,
            }
        }
    }

    fn is_taken(&mut self, fight: Fight, depth: usize) -> Option<bool> {
        // 1. Positions that are known, or that need no reading.
        if let Some(known) = self.known.get_mut(&fight) {
            if let Known::Open(is_repeated) = known {
                *is_repeated = true;
            }
            return Some(matches!(known, Known::Taken(_)));
        }
        self.nodes_left = self
            .nodes_left
            .checked_sub(1)
            .filter(|_| depth < MOST_DEPTH)?;
        let attacks = fight.to_move == self.attacker;
        let theirs = fight.secure_area(self.grid, fight.to_move.other());
        if meet(theirs, self.target) {
            return Some(!attacks);
        }
        let own = fight.secure_area(self.grid, fight.to_move);
        if meet(own, self.target) {
            return Some(attacks);
        }

        // 2. Try the moves until one works for the side to move.
        self.known.insert(fight, Known::Open(false));
        let mut working = None;
        for (index, after) in self.moves(&fight, own) {
            let is_taken = match index == PASS && fight.is_after_pass {
                true => fight.counts_for(self.grid, self.target, self.attacker),
                false => self.is_taken(after, depth + 1)?,
            };
            if is_taken == attacks {
                self.successes[fight.to_move as usize][index] += 1;
                working = Some(index);
                break;
            }
        }

        // 3. Remember the answer.
        let is_taken = working.is_some() == attacks;
        let known = match is_taken {
            true => Known::Taken(working.unwrap_or(PASS)),
            false => Known::Held,
        };
        self.is_outdated |= self.known.insert(fight, known) == Some(Known::Open(true)) && is_taken;
        Some(is_taken)
    }

    /// The moves worth a try outside the mover's `secure` area, likeliest first.
    fn moves(&self, fight: &Fight, secure: Local) -> Vec<(usize, Fight)> {
        let stones = indices(fight.empty(self.grid) & !secure & !fight.idle_points(self.grid));
        let stones = stones.filter_map(|index| Some((index, fight.after_stone(self.grid, index)?)));
        let mut moves: Vec<_> = stones.chain([(PASS, fight.after_pass())]).collect();
        moves.sort_by_cached_key(|(index, after)| Reverse(self.promise(fight, *index, after)));
        moves
    }

    fn promise(&self, before: &Fight, index: usize, after: &Fight) -> i32 {
        let (grid, mover) = (self.grid, before.to_move);
        let experience = (1 + self.successes[mover as usize][index]).ilog2() as i32;
        if index == PASS {
            return experience - if mover == self.attacker { 12 } else { 0 };
        }
        let count = |set: Local| set.count_ones() as i32;
        let (stone, empty) = (only::<Local>(index), after.empty(grid));
        let (own, enemy) = (after.side(mover), after.side(mover.other()));
        let chain = grid.flood(stone, own.stones);
        let beside = grid.grow(stone);
        let captures = count(before.side(mover.other()).stones & !enemy.stones);
        let is_anchored = meet(chain, own.anchors);
        let is_in_atari = !is_anchored && count(grid.grow(chain) & empty) == 1;
        let fills_eye = !meet(beside, empty | before.side(mover.other()).stones);
        let near_target = grid.grow(grid.flood(self.target, own.stones | enemy.stones));
        experience
            + 4 * captures.min(4)
            + 2 * count(beside & empty)
            + 2 * i32::from(meet(beside, enemy.stones))
            + 2 * i32::from(meet(stone, near_target))
            + i32::from(is_anchored)
            + 16 * i32::from(is_anchored && meet(chain, self.target))
            - 8 * i32::from(is_in_atari)
            - 6 * i32::from(fills_eye)
    }
}
