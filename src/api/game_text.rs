//! A game for somebody at a terminal: its diagram, the engine's reply, and whose turn it is.

use super::pb::event::{Kind, offer_closed::Outcome};
use super::pb::game::State;
use super::pb::game_result::Reason;
use super::pb::seat::Holder;
use super::pb::{self, r#move::Action};
use super::{export, pb::position::Game as Position};
use crate::store::StoredGame;

/// `events` are those of the call. All but the diagram comes from `shown`, so that the text tells
/// nobody more than the JSON would.
pub fn game(stored: &StoredGame, shown: &pb::Game, events: &[pb::Event]) -> String {
    let (position, ply) = (stored.game.position(), stored.game.history().ply());
    // Tiles that are not dealt yet have no diagram.
    let diagram = export::diagram(stored, position, ply).ok();
    let diagram = diagram.map(|diagram| diagram.text() + "\n");

    let mut lines = Vec::from_iter(engines_reply(shown, events));
    lines.extend(shown.offers.iter().map(|each| offer(shown, each)));
    lines.extend(clocks(shown));
    lines.push(match shown.state() {
        State::Finished => result(shown),
        State::Waiting => awaited(shown),
        State::Active | State::Unspecified => turn(shown),
    });
    let (id, diagram) = (&shown.id, diagram.unwrap_or_default());
    format!("Game {id}\n{diagram}{}\n", lines.join("\n"))
}

fn seat(game: &pb::Game, number: u32) -> Option<&pb::Seat> {
    game.seats.iter().find(|seat| seat.number == number)
}

fn is_engine(game: &pb::Game, number: u32) -> bool {
    seat(game, number).is_some_and(|seat| matches!(seat.holder, Some(Holder::Engine(_))))
}

fn color_name(color: pb::Color) -> Option<&'static str> {
    match color {
        pb::Color::Black => Some("Black"),
        pb::Color::White => Some("White"),
        pb::Color::Unspecified => None,
    }
}

/// Such as `Black (Ada)`, or `Seat 1 (the engine)`.
fn label(game: &pb::Game, number: u32) -> String {
    let seat = seat(game, number);
    let color = seat.and_then(|seat| color_name(seat.color()));
    let side = color.map_or_else(|| format!("Seat {number}"), str::to_owned);
    let name = match seat.and_then(|seat| seat.holder.as_ref()) {
        Some(Holder::User(player)) => &player.display_name,
        Some(Holder::RecordName(name)) => name,
        Some(Holder::Engine(_)) => "the engine",
        None => "",
    };
    match name {
        "" => side,
        name => format!("{side} ({name})"),
    }
}

fn engines_reply(game: &pb::Game, events: &[pb::Event]) -> Option<String> {
    let own = events.iter().filter(|event| is_engine(game, event.seat));
    let deeds: Vec<String> = own.filter_map(|event| deed(event.kind.as_ref()?)).collect();
    (!deeds.is_empty()).then(|| format!("The engine {}.", deeds.join(", then ")))
}

fn deed(event: &Kind) -> Option<String> {
    Some(match event {
        Kind::Moved(moved) if moved.point == "pass" => "passed".to_owned(),
        Kind::Moved(moved) => format!("played {}", moved.point),
        Kind::OpeningChosen(chosen) => match chosen.choice.as_ref()?.action.as_ref()? {
            &Action::ChooseColor(color) => format!("took {}", color_name(color.try_into().ok()?)?),
            Action::AddStones(_) => "chose to add two stones".to_owned(),
            Action::DeclareOffers(count) => format!("declared {count} fifth moves"),
            Action::OfferFifths(fifths) => format!("offered {}", fifths.points.join(" ")),
            // A fifth move that is kept is played, in an event of its own.
            _ => return None,
        },
        Kind::OfferClosed(closed) => match closed.outcome() {
            Outcome::Accepted => "accepted the offer".to_owned(),
            Outcome::Declined => "declined the offer".to_owned(),
            _ => return None,
        },
        Kind::DeadAccepted(_) => "accepted the dead stones".to_owned(),
        Kind::Resumed(_) => "resumed play".to_owned(),
        _ => return None,
    })
}

fn offer(game: &pb::Game, offer: &pb::Offer) -> String {
    let wish = match offer.kind() {
        pb::offer::Kind::Undo => "asks to undo",
        pb::offer::Kind::Draw | pb::offer::Kind::Unspecified => "offers a draw",
    };
    let who = label(game, offer.seat);
    format!("{who} {wish}, in offer {}.", offer.id)
}

fn clocks(game: &pb::Game) -> Option<String> {
    let reading = |seat: &pb::Seat| {
        let clock = seat.clock?;
        let (who, seconds) = (label(game, seat.number), clock.remaining_ms.div_ceil(1000));
        let time = match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
            (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
            (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
        };
        Some(match clock.periods {
            0 => format!("{who} {time}"),
            periods => format!("{who} {time}, periods left: {periods}"),
        })
    };
    let readings: Vec<String> = game.seats.iter().filter_map(reading).collect();
    (!readings.is_empty()).then(|| format!("Clocks: {}.", readings.join("; ")))
}

fn awaited(game: &pb::Game) -> String {
    let may_join = |seat: &&pb::Seat| seat.actions().any(|each| each == pb::seat::Action::Join);
    let challenged = game
        .seats
        .iter()
        .filter(may_join)
        .find(|seat| seat.holder.is_some());
    match (game.start_time, challenged, &*game.invite_code) {
        (Some(time), ..) => format!("It starts at {time}."),
        (_, Some(seat), _) => format!("{} to join or decline.", label(game, seat.number)),
        (.., "") => "Waiting for somebody to join.".to_owned(),
        (.., code) => format!("Waiting for somebody to join, with the invite code {code}."),
    }
}

fn turn(game: &pb::Game) -> String {
    let labels: Vec<String> = game.to_act.iter().map(|&each| label(game, each)).collect();
    let who = labels.join(" and ");
    let is_owed = game.to_act.iter().all(|&each| is_engine(game, each));
    match game.position.as_ref().and_then(|each| each.game.as_ref()) {
        _ if is_owed => "The engine is thinking: read the game again for its reply.".to_owned(),
        Some(Position::Gomoku(gomoku)) if let Some(step) = &gomoku.opening_step => {
            let fifths = match &step.offered_fifths[..] {
                [] => String::new(),
                fifths => format!(" On offer: {}.", fifths.join(" ")),
            };
            let seat = game.to_act.first().unwrap_or(&0);
            format!(
                "{}{fifths}\n{who} to move, in seat {seat}.",
                step.instruction
            )
        }
        Some(Position::Go(go)) if let Some(phase) = &go.scoring_phase => {
            let dead = match &phase.dead[..] {
                [] => "none".to_owned(),
                dead => dead.join(" "),
            };
            let count = phase.score.as_ref().map(|score| {
                let (black, white) = (score.black_score, score.white_score);
                format!(" Points: Black {black}, White {white}.")
            });
            let count = count.unwrap_or_default();
            format!("Dead stones: {dead}.{count}\n{who} to accept that, propose others or resume.")
        }
        _ => format!("{who} to move."),
    }
}

fn result(game: &pb::Game) -> String {
    let Some(result) = game.result else {
        return "The game is over.".to_owned();
    };
    let how = match result.reason() {
        Reason::Aborted => return "The game was called off.".to_owned(),
        Reason::Declined => return "The challenge was declined.".to_owned(),
        Reason::Expired => return "Nobody joined in time.".to_owned(),
        _ if let Some(margin @ 0.1..) = result.margin => &format!(" by {margin}"),
        Reason::Unspecified => "",
        Reason::Five => " with five in a row",
        Reason::Foul => " by a foul",
        Reason::BoardFull => " on a full board",
        Reason::Passes => " after two passes",
        Reason::Agreement => " by agreement",
        Reason::Resignation => " by resignation",
        Reason::Timeout => " on time",
        Reason::Score => " on the count",
        Reason::Cleared => " by clearing the board",
        Reason::MoveLimit => " at the limit on moves",
        Reason::Abandoned => " by abandonment",
    };
    match (result.winner_seat, game.seats.len()) {
        (0, 1) => format!("The game is lost{how}."),
        (0, _) => format!("The game is drawn{how}."),
        (winner, _) => format!("{} wins{how}.", label(game, winner)),
    }
}
