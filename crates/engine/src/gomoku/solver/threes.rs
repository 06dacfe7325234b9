//! Wins by continuous threats.
//!
//! The allowance here is counted in bits of surprise: an attack costs minus the base-two logarithm
//! of the probability that the policy gives it.

use super::{Proof, Solver};
use crate::gomoku::board::{Cell, CellSet, Threat};

/// Bits of surprise added in each round, and spent by even the likeliest attack.
const BITS_PER_ROUND: f32 = 1.5;
const BITS_PER_ATTACK: f32 = 1.5;
/// No attack costs more, so that the policy's blind spots are reached.
const MOST_BITS: f32 = 12.0;

fn allowance(round: u32) -> f32 {
    BITS_PER_ROUND * (round + 1) as f32
}

/// The jumps that a win by fours gets.
fn jumps(allowance: f32) -> u32 {
    (allowance / 10.0) as u32
}

impl Solver<'_> {
    pub(super) fn win_by_threats(&mut self, round: u32) -> Proof {
        self.attack(allowance(round)).0
    }

    /// Follows a proved win against the defences that the policy likes best. Should the limits
    /// come first, or the proof be gone from the table, it ends early on an attack.
    pub(super) fn line_of_threats(&mut self, round: u32) -> Vec<Cell> {
        self.search.meter.disarm();
        let mut line = Vec::new();
        while let (Proof::Wins, attack) = self.attack(allowance(round)) {
            if attack == Cell::NOWHERE {
                line.extend(self.line_of_fours());
                return line;
            }
            self.search.meter.arm();
            self.search.play(attack);
            let defences = self.defences(allowance(round)).unwrap_or(CellSet::EMPTY);
            let defences = self.search.legal(defences);
            let defence = self.search.root_moves(defences).first().map(|m| m.cell);
            line.extend([attack, defence.unwrap_or(Cell::NOWHERE)]);
            let Some(defence) = defence else { break };
            self.search.play(defence);
        }
        line.pop();
        line
    }

    /// A win comes with its first move, or with [`Cell::NOWHERE`] if the fours in `fours_line` win.
    fn attack(&mut self, allowance: f32) -> (Proof, Cell) {
        let key = self.search.board.key();
        if let (Some(proof), attack) = self.recall(key, allowance) {
            return (proof, attack);
        }
        let mut proof = self.win_by_fours(jumps(allowance));
        if proof == Proof::Wins {
            return (proof, Cell::NOWHERE);
        }
        let board = &mut *self.search.board;
        let own = board.to_move();
        let is_forced = board.faces_five();
        if allowance < BITS_PER_ATTACK && !is_forced {
            return (Proof::Open, Cell::NOWHERE);
        }
        let moves = if is_forced {
            board.blocks()
        } else {
            board.empty()
        };

        let mut picker = self.search.rate(moves);
        let mut attack = Cell::NOWHERE;
        while let Some(rated) = self.search.pick(&mut picker) {
            let cost = rated.surprise().min(MOST_BITS) + BITS_PER_ATTACK;
            let left = if is_forced {
                allowance
            } else {
                allowance - cost
            };
            if left < 0.0 || self.search.meter.is_spent() {
                proof = Proof::Open;
                break;
            }
            if self.search.board.is_foul(own, rated.cell()) {
                continue;
            }
            self.search.play(rated.cell());
            proof = proof.max(self.defend(left));
            self.search.board.undo();
            if proof == Proof::Wins {
                attack = rated.cell();
                break;
            }
        }
        self.search.discard(picker);
        self.record(key, allowance, proof, attack);
        (proof, attack)
    }

    fn defend(&mut self, allowance: f32) -> Proof {
        let key = self.search.board.key();
        let (known, refutation) = self.recall(key, allowance);
        if let Some(proof) = known {
            return proof;
        }
        let mut defences = match self.defences(allowance) {
            Ok(defences) => defences,
            Err(proof) => {
                self.record(key, allowance, proof, Cell::NOWHERE);
                return proof;
            }
        };
        let (mut proof, mut defence) = (Proof::Wins, refutation);
        if defences.contains(refutation) {
            defences.remove(refutation);
            proof = self.try_defence(refutation, allowance);
        }
        if proof == Proof::Wins {
            let mut picker = self.search.rate(defences);
            while proof == Proof::Wins
                && let Some(rated) = self.search.pick(&mut picker)
            {
                defence = rated.cell();
                proof = self.try_defence(defence, allowance);
            }
            self.search.discard(picker);
        }
        if proof != Proof::Wins {
            self.search.remember(defence, 1.0, 1);
        }
        self.record(key, allowance, proof, defence);
        proof
    }

    fn try_defence(&mut self, cell: Cell, allowance: f32) -> Proof {
        if self.search.board.is_foul(self.search.board.to_move(), cell) {
            return Proof::Wins;
        }
        self.search.play(cell);
        let (proof, _) = self.attack(allowance);
        self.search.board.undo();
        proof
    }

    /// Every move that may stop the attacker's threat; or, if there is no threat, how sure that is.
    fn defences(&mut self, allowance: f32) -> Result<CellSet, Proof> {
        let board = &mut *self.search.board;
        if board.has(board.to_move(), Threat::Five) {
            return Err(Proof::Fails);
        }
        if board.faces_five() {
            return Ok(board.blocks());
        }
        if board.empty().is_empty() {
            return Err(Proof::Fails);
        }
        board.pass();
        let threat = self.win_by_fours(jumps(allowance));
        let defences = match threat {
            Proof::Wins => Ok(self.cells_that_matter()),
            _ => Err(threat),
        };
        self.search.board.undo();
        defences
    }

    /// The cells where one more stone of the defender could change how `fours_line` goes: those
    /// of the line, its last five points, and those that would give the defender a four on the way.
    fn cells_that_matter(&mut self) -> CellSet {
        let board = &mut *self.search.board;
        let (attacker, defender) = (board.to_move(), board.to_move().other());
        let everywhere = board.empty();
        // Caro's fours have several blocks, of which the line shows one.
        let mut is_subtle = board.variant().is_caro();
        let mut cells = CellSet::EMPTY;
        for &cell in self.fours_line.iter().rev() {
            // A far stone can make a false three real, or the other way round.
            is_subtle |= board.to_move() == attacker && board.looks_foul(attacker, cell);
            cells |= board.fours(defender) | board.cells(defender, Threat::Foul);
            cells |= board.cells(defender, Threat::Five) | CellSet::only(cell);
            board.play(cell);
        }
        cells |= board.cells(attacker, Threat::Five);
        let ends_on_foul = !board.blocks().is_empty();
        self.fours_line.iter().for_each(|_| board.undo());
        if is_subtle || ends_on_foul {
            everywhere
        } else {
            cells
        }
    }
}
