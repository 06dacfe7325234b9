//! A game of Go: play, then the agreement on dead stones.

use serde::{Deserialize, Serialize};
use tengen_rules::go::{HandicapBonus, Position, Score};
use tengen_rules::{BySeat, Color, Move, Point, Seat};

use super::Seats;
use crate::lifecycle::{Act, Ending, Fact, GameResult, Refusal, Restriction};

const RESUMES_PER_SEAT: u32 = 2;
const MOST_PROPOSALS: u32 = 10;

/// The phase that two passes open.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scoring {
    /// What stands if the seats do not agree. `None` until the service has worked it out.
    pub service_dead: Option<Vec<Point>>,
    pub dead: Vec<Point>,
    pub proposed_by: Option<Seat>,
    pub accepted: BySeat<bool>,
    proposals: BySeat<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GoState {
    position: Position,
    first_color: Color,
    passed_last: bool,
    scoring: Option<Scoring>,
    resumes: BySeat<u32>,
}

impl GoState {
    pub(super) fn new(position: Position) -> GoState {
        GoState {
            first_color: position.to_move(),
            position,
            passed_last: false,
            scoring: None,
            resumes: BySeat::default(),
        }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn scoring(&self) -> Option<&Scoring> {
        self.scoring.as_ref()
    }

    pub fn resumes_left(&self, seat: Seat) -> u32 {
        RESUMES_PER_SEAT.saturating_sub(self.resumes[seat])
    }

    /// The count under the present proposal.
    pub fn score(&self) -> Option<Score> {
        let scoring = self
            .scoring
            .as_ref()
            .filter(|scoring| scoring.service_dead.is_some())?;
        self.position.score(&scoring.dead).ok()
    }

    pub(in crate::lifecycle) fn counted_result(&self) -> Option<GameResult> {
        Some(self.result_of(&self.score()?, Ending::Score))
    }

    /// The count with every stone taken to be alive.
    pub(in crate::lifecycle) fn result_as_it_stands(&self, ending: Ending) -> Option<GameResult> {
        Some(self.result_of(&self.position.score(&[]).ok()?, ending))
    }

    pub(in crate::lifecycle) fn may_propose(&self, seat: Seat) -> bool {
        self.scoring
            .as_ref()
            .is_some_and(|scoring| scoring.proposals[seat] < MOST_PROPOSALS)
    }

    pub(super) fn set_handicap_bonus(&mut self, bonus: HandicapBonus) {
        self.position.set_handicap_bonus(bonus);
    }

    pub(super) fn color_of(&self, seat: Seat) -> Color {
        match seat {
            Seat::One => self.first_color,
            Seat::Two => self.first_color.other(),
        }
    }

    pub(super) fn awaited(&self) -> Seats {
        match &self.scoring {
            None => [self.holder(self.position.to_move())].into_iter().collect(),
            Some(Scoring {
                service_dead: None, ..
            }) => Seats::default(),
            Some(scoring) => Seat::BOTH
                .into_iter()
                .filter(|&seat| !scoring.accepted[seat])
                .collect(),
        }
    }

    pub(super) fn outcome(&self) -> Option<GameResult> {
        let agreed = self.scoring.as_ref()?.accepted == BySeat([true, true]);
        agreed.then(|| self.counted_result())?
    }

    pub(super) fn judge(&self, seat: Seat, act: Act) -> Result<Vec<Fact>, Refusal> {
        let whole_chains = |points: &[Point]| self.position.score(points).map(|score| score.dead);
        let fact = match (act, &self.scoring) {
            (Act::Play(point), None) => Fact::Moved {
                point,
                color: self.position.to_move(),
                captures: self.position.clone().play(point)?,
            },
            (Act::Play(_), Some(_)) => {
                return Err(Refusal::NotAllowed(
                    Restriction::WrongState,
                    "the game is being scored: send `accept_dead`, `propose_dead` or `resume`",
                ));
            }
            (Act::ProposeDead(_) | Act::AcceptDead(_) | Act::Resume, None) => {
                return Err(Refusal::NotAllowed(
                    Restriction::WrongState,
                    "scoring begins after two passes in a row",
                ));
            }
            (Act::ProposeDead(_), _) if !self.may_propose(seat) => {
                return Err(Refusal::TooMany {
                    limit: "proposals",
                    most: MOST_PROPOSALS,
                });
            }
            (Act::ProposeDead(points), _) => Fact::DeadProposed {
                points: whole_chains(&points)?,
            },
            (Act::AcceptDead(points), Some(scoring)) => {
                if whole_chains(&points)? != scoring.dead {
                    return Err(Refusal::OutdatedProposal);
                }
                Fact::DeadAccepted {}
            }
            (Act::Resume, _) => Fact::Resumed {},
            _ => {
                return Err(Refusal::WrongKind(
                    "a `point`, or a step of the scoring phase",
                ));
            }
        };
        Ok(vec![fact])
    }

    pub(super) fn record_given(&mut self, played: Move) {
        self.position.put(played);
        self.first_color = self.position.to_move();
        self.passed_last = played == Move::Pass && !self.passed_last;
    }

    pub(super) fn record(&mut self, seat: Option<Seat>, fact: &Fact) {
        match (fact, seat, &mut self.scoring) {
            (&Fact::Moved { point, .. }, ..) => {
                self.position.put(point);
                let passes = point == Move::Pass;
                self.scoring = (passes && self.passed_last).then(Scoring::default);
                self.passed_last = passes && self.scoring.is_none();
            }
            (Fact::DeadProposed { points }, _, Some(scoring)) => {
                scoring.service_dead.get_or_insert_with(|| points.clone());
                scoring.dead.clone_from(points);
                scoring.proposed_by = seat;
                scoring.accepted = BySeat::from_fn(|each| Some(each) == seat);
                seat.into_iter()
                    .for_each(|seat| scoring.proposals[seat] += 1);
            }
            (Fact::DeadAccepted {}, Some(seat), Some(scoring)) => scoring.accepted[seat] = true,
            (Fact::Resumed {}, _, scoring) => {
                *scoring = None;
                seat.into_iter().for_each(|seat| self.resumes[seat] += 1);
            }
            _ => {}
        }
    }

    fn result_of(&self, score: &Score, ending: Ending) -> GameResult {
        GameResult {
            margin: Some((score.black - score.white).abs()),
            ..GameResult::new(score.winner().map(|color| self.holder(color)), ending)
        }
    }

    fn holder(&self, color: Color) -> Seat {
        if color == self.first_color {
            Seat::One
        } else {
            Seat::Two
        }
    }
}
