//! Answers each prompt of a game: the stones, swaps and offers of the opening protocols.

use rand::RngExt;
use tengen_rules::gomoku::{Action, Alternative, Game, Position, Prompt, Region};
use tengen_rules::{Color, Move, Point};

use super::board::{Cell, CellSet};
use super::level::cells_in;
use super::search::score::{DRAW, Score};
use super::search::{Budget, RootMove, SearchMode};
use super::{Engine, SeededRng, placing};
use crate::Level;

/// A position this close to even is not worth taking a side in.
const EVEN: Score = 40;
/// How many stones get a real search when looking for a balanced one.
const SHORTLIST: usize = 8;

impl Engine {
    pub(super) fn follow_prompt(
        &mut self,
        game: &Game,
        level: Level,
        budget: Budget,
        rng: &mut SeededRng,
    ) -> Action {
        let position = game.position();
        match game.prompt() {
            Prompt::Play(_) if position.stone_count() == 0 => {
                Action::Play(Move::Place(position.board().centre()))
            }
            Prompt::Play(region) if game.choice_is_ahead() => {
                Action::Play(self.balanced_stone(game, region, budget, rng))
            }
            Prompt::Play(region) => {
                Action::Play(self.best_move(position, region, level, budget, rng))
            }
            Prompt::ChooseColor(Some(Alternative::OfferFifths(count))) => {
                let fifths = self.fifths(game, count, budget);
                // White gets the last choice of colour, so only a clear gain is better.
                match fifths.last() {
                    Some(worst) if worst.score > EVEN => offer(&fifths),
                    _ => Action::ChooseColor(Color::White),
                }
            }
            Prompt::ChooseColor(alternative) => match self.blacks_prospects(game, budget) {
                score if alternative.is_some() && score.abs() < EVEN => Action::AddStones,
                1.. => Action::ChooseColor(Color::Black),
                _ => Action::ChooseColor(Color::White),
            },
            // The opponent picks a colour next, so the fairest number is the safest.
            Prompt::DeclareOffers { most } => {
                let counts = (1..).zip(self.coming_fifths(game, most, budget));
                let fairest = counts.min_by_key(|(_, fifth)| fifth.score.abs());
                Action::DeclareOffers(fairest.map_or(1, |(count, _)| count))
            }
            Prompt::OfferFifths { count } => offer(&self.fifths(game, count, budget)),
            Prompt::KeepFifth => {
                let offered = game.offered().iter().copied().map(Cell::from).collect();
                let ranked = self.rank(position, offered, game.offered().len(), budget);
                Action::KeepFifth(ranked[ranked.len() - 1].cell.point())
            }
        }
    }

    /// The stone that leaves the opponent the least to gain by choosing a colour.
    fn balanced_stone(
        &mut self,
        game: &Game,
        region: Region,
        mut budget: Budget,
        rng: &mut SeededRng,
    ) -> Move {
        let position = game.position();
        let mut search = self.search(position, budget.at_most(0));
        let cells = search.legal(cells_in(position, region)).into_iter();
        let mut cells: Vec<_> = cells
            .map(|cell| (search.value_after(cell).abs(), cell))
            .map(|(lean, cell)| (lean + rng.random_range(0..2 * EVEN), cell))
            .collect();
        cells.sort_by_key(|&(lean, _)| lean);
        cells.truncate(SHORTLIST);

        let searched = cells.iter().enumerate().map(|(done, &(_, cell))| {
            let mut after = game.clone();
            after.apply(&Action::Play(placing(cell)));
            let lean = self.blacks_prospects(&after, budget.take_share(cells.len() - done));
            (lean.abs() + rng.random_range(0..EVEN), cell)
        });
        let fairest = searched.min_by_key(|&(lean, _)| lean);
        fairest.map_or(Move::Pass, |(_, cell)| placing(cell))
    }

    /// Black's score, given that White will keep the worst of any fifth moves that are due.
    fn blacks_prospects(&mut self, game: &Game, budget: Budget) -> Score {
        if let Some(count) = game.offers_due()
            && game.position().stone_count() >= 3
        {
            let fifths = self.coming_fifths(game, count, budget);
            return fifths.last().map_or(DRAW, |worst| worst.score);
        }
        let position = game.position();
        let score = self.best(position, budget).map_or(DRAW, |best| best.score);
        match position.to_move() {
            Color::Black => score,
            Color::White => -score,
        }
    }

    /// The best fifth moves, after White's best fourth if that is still to come.
    fn coming_fifths(&mut self, game: &Game, count: u8, mut budget: Budget) -> Vec<RootMove> {
        let mut position = game.position().clone();
        if position.to_move() == Color::White
            && let Some(fourth) = self.best(&position, budget.take_share(3))
        {
            position.put(placing(fourth.cell));
        }
        self.fifths(&Game::new(position), count, budget)
    }

    /// The best `count` moves of which no two mirror each other.
    fn fifths(&mut self, game: &Game, count: u8, budget: Budget) -> Vec<RootMove> {
        let position = game.position();
        let board = position.board();
        let is_first_of_its_kind = |&point: &Point| {
            let mut images = point.images(board.size()).into_iter();
            !images.any(|image| image < point && game.are_equivalent(point, image))
        };
        let points = board.points().filter(is_first_of_its_kind);
        let moves = points.map(Cell::from).collect();
        self.rank(position, moves, usize::from(count), budget)
    }

    fn best(&mut self, position: &Position, budget: Budget) -> Option<RootMove> {
        let moves = self.search(position, budget).sensible_moves();
        self.rank(position, moves, 1, budget).pop()
    }

    /// The best `count` of those `moves` that are legal, in order.
    fn rank(
        &mut self,
        position: &Position,
        moves: CellSet,
        count: usize,
        budget: Budget,
    ) -> Vec<RootMove> {
        let mut search = self.search(position, budget);
        let moves = search.legal(moves);
        let mut moves = search.root_moves(moves);
        if !moves.is_empty() {
            search.deepen(&mut moves, SearchMode::Lines(count));
        }
        moves.truncate(count);
        moves
    }
}

fn offer(fifths: &[RootMove]) -> Action {
    Action::OfferFifths(fifths.iter().map(|fifth| fifth.cell.point()).collect())
}
