//! What the service itself owes a game.

use tengen_rules::Seat;

use super::{EnginePlayer, Game, Millis, OfferKind, Stage, Timestamp, UserId};

/// The time that the engine takes over a match in a race, for each level.
const RACING_PACE: [Millis; 8] = [
    Millis(9000),
    Millis(7000),
    Millis(5500),
    Millis(4200),
    Millis(3200),
    Millis(2400),
    Millis(1700),
    Millis(1000),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// The engine's move, or its choice in an opening.
    Reply(Seat),
    DrawAnswer {
        seat: Seat,
        offer: u32,
    },
    /// The service's proposal in Go's scoring phase.
    DeadStones,
    /// The engine's next match in a race, which must not come early.
    Race {
        seat: Seat,
        due: Timestamp,
    },
}

/// Work on one version of the position. Its result is good for as long as the game owes just this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Owed {
    pub work: Work,
    version: u32,
}

impl Owed {
    /// The time before which the work must not be done.
    pub fn due(&self) -> Option<Timestamp> {
        match self.work {
            Work::Race { due, .. } => Some(due),
            _ => None,
        }
    }
}

impl Game {
    pub fn owed(&self) -> Option<Owed> {
        if self.stage != Stage::Active {
            return None;
        }
        let mut version = self.version;
        let awaited = self.to_act();
        let work = match self.engine() {
            _ if awaited.first().is_none() => Work::DeadStones,
            Some((seat, engine)) if self.is_race() => {
                version = self.version_for(seat);
                Work::Race {
                    seat,
                    due: self.next_match(seat, engine),
                }
            }
            Some((seat, _)) if awaited.contains(seat) => Work::Reply(seat),
            Some((seat, _)) => {
                let offer = self
                    .offers
                    .iter()
                    .find(|offer| offer.kind == OfferKind::Draw)?;
                Work::DrawAnswer {
                    seat,
                    offer: offer.id,
                }
            }
            None => return None,
        };
        Some(Owed { work, version })
    }

    /// Whether the event `seq` is an offer that the engine has yet to answer.
    pub fn engine_owes_answer_to(&self, seq: u32) -> bool {
        self.offers.iter().any(|offer| offer.id == seq) && self.engine().is_some()
    }

    /// The engine that plays, if any. Of two, the one that acts next.
    pub fn engine(&self) -> Option<(Seat, EnginePlayer)> {
        let players = self.players.iter();
        let engines = players.filter_map(|(seat, player)| Some((seat, player.engine()?)));
        match self.is_race() {
            true => engines.min_by_key(|&(seat, engine)| self.next_match(seat, engine)),
            false => engines.min_by_key(|&(seat, _)| !self.to_act().contains(seat)),
        }
    }

    /// Whose search time the engine uses. A person whom an organiser has entered pays nothing before
    /// choosing to play.
    pub fn searcher(&self) -> UserId {
        let plays =
            |seat: Seat| self.players[seat].user().is_some() && self.tallies[seat].has_moved;
        match self.terms.arrangement.tournament {
            Some(tournament) if !Seat::BOTH.into_iter().any(plays) => tournament.sponsor,
            _ => self.terms.creator,
        }
    }

    pub fn is_between_engines(&self) -> bool {
        self.players
            .0
            .iter()
            .all(|player| player.engine().is_some())
    }

    /// The name of that engine, unless it is the built-in one.
    pub fn outside_engine(&self) -> Option<&str> {
        self.terms.outside_engines[self.engine()?.0].as_deref()
    }

    fn next_match(&self, seat: Seat, engine: EnginePlayer) -> Timestamp {
        self.tallies[seat].since + pace(engine, self.version_for(seat))
    }

    /// How long the engine may think about its move, within its clock.
    pub fn thinking_time(&self) -> Option<Millis> {
        let (seat, engine) = self.engine()?;
        let timed = self.terms.time_control.zip(self.clocks);
        let budget = timed.map(|(control, clocks)| control.budget(clocks[seat]));
        Some(budget.map_or(engine.think, |budget| budget.min(engine.think)))
    }
}

/// The level's pace, give or take a quarter so that the engine does not tick like a metronome.
fn pace(engine: EnginePlayer, matches: u32) -> Millis {
    let usual = RACING_PACE[usize::from(engine.level).clamp(1, RACING_PACE.len()) - 1];
    let percent = 75 + matches * 37 % 51;
    Millis(usual.0 * percent / 100)
}
