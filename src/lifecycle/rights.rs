//! What each seat may do now. `decide` asks the same questions, so the two cannot disagree.

use tengen_rules::gomoku::{self, Alternative, FoulRule, Prompt, Variant};
use tengen_rules::{Color, Move, Seat};

use super::{
    Game, MOST_SHUFFLES, OfferKind, Pairing, Player, Position, Refusal, Restriction, Stage,
    UndoRule,
};

const MOST_OFFERS_PER_SEAT: u32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Right {
    Point,
    Pass,
    Pair,
    Shuffle,
    ChooseColor,
    AddStones,
    DeclareOffers,
    OfferFifths,
    KeepFifth,
    ProposeDead,
    AcceptDead,
    Resume,
    Undo,
    Resign,
    Abort,
    ClaimFoul,
    OfferDraw,
    OfferUndo,
    AnswerOffer,
    WithdrawOffer,
    Hint,
    Join,
    Decline,
}

impl Game {
    pub fn rights(&self, seat: Seat) -> Vec<Right> {
        match (self.stage, &self.players[seat]) {
            (Stage::Waiting, Player::Open) => vec![Right::Join],
            (Stage::Waiting, Player::Challenged(_)) => vec![Right::Join, Right::Decline],
            (Stage::Waiting, Player::Person(_)) => {
                granted([(Right::Abort, self.may_abort().is_ok())])
            }
            (Stage::Active, Player::Engine(_)) => self.table_rights(seat),
            (Stage::Active, &Player::Person(user)) if self.seat_of(user) == Some(seat) => {
                let mut rights = self.table_rights(seat);
                rights.extend(self.other_rights(seat));
                rights
            }
            _ => Vec::new(),
        }
    }

    /// Whether a hint may be given to `seat` now.
    pub fn may_take_hint(&self, seat: Seat) -> Result<(), Refusal> {
        self.must_be_active()?;
        if self.terms.rated {
            Err(Refusal::NotAllowed(
                Restriction::NoHints,
                "a rated game has no hints",
            ))
        } else if self.terms.arrangement.tournament.is_some() && self.hints_left(seat).is_none() {
            Err(Refusal::NotAllowed(
                Restriction::NoHints,
                "this tournament's games have no hints",
            ))
        } else if !self.to_act().contains(seat) {
            Err(Refusal::NotYourTurn)
        } else if self.hints_left(seat) == Some(0) {
            Err(Refusal::NotAllowed(
                Restriction::NoHints,
                "you have used every hint that `hint_limit` allows",
            ))
        } else {
            Ok(())
        }
    }

    /// Whether `seat` would win by claiming a foul.
    pub fn has_foul_to_claim(&self, seat: Seat) -> bool {
        self.may_claim(seat)
            .is_ok_and(|position| position.last_foul().is_some())
    }

    pub(super) fn must_be_active(&self) -> Result<(), Refusal> {
        match self.stage {
            Stage::Waiting => Err(Refusal::NotStarted),
            Stage::Active => Ok(()),
            Stage::Finished => Err(Refusal::GameOver),
        }
    }

    /// A seat that has accepted the dead stones may still change its mind.
    pub(super) fn may_act(&self, seat: Seat) -> bool {
        let awaited = self.to_act();
        awaited.contains(seat) || (self.position().scoring().is_some() && awaited.first().is_some())
    }

    /// The number of steps that would stand after an undo for `seat`.
    pub(super) fn undo_point(&self, seat: Seat) -> Result<usize, Refusal> {
        if self.terms.undo == UndoRule::Off {
            return Err(Refusal::NotAllowed(
                Restriction::NoUndo,
                "undo is off in this game",
            ));
        }
        let whose = Some(seat).filter(|_| self.terms.pairing != Pairing::Solo);
        let steps = self
            .history
            .undo_point(whose)
            .ok_or(Refusal::NothingToUndo)?;
        if self.terms.undo == UndoRule::LastMove && self.tallies[seat].undo_spent {
            return Err(Refusal::NotAllowed(
                Restriction::NoUndo,
                "this game allows no second undo until you have moved again",
            ));
        }
        Ok(steps)
    }

    pub(super) fn may_offer(&self, seat: Seat, kind: OfferKind) -> Result<(), Refusal> {
        let has_partner = match self.terms.pairing {
            Pairing::Engine => !self.is_race(),
            pairing => pairing.is_between_people(),
        };
        if kind == OfferKind::Undo {
            self.undo_point(seat)?;
        }
        if !has_partner {
            Err(Refusal::NotAllowed(
                Restriction::WrongGameKind,
                "nobody in this game can answer an offer",
            ))
        } else if self
            .offers
            .iter()
            .any(|offer| (offer.seat, offer.kind) == (seat, kind))
        {
            Err(Refusal::NotAllowed(
                Restriction::WrongState,
                "you have made that offer already: wait, or withdraw it",
            ))
        } else if self.tallies[seat].offers >= MOST_OFFERS_PER_SEAT {
            Err(Refusal::TooMany {
                limit: "offers",
                most: MOST_OFFERS_PER_SEAT,
            })
        } else {
            Ok(())
        }
    }

    pub(super) fn may_shuffle(&self, seat: Seat) -> Result<(), Refusal> {
        if self.tallies[seat].shuffles >= MOST_SHUFFLES {
            Err(Refusal::TooMany {
                limit: "shuffles",
                most: MOST_SHUFFLES,
            })
        } else if self.shuffles_left(seat) == Some(0) {
            Err(Refusal::NotAllowed(
                Restriction::NoShuffles,
                "you have used every shuffle that `shuffle_limit` allows",
            ))
        } else {
            Ok(())
        }
    }

    /// Whether an app or an administrator may call the game off.
    pub fn may_be_called_off(&self) -> Result<(), Refusal> {
        match self.terms.arrangement.tournament {
            Some(_) if self.stage != Stage::Finished => Err(Refusal::NotAllowed(
                Restriction::NotAbortable,
                "a tournament's game cannot be aborted: resign it, or cancel the tournament",
            )),
            _ => Ok(()),
        }
    }

    /// In a race a seat need never move, so one move is enough to make it a game.
    pub(super) fn may_abort(&self) -> Result<(), Refusal> {
        self.may_be_called_off()?;
        if self.terms.arrangement.is_binding {
            return Err(Refusal::NotAllowed(
                Restriction::NotAbortable,
                "this game was created with `abortable` off: play it, or resign",
            ));
        }
        let [first, second] = self.tallies.0.map(|tally| tally.has_moved);
        let has_begun = match self.position() {
            Position::Lianliankan(_) => first || second,
            _ => first && second,
        };
        if has_begun {
            return Err(Refusal::NotAllowed(
                Restriction::NotAbortable,
                "the game has begun, so it cannot be aborted: resign instead",
            ));
        }
        Ok(())
    }

    pub(super) fn may_claim(&self, seat: Seat) -> Result<&gomoku::Position, Refusal> {
        let position = match self.position() {
            Position::Gomoku(game) => Some(game.position()),
            _ => None,
        };
        let is_under_claim = |position: &&gomoku::Position| {
            let rules = position.rules();
            (rules.variant, rules.fouls) == (Variant::Renju, FoulRule::Claim)
        };
        let position = position.filter(is_under_claim).ok_or(Refusal::NotAllowed(
            Restriction::WrongGameKind,
            "fouls are claimed only in Renju with `fouls` set to CLAIM",
        ))?;
        if !self.to_act().contains(seat) {
            return Err(Refusal::NotYourTurn);
        }
        let black_placed = matches!(position.moves().last(), Some(Move::Place(_)));
        if !black_placed || position.to_move() != Color::White {
            return Err(Refusal::NoFoul);
        }
        Ok(position)
    }

    fn table_rights(&self, seat: Seat) -> Vec<Right> {
        use Right::*;
        if !self.may_act(seat) {
            return Vec::new();
        }
        match self.position() {
            Position::Gomoku(game) => match game.prompt() {
                Prompt::Play(_) if game.may_pass() => vec![Point, Pass],
                Prompt::Play(_) => vec![Point],
                Prompt::ChooseColor(None) => vec![ChooseColor],
                Prompt::ChooseColor(Some(Alternative::AddStones)) => vec![ChooseColor, AddStones],
                Prompt::ChooseColor(Some(Alternative::OfferFifths(_))) => {
                    vec![ChooseColor, OfferFifths]
                }
                Prompt::DeclareOffers { .. } => vec![DeclareOffers],
                Prompt::OfferFifths { .. } => vec![OfferFifths],
                Prompt::KeepFifth => vec![KeepFifth],
            },
            Position::Go(state) => match state.scoring() {
                None => vec![Point, Pass],
                Some(scoring) => granted([
                    (AcceptDead, !scoring.accepted[seat]),
                    (ProposeDead, state.may_propose(seat)),
                    (Resume, state.resumes_left(seat) > 0),
                ]),
            },
            Position::Lianliankan(_) => {
                granted([(Pair, true), (Shuffle, self.may_shuffle(seat).is_ok())])
            }
        }
    }

    fn other_rights(&self, seat: Seat) -> Vec<Right> {
        let asks = self.terms.pairing.is_between_people();
        let has_offer = |seat: Seat| self.offers.iter().any(|offer| offer.seat == seat);
        granted([
            (Right::Undo, !asks && self.undo_point(seat).is_ok()),
            (Right::Resign, true),
            (Right::Abort, self.may_abort().is_ok()),
            (Right::ClaimFoul, self.may_claim(seat).is_ok()),
            (
                Right::OfferDraw,
                self.may_offer(seat, OfferKind::Draw).is_ok(),
            ),
            (
                Right::OfferUndo,
                asks && self.may_offer(seat, OfferKind::Undo).is_ok(),
            ),
            (Right::AnswerOffer, has_offer(seat.other())),
            (Right::WithdrawOffer, has_offer(seat)),
            (Right::Hint, self.may_take_hint(seat).is_ok()),
        ])
    }
}

fn granted<const N: usize>(rights: [(Right, bool); N]) -> Vec<Right> {
    let rights = rights.into_iter();
    rights
        .filter_map(|(right, holds)| holds.then_some(right))
        .collect()
}
