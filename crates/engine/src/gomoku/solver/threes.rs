//! Wins by continuous threats, found by depth-first proof-number search.
//!
//! A position's proof number guesses the work that is left to prove it a win: the least of its
//! attacks', or the sum of its defences'. The network's value gives the first guess, and an attack's
//! number is multiplied by how unlikely the policy finds it. The search always follows the least.

use super::{Proof, Solver};
use crate::gomoku::board::{Cell, CellSet};
use crate::gomoku::network::{Rated, exp2, log2};
use crate::gomoku::search::{Bound, Entry};

const PROVED: f32 = 0.0;
const REFUTED: f32 = f32::INFINITY;
/// An open position's number stays below this, so that it cannot overflow into [`REFUTED`].
const MOST_OPEN: f32 = 1e30;

/// Every attack multiplies the number by at least this, so that short wins come first.
const LEAST_WEIGHT: f32 = 2.0;
/// The doublings of that for each bit of surprise, and at most, so that blind spots are reached.
const DOUBLINGS_PER_BIT: f32 = 0.4;
const MOST_DOUBLINGS: f32 = 6.0;
/// An attack is followed until its number is this many times that of the next best.
const LEEWAY: f32 = 3.0;
/// The least number of a defence, and how much all but the best count in the sum.
const LEAST_DEFENCE: f32 = 0.02;
const LESSER_DEFENCES: f32 = 0.3;

/// A move of a position on the current line.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    cell: Cell,
    /// Of the position that it leads to.
    number: f32,
    weight: f32,
}

impl Branch {
    fn weighted(self) -> f32 {
        match self.number {
            REFUTED => REFUTED,
            number => (self.weight * number).min(MOST_OPEN),
        }
    }

    /// Raises a limit for the position that it leads to, if need be, so that the search gets on.
    fn above_number(self, limit: f32) -> f32 {
        limit.max(1.01 * self.number)
    }
}

impl Solver<'_> {
    /// Follows a win against the defences that the policy likes best. Should the limits come
    /// first, it ends early on an attack.
    pub(super) fn win_by_threats(&mut self) -> Result<Vec<Cell>, Proof> {
        let mut line = Vec::new();
        loop {
            let attack = match self.attack(f32::MAX) {
                (PROVED, Cell::NOWHERE) => return Ok([line, self.line_of_fours()].concat()),
                (PROVED, attack) => attack,
                _ if line.pop().is_some() => return Ok(line),
                (REFUTED, _) => return Err(Proof::Fails),
                _ => return Err(Proof::Open),
            };
            line.push(attack);
            self.search.play(attack);
            let defences = self.legal_defences(f32::MAX).unwrap_or(CellSet::EMPTY);
            let Some(defence) = self.search.root_moves(defences).first().map(|m| m.cell) else {
                return Ok(line);
            };
            line.push(defence);
            self.search.play(defence);
        }
    }

    /// Searches until the number reaches `limit`, or the position is settled. A win comes with its
    /// first move, or with [`Cell::NOWHERE`] if the fours in `fours_line` win.
    fn attack(&mut self, limit: f32) -> (f32, Cell) {
        let (key, started) = (self.search.board.key(), self.search.meter.nodes());
        let (number, attack) = match self.known(key) {
            None | Some((PROVED, Cell::NOWHERE)) if self.win_by_fours(0) == Proof::Wins => {
                (PROVED, Cell::NOWHERE)
            }
            Some((PROVED, attack)) if attack != Cell::NOWHERE => return (PROVED, attack),
            Some((number, _)) if number >= limit => return (number, Cell::NOWHERE),
            _ => self.try_attacks(limit),
        };
        self.keep(key, number, attack, started);
        (number, attack)
    }

    fn try_attacks(&mut self, limit: f32) -> (f32, Cell) {
        let guess = first_guess(self.search.value().log_odds);
        let board = &mut *self.search.board;
        let (own, is_forced) = (board.to_move(), board.faces_five());
        if !is_forced && guess * LEAST_WEIGHT >= limit {
            return (guess * LEAST_WEIGHT, Cell::NOWHERE);
        }
        let moves = if is_forced {
            board.blocks()
        } else {
            board.empty()
        };
        let untried = |rated: Rated| Branch {
            cell: rated.cell(),
            number: guess,
            weight: match is_forced {
                true => 1.0,
                false => {
                    LEAST_WEIGHT * exp2((DOUBLINGS_PER_BIT * rated.surprise()).min(MOST_DOUBLINGS))
                }
            },
        };

        self.search.meter.look();

        // The attacks are listed one by one, as those before them turn out worse than a guess.
        let start = self.branches.len();
        let mut picker = self.search.rate(moves);
        let mut next = self.search.pick(&mut picker).map(untried);
        let result = loop {
            let (best, least, second) = two_least(&self.branches[start..]);
            if let Some(mut branch) = next.filter(|next| next.weighted() < least) {
                branch.number = self.number_after(branch.cell).unwrap_or(guess);
                if branch.number != REFUTED && !self.search.board.is_foul(own, branch.cell) {
                    self.branches.push(branch);
                }
                next = self.search.pick(&mut picker).map(untried);
                continue;
            }
            if least == PROVED {
                break (PROVED, self.branches[start + best].cell);
            }
            if least >= limit || self.search.meter.is_spent() {
                break (least, Cell::NOWHERE);
            }
            let rival = second.min(next.map_or(REFUTED, Branch::weighted));
            let branch = self.branches[start + best];
            let limit = branch.above_number(limit.min(LEEWAY * rival) / branch.weight);
            self.search.play(branch.cell);
            self.branches[start + best].number = self.defend(limit);
            self.search.board.undo();
        };
        self.search.discard(picker);
        self.branches.truncate(start);
        result
    }

    fn defend(&mut self, limit: f32) -> f32 {
        let (key, started) = (self.search.board.key(), self.search.meter.nodes());
        let number = match self.legal_defences(limit) {
            Ok(_) if self.known(key).is_none() && self.defender_is_quicker() => REFUTED,
            Ok(defences) => self.try_defences(defences, limit),
            Err(number) => number,
        };
        self.keep(key, number, Cell::NOWHERE, started);
        number
    }

    fn defender_is_quicker(&mut self) -> bool {
        !self.search.board.faces_five() && self.win_by_fours(0) == Proof::Wins
    }

    /// Or, if no threat is found, the position's number: looking further for one raises it.
    fn legal_defences(&mut self, limit: f32) -> Result<CellSet, f32> {
        let mut jumps = 0;
        loop {
            let number = exp2((6.0 + 10.0 * jumps as f32).min(log2(MOST_OPEN)));
            match self.defences(jumps) {
                Ok(defences) => return Ok(self.search.legal(defences)),
                Err(Proof::Fails) => return Err(REFUTED),
                Err(_) if number >= limit || self.search.meter.is_spent() => return Err(number),
                Err(_) => jumps += 1,
            }
        }
    }

    /// The defence with the greatest number goes first, as the likeliest to hold.
    fn try_defences(&mut self, defences: CellSet, limit: f32) -> f32 {
        self.search.meter.look();
        let guess = first_guess(-self.search.value().log_odds);
        let start = self.branches.len();
        let mut picker = self.search.rate(defences);
        while let Some(rated) = self.search.pick(&mut picker) {
            let share = LEAST_DEFENCE + guess * exp2(-rated.surprise());
            self.branches.push(Branch {
                cell: rated.cell(),
                number: self.number_after(rated.cell()).unwrap_or(share),
                weight: 1.0,
            });
        }
        self.search.discard(picker);
        let number = loop {
            let (mut best, mut most, mut sum) = (start, PROVED, PROVED);
            for (index, branch) in self.branches.iter().enumerate().skip(start) {
                sum += branch.number;
                if branch.number > most {
                    (best, most) = (index, branch.number);
                }
            }
            if most == PROVED || most == REFUTED {
                break most;
            }
            let rest = LESSER_DEFENCES * (sum - most);
            if most + rest >= limit || self.search.meter.is_spent() {
                break (most + rest).min(MOST_OPEN);
            }
            let branch = self.branches[best];
            self.search.play(branch.cell);
            self.branches[best].number = self.attack(branch.above_number(limit - rest)).0;
            self.search.board.undo();
        };
        self.branches.truncate(start);
        number
    }

    fn number_after(&self, cell: Cell) -> Option<f32> {
        Some(self.known(self.search.board.key_after(cell))?.0)
    }

    fn known(&self, key: u64) -> Option<(f32, Cell)> {
        let entry = self.search.table.get(key)?;
        Some((f32::from_bits(entry.score as u32), entry.best))
    }

    /// The table prefers to keep what took more nodes since `started`.
    fn keep(&mut self, key: u64, number: f32, best: Cell, started: u64) {
        let entry = Entry {
            best,
            score: number.to_bits() as i32,
            bound: Bound::Exact,
            depth: log2((self.search.meter.nodes() - started + 1) as f32),
        };
        self.search.table.put(key, entry);
    }
}

/// The number of a position that has not been searched, from the attacker's log-odds.
fn first_guess(log_odds: f32) -> f32 {
    exp2((0.2 * (3.0 - log_odds)).clamp(0.0, 3.0))
}

/// The index of the attack with the least weighted number, that number, and the next.
fn two_least(attacks: &[Branch]) -> (usize, f32, f32) {
    let (mut best, mut least, mut second) = (0, REFUTED, REFUTED);
    for (index, number) in attacks.iter().map(|attack| attack.weighted()).enumerate() {
        second = second.min(number.max(least));
        if number < least {
            (best, least) = (index, number);
        }
    }
    (best, least, second)
}
