//! Events. They carry no user's name, and no order that clears a deal.

use tengen_rules::Seat;

use super::moves::{act, move_name, pair, point_names};
use super::{color, game, position, rules, seat, seats, time};
use crate::api::pb::{self, event as wire};
use crate::lifecycle::{Act, Event, Fact, Game, Offer, OfferOutcome, Rules, TimeControl};

/// All that writing a game's events needs of the game, small enough for an idle stream to hold.
#[derive(Clone, Copy)]
pub struct EventWriter {
    rules: Rules,
    time_control: Option<TimeControl>,
    seats: &'static [Seat],
}

impl EventWriter {
    pub fn of(game: &Game) -> EventWriter {
        EventWriter {
            rules: *game.rules(),
            time_control: game.terms().time_control,
            seats: game.history().seats(),
        }
    }

    pub fn event(&self, event: &Event) -> pb::Event {
        pb::Event {
            seq: event.seq,
            time: Some(time(event.time)),
            seat: seat(event.seat),
            to_act: seats(event.to_act),
            kind: Some(self.kind(event)),
        }
    }

    fn kind(&self, event: &Event) -> wire::Kind {
        use wire::Kind;
        let rules = &self.rules;
        let clock = |&seat: &Seat| {
            Some(game::clock(
                self.time_control?,
                event.clocks?[seat],
                event.time,
            ))
        };
        let clocks = self.seats.iter().filter_map(clock).collect();
        match &event.fact {
            Fact::Created { .. } => {
                let born = Game::from_log(std::slice::from_ref(event)).ok();
                Kind::Created(wire::Created {
                    rules: Some(rules::rules(rules, self.time_control)),
                    position: born.map(|game| position::position_in(&game, game.position())),
                    time_control: rules::time_control(rules, self.time_control),
                    clocks,
                })
            }
            Fact::Joined { user } => Kind::Joined(wire::Joined {
                user_id: user.to_string(),
                clocks,
            }),
            Fact::Dealt { layout } => Kind::Dealt(wire::Dealt {
                tiles: position::tiles(&layout.tiles),
                clocks,
            }),
            Fact::Moved {
                point,
                color: mover,
                captures,
            } => Kind::Moved(wire::Moved {
                point: move_name(*point, rules),
                color: color(*mover),
                captures: point_names(captures, rules),
                clocks,
            }),
            Fact::Matched {
                pair: matched,
                path,
                points,
                combo,
            } => Kind::Matched(wire::Matched {
                pair: Some(pair(*matched)),
                path: path
                    .iter()
                    .map(|corner| pb::Cell {
                        x: Some(corner.x.into()),
                        y: Some(corner.y.into()),
                    })
                    .collect(),
                score_gained: *points,
                combo: *combo,
                clocks,
            }),
            Fact::Shuffled { layout, automatic } => Kind::Shuffled(wire::Shuffled {
                tiles: position::tiles(&layout.tiles),
                automatic: *automatic,
            }),
            Fact::Hinted {} => Kind::Hinted(wire::Hinted {}),
            Fact::OpeningChosen { choice } => Kind::OpeningChosen(wire::OpeningChosen {
                choice: Some(act(&Act::Choose(choice.clone()), rules)),
                clocks,
            }),
            &Fact::Offered { id, kind } => Kind::Offered(wire::Offered {
                offer: event
                    .seat
                    .map(|seat| game::offer(&Offer { id, kind, seat })),
            }),
            Fact::OfferClosed { id, outcome } => {
                let outcome = match outcome {
                    OfferOutcome::Accepted => wire::offer_closed::Outcome::Accepted,
                    OfferOutcome::Declined => wire::offer_closed::Outcome::Declined,
                    OfferOutcome::Withdrawn => wire::offer_closed::Outcome::Withdrawn,
                    OfferOutcome::Lapsed => wire::offer_closed::Outcome::Lapsed,
                };
                Kind::OfferClosed(wire::OfferClosed {
                    offer_id: id.to_string(),
                    outcome: outcome.into(),
                })
            }
            &Fact::Undone { ply, .. } => Kind::Undone(wire::Undone { ply, clocks }),
            Fact::DeadProposed { points } => Kind::DeadProposed(wire::DeadProposed {
                points: point_names(points, rules),
            }),
            Fact::DeadAccepted {} => Kind::DeadAccepted(wire::DeadAccepted {}),
            Fact::Resumed {} => Kind::Resumed(wire::Resumed { clocks }),
            Fact::ClocksAdjusted { added } => Kind::ClocksAdjusted(wire::ClocksAdjusted {
                added_ms: added.0,
                clocks,
            }),
            Fact::Finished { result } => Kind::Finished(wire::Finished {
                result: result.map(game::result),
                clocks,
            }),
        }
    }
}
