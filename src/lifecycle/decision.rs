//! Events in the making: each is folded in as it is emitted, with the clocks that follow from it.

use tengen_rules::Seat;
use tengen_rules::lianliankan::Layout;

use super::{
    Clock, Clocks, Ending, Event, Fact, Game, GameResult, MOST_MOVES, Millis, OfferOutcome,
    Position, Stage, TimeControl, Timestamp,
};

/// New events, and the game with them folded in.
#[derive(Clone, Debug)]
pub struct Change {
    pub game: Game,
    pub events: Vec<Event>,
}

pub(super) struct Decision {
    pub game: Game,
    pub now: Timestamp,
    /// What the acting seat is charged, if its clock does not run.
    pub spent: Millis,
    events: Vec<Event>,
}

impl Decision {
    pub fn new(game: Game, now: Timestamp) -> Decision {
        Decision {
            game,
            now,
            spent: Millis::ZERO,
            events: Vec::new(),
        }
    }

    pub fn emit(&mut self, seat: Option<Seat>, fact: Fact) {
        let timed = self.game.terms.time_control.zip(self.game.clocks);
        let charged =
            timed.map(|(control, clocks)| (control, self.charged(control, clocks, seat, &fact)));
        self.game.fold(seat, &fact, self.now);
        self.game.clocks = charged.map(|(control, clocks)| {
            Clocks::from_fn(|seat| {
                control.set_running(clocks[seat], self.is_on_the_clock(seat), self.now)
            })
        });
        // An engine cannot answer while it searches, so an offer waits until it has moved.
        let is_engines = seat.is_some_and(|seat| self.game.players[seat].engine().is_some());
        let ends_offers = fact.changes_position() && !is_engines;
        self.events.push(Event {
            seq: self.game.seq,
            time: self.now,
            seat,
            fact,
            clocks: self.game.clocks,
            to_act: self.game.to_act(),
        });
        if ends_offers {
            self.lapse_offers();
        }
    }

    pub fn finish(&mut self, seat: Option<Seat>, result: Option<GameResult>) {
        self.lapse_offers();
        let result = result.map(|result| self.game.position().coloured(result));
        self.emit(seat, Fact::Finished { result });
    }

    /// Ends the game against `loser`. A player alone with the tiles loses to nobody.
    pub fn defeat(&mut self, seat: Option<Seat>, loser: Seat, ending: Ending) {
        let winner = Some(loser.other()).filter(|seat| self.game.history.seats().contains(seat));
        self.finish(seat, Some(GameResult::new(winner, ending)));
    }

    pub fn call_off(&mut self, seat: Option<Seat>, ending: Ending) {
        self.finish(seat, Some(GameResult::new(None, ending)));
    }

    /// Ends a game that has run out of time or moves. A race goes to its leader, and Go is counted,
    /// or whoever is behind could draw by never passing.
    pub fn cut_short(&mut self, ending: Ending) {
        let result = match self.game.position() {
            Position::Gomoku(_) => None,
            Position::Go(state) => state.result_as_it_stands(ending),
            Position::Lianliankan(state) => Some(GameResult::new(state.leader(), ending)),
        };
        self.finish(None, result.or(Some(GameResult::new(None, ending))));
    }

    /// Ends Go's scoring phase with the dead stones that the service proposed.
    pub fn impose_proposal(&mut self) {
        let overruled = self.game.position().scoring().and_then(|scoring| {
            scoring
                .service_dead
                .clone()
                .filter(|points| *points != scoring.dead)
        });
        if let Some(points) = overruled {
            self.emit(None, Fact::DeadProposed { points });
        }
        if let Position::Go(state) = self.game.position() {
            self.finish(None, state.counted_result());
        }
    }

    /// Deals the tiles, if the game has any and every seat is taken.
    pub fn deal(&mut self, seed: u64) {
        if let (Some(rules), Stage::Active) = (self.game.rules().tiles(), self.game.stage) {
            let layout = Layout::deal(rules.shape, seed);
            self.emit(None, Fact::Dealt { layout });
        }
    }

    /// Ends the game if its position or its length says so, and hands the events over.
    pub fn conclude(mut self) -> Change {
        if self.game.stage == Stage::Active {
            if let Some(result) = self.game.position().outcome() {
                self.finish(None, Some(result));
            } else if self.game.moves_made >= MOST_MOVES {
                self.cut_short(Ending::MoveLimit);
            }
        }
        Change {
            game: self.game,
            events: self.events,
        }
    }

    fn lapse_offers(&mut self) {
        while let Some(offer) = self.game.offers.first() {
            self.emit(
                None,
                Fact::OfferClosed {
                    id: offer.id,
                    outcome: OfferOutcome::Lapsed,
                },
            );
        }
    }

    /// The clocks as `fact` itself leaves them, before any is started or stopped for the next turn.
    fn charged(
        &self,
        control: TimeControl,
        mut clocks: Clocks,
        seat: Option<Seat>,
        fact: &Fact,
    ) -> Clocks {
        match (fact, seat) {
            (&Fact::Undone { steps, .. }, Some(seat)) if self.game.rules().tiles().is_some() => {
                // The clock is the opponent here, so it runs on.
                let undone = self.game.history.steps()[steps..].iter();
                let matches = undone.filter(|step| step.fact.ends_turn()).count() as u32;
                clocks[seat] = control.without_increments(clocks[seat], matches, self.now);
            }
            (&Fact::Undone { steps, .. }, _) => {
                clocks = Clocks::from_fn(|seat| Clock::stopped(clocks[seat].reserve));
                for step in self.game.history.steps()[steps..].iter().rev() {
                    if let Some((seat, reserve)) = step.seat.zip(step.reserve) {
                        clocks[seat].reserve = reserve;
                    }
                }
            }
            (&Fact::ClocksAdjusted { added }, _) => {
                for clock in &mut clocks.0 {
                    clock.deadline = clock.deadline.map(|deadline| deadline + added);
                }
            }
            (_, Some(seat)) if fact.ends_turn() => {
                clocks[seat] = control.after_move(clocks[seat], self.now, self.spent);
            }
            _ => {}
        }
        clocks
    }

    /// An engine that searches is charged for that alone, so that load never costs it a game.
    fn is_on_the_clock(&self, seat: Seat) -> bool {
        let game = &self.game;
        let searches = game.players[seat].engine().is_some() && !game.is_race();
        game.to_act().contains(seat) && game.position().scoring().is_none() && !searches
    }
}
