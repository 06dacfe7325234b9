//! The verdicts of a review, drawn from what the engine saw at each move.

use serde::{Deserialize, Serialize};
use tengen_rules::{Color, Move};

use super::history::OpeningStone;
use super::{BUILT_IN_ENGINE, Game, Rules};

const INACCURACY: f32 = 0.05;
const MISTAKE: f32 = 0.10;
const BLUNDER: f32 = 0.15;

/// A game of Go is decided while one side has less than this chance. A move can then lose little
/// more of it, so each point on the board counts as much as [`CHANCE_OF_A_POINT`].
const DECIDED: f32 = 0.1;
const CHANCE_OF_A_POINT: f32 = INACCURACY / 3.0;

/// With fewer visits than this, KataGo has hardly read beyond its first impression.
const FEWEST_TRUSTED_VISITS: u64 = 20;

const SHORT_WIN: u32 = 5;

/// Below this chance a game counts as lost.
const LOST: f32 = 0.25;

/// A move is the only one that wins, or holds, if the next best is at least this much worse.
const ONLY_MOVE_MARGIN: f32 = 0.25;

/// An opening that should be even is at fault if it leaves one colour less than this chance.
const UNEVEN: f32 = 0.25;

/// What the engine saw at one move, with every chance from the mover's side. It is stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Assessment {
    pub color: Color,
    pub played: Move,
    pub played_chance: f32,
    /// The move played still wins by force.
    pub played_wins: bool,
    /// The engine's choice, and the play that it expects.
    pub best_line: Vec<Move>,
    pub best_chance: f32,
    /// In how many moves of both sides the engine's choice wins by force.
    pub best_wins_in: Option<u32>,
    /// The chance after the second-best move. `None` if the move was plain: a five, a forced
    /// block, or a step of a win already found.
    pub runner_up_chance: Option<f32>,
    /// `None` in Gomoku, and in what 0.1.0 stored.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub go: Option<GoFigures>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct GoFigures {
    /// The mover's lead in points after the move played, and after the engine's choice.
    pub played_lead: f32,
    pub best_lead: f32,
    /// The nodes or visits of the search before the move.
    pub nodes: u64,
}

impl GoFigures {
    pub fn points_lost(&self) -> f32 {
        (self.best_lead - self.played_lead).max(0.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judgment {
    Brilliant,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
    MissedWin,
    Unjudged,
}

impl Assessment {
    /// Of an opening's stone, which leaves its colour this chance and is compared with no other.
    pub fn of_opening(color: Color, played: Move, chance: f32) -> Assessment {
        Assessment {
            color,
            played,
            played_chance: chance,
            played_wins: false,
            best_line: vec![played],
            best_chance: chance,
            best_wins_in: None,
            runner_up_chance: None,
            go: None,
        }
    }

    pub(super) fn judgment(&self) -> Judgment {
        // A long win may only be beyond the search after the move, so its loss must also show.
        let is_surely_lost = |plies| plies <= SHORT_WIN || self.loss() >= INACCURACY;
        match self.loss() {
            _ if !self.played_wins && self.best_wins_in.is_some_and(is_surely_lost) => {
                Judgment::MissedWin
            }
            BLUNDER.. => Judgment::Blunder,
            MISTAKE.. => Judgment::Mistake,
            INACCURACY.. => Judgment::Inaccuracy,
            _ if self.was_the_only_move() => Judgment::Brilliant,
            _ => Judgment::Good,
        }
    }

    pub fn best(&self) -> Move {
        self.best_line.first().copied().unwrap_or(self.played)
    }

    /// One of the mover's chances, as Black's.
    pub fn for_black(&self, chance: f32) -> f32 {
        match self.color {
            Color::Black => chance,
            Color::White => 1.0 - chance,
        }
    }

    /// Black's lead in Go after the move.
    pub fn score_lead(&self) -> Option<f32> {
        Some(match self.color {
            Color::Black => self.go?.played_lead,
            Color::White => -self.go?.played_lead,
        })
    }

    /// The chance that the move loses, or what its points count as if that is more.
    fn loss(&self) -> f32 {
        let is_decided = self.best_chance < DECIDED || self.played_chance > 1.0 - DECIDED;
        let points = self.go.filter(|_| is_decided).map(|go| go.points_lost());
        (self.best_chance - self.played_chance).max(points.unwrap_or(0.0) * CHANCE_OF_A_POINT)
    }

    fn was_the_only_move(&self) -> bool {
        let stands_alone = |runner_up: f32| {
            let decides = self.best_wins_in.is_some() || runner_up < LOST;
            decides && self.played_chance - runner_up >= ONLY_MOVE_MARGIN
        };
        self.played == self.best() && self.runner_up_chance.is_some_and(stands_alone)
    }
}

/// The assessments of a game's moves, from the first, as far as they have been made.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Review(pub Vec<Assessment>);

/// What is made of an assessment, in the light of its game.
#[derive(Clone, Copy, Debug)]
pub struct Verdict<'a> {
    pub assessment: &'a Assessment,
    pub judgment: Judgment,
    /// The colour that the mover ends the game with. `None` if the move counts for neither.
    side: Option<Color>,
    /// The mover's chance with the best move, and with the one played.
    best_chance: f32,
    played_chance: f32,
}

impl Verdict<'_> {
    fn lost_chance(&self) -> f32 {
        (self.best_chance - self.played_chance).max(0.0)
    }

    fn loss(&self) -> f32 {
        self.lost_chance().max(self.assessment.loss())
    }
}

impl Review {
    pub fn verdicts(&self, game: &Game) -> Vec<Verdict<'_>> {
        let opening = game.history().opening_stones();
        let verdict = |ply: usize| {
            let assessment = &self.0[ply];
            let unjudged = Verdict {
                assessment,
                judgment: Judgment::Unjudged,
                side: None,
                best_chance: assessment.best_chance,
                played_chance: assessment.played_chance,
            };
            let worse_chance = assessment.played_chance.min(1.0 - assessment.played_chance);
            match opening.get(ply) {
                None => Verdict {
                    judgment: assessment.judgment(),
                    side: Some(assessment.color),
                    ..unjudged
                },
                Some(&OpeningStone::BeforeChoice(placer)) if worse_chance < UNEVEN => Verdict {
                    judgment: Judgment::Blunder,
                    side: game.position().color_of(placer),
                    best_chance: 0.5,
                    played_chance: worse_chance,
                    ..unjudged
                },
                Some(_) => unjudged,
            }
        };
        (0..self.0.len()).map(verdict).collect()
    }

    /// Why the verdicts of the engine that made this review should not be trusted, if they should not.
    pub fn warning(&self, game: &Game, engine: &str) -> Option<String> {
        if !matches!(game.rules(), Rules::Go(_)) {
            return None;
        }
        if engine == BUILT_IN_ENGINE {
            return self.0.iter().any(|each| each.go.is_none()).then(|| {
                "The engine of Tengen 0.1.0 made this review, or part of it, and is too weak at Go \
                 for its verdicts to be trusted. Export the game, import it and review the copy."
                    .to_owned()
            });
        }
        let visits = self.0.iter().filter_map(|each| Some(each.go?.nodes));
        let mean = visits.sum::<u64>().checked_div(self.0.len() as u64)?;
        (mean < FEWEST_TRUSTED_VISITS).then(|| {
            format!(
                "The engine had {mean} visits for a position, too few for its verdicts to be trusted."
            )
        })
    }

    /// A side's number of judged moves, and from 0 to 100 their mean mark, which halves for every
    /// 15 points lost. With no such move it is 0.
    pub fn accuracy(&self, game: &Game, color: Color) -> (u32, f32) {
        let verdicts = self.verdicts(game).into_iter();
        let marks: Vec<f32> = verdicts
            .filter(|each| each.side == Some(color))
            .map(|each| 100.0 * 0.5_f32.powf(each.loss() / BLUNDER))
            .collect();
        match marks.len() {
            0 => (0, 0.0),
            count => (count as u32, marks.iter().sum::<f32>() / count as f32),
        }
    }

    /// The ply of the move that lost the game: the loser's costliest since it last stood well.
    /// `None` until the review is complete.
    pub fn losing_ply(&self, game: &Game) -> Option<u32> {
        let is_complete = self.0.len() == game.history().ply() as usize;
        let loser = game.result().filter(|_| is_complete)?.winner_color?.other();
        let own: Vec<_> = (1..)
            .zip(self.verdicts(game))
            .filter(|(_, each)| each.side == Some(loser))
            .collect();
        let stood_well = |each: &Verdict| each.best_chance.max(each.played_chance) >= 0.5;
        let last_sound = own.iter().rposition(|(_, each)| stood_well(each));
        own[last_sound.unwrap_or(0)..]
            .iter()
            .filter(|(_, each)| each.lost_chance() >= INACCURACY && each.played_chance < 0.5)
            .max_by(|(_, a), (_, b)| a.lost_chance().total_cmp(&b.lost_chance()))
            .map(|&(ply, _)| ply)
    }
}
