//! A game as one viewer sees it.

use tengen_rules::Seat;

use super::moves::point_names;
use super::{EventWriter, color, id_text, player, position_in, rounded, rules, seat, seats, time};
use crate::api::{paging, pb};
use crate::games::{ReplyState, Update};
use crate::lifecycle::{
    BUILT_IN_ENGINE, Clock, Ending, EnginePlayer, GameResult, Offer, OfferKind, Player, Right,
    Stage, TimeControl, Timestamp, UndoRule, UserId,
};
use crate::store::{Paged, StoredGame, Summary};

pub fn game(stored: &StoredGame, viewer: Option<UserId>) -> pb::Game {
    let game = &stored.game;
    let (terms, start) = (game.terms(), game.history().start());
    let is_creator = Some(terms.creator) == viewer;
    let undo = match terms.undo {
        UndoRule::Any => pb::game::Undo::Any,
        UndoRule::LastMove => pb::game::Undo::LastMove,
        UndoRule::Off => pb::game::Undo::Off,
    };
    let visibility = if terms.public {
        pb::game::Visibility::Public
    } else {
        pb::game::Visibility::Private
    };
    pb::Game {
        id: stored.id.to_string(),
        state: state(game.stage()),
        rules: Some(rules::rules(&start.rules, terms.time_control)),
        seats: game
            .history()
            .seats()
            .iter()
            .map(|&each| game_seat(stored, each))
            .collect(),
        to_act: seats(game.to_act()),
        seq: game.seq(),
        position_version: game.version(),
        offers: game.offers().iter().map(offer).collect(),
        position: Some(position_in(game, game.position())),
        result: game.result().map(result),
        time_control: rules::time_control(&start.rules, terms.time_control),
        undo: undo.into(),
        rated: terms.rated,
        visibility: visibility.into(),
        labels: if is_creator {
            stored.labels.clone()
        } else {
            Default::default()
        },
        invite_code: stored
            .invite_code
            .clone()
            .filter(|_| is_creator)
            .unwrap_or_default(),
        setup: start.has_setup().then(|| pb::Setup {
            black: point_names(&start.setup.black, &start.rules),
            white: point_names(&start.setup.white, &start.rules),
            to_move: color(start.setup.to_move),
        }),
        create_time: Some(time(game.create_time())),
        update_time: Some(time(game.update_time())),
        server_time: Some(time(stored.now)),
        deadline_time: game
            .deadline()
            .filter(|_| game.awaited_start().is_none())
            .map(time),
        start_time: terms.arrangement.start_time.map(time),
        tournament_id: id_text(terms.arrangement.tournament.map(|each| each.id)),
        round: terms.arrangement.tournament.map_or(0, |each| each.round),
        rematch_of: id_text(terms.arrangement.rematch_of),
        next_game_id: id_text(stored.next),
        imported: game.is_imported(),
        record_date: terms.record_date.clone().unwrap_or_default(),
    }
}

pub fn invitation(stored: &StoredGame, is_open: bool) -> pb::Invitation {
    let inviter = stored.game.terms().creator;
    let is_inviters = |&seat: &Seat| stored.game.players()[seat].user() == Some(inviter);
    let offered = Seat::BOTH.into_iter().find(|seat| !is_inviters(seat));
    let game = game(stored, None);
    pb::Invitation {
        game_id: game.id,
        open: is_open,
        inviter: Some(player(inviter, stored.names.creator.clone(), None)),
        rules: game.rules,
        time_control: game.time_control,
        rated: game.rated,
        undo: game.undo,
        seat: seat(offered),
        color: color(offered.and_then(|seat| stored.game.position().color_of(seat))),
        expire_time: game.deadline_time.filter(|_| is_open),
    }
}

pub fn games(games: Paged<pb::Game>) -> pb::ListGamesResponse {
    pb::ListGamesResponse {
        games: games.items,
        next_page_token: paging::token(games.next),
    }
}

pub fn update(update: &Update, viewer: UserId) -> pb::GameUpdate {
    let writer = EventWriter::of(&update.stored.game);
    let reply_state = match update.reply {
        ReplyState::None => pb::game_update::ReplyState::None,
        ReplyState::Played => pb::game_update::ReplyState::Played,
        ReplyState::Pending => pb::game_update::ReplyState::Pending,
    };
    pb::GameUpdate {
        game: Some(game(&update.stored, Some(viewer))),
        events: update
            .events
            .iter()
            .map(|event| writer.event(event))
            .collect(),
        reply_state: reply_state.into(),
    }
}

pub fn summary(summary: Summary) -> pb::GameSummary {
    pb::GameSummary {
        id: summary.game.to_string(),
        state: state(summary.stage),
        seq: summary.seq,
        deleted: summary.deleted,
        to_act: seats(summary.to_act),
        seat_user_ids: user_ids(summary.seat_users),
        result: summary.result.map(result),
        ..pb::GameSummary::default()
    }
}

pub(super) fn user_ids(seats: Vec<Option<UserId>>) -> Vec<String> {
    seats.into_iter().map(id_text).collect()
}

pub fn result(result: GameResult) -> pb::GameResult {
    use pb::game_result::Reason;
    let reason = match result.ending {
        Ending::Five => Reason::Five,
        Ending::Foul => Reason::Foul,
        Ending::BoardFull => Reason::BoardFull,
        Ending::Passes => Reason::Passes,
        Ending::Agreement => Reason::Agreement,
        Ending::Resignation => Reason::Resignation,
        Ending::Timeout => Reason::Timeout,
        Ending::Score => Reason::Score,
        Ending::Cleared => Reason::Cleared,
        Ending::MoveLimit => Reason::MoveLimit,
        Ending::Abandoned => Reason::Abandoned,
        Ending::Aborted => Reason::Aborted,
        Ending::Declined => Reason::Declined,
        Ending::Expired => Reason::Expired,
        Ending::Unstated => Reason::Unspecified,
    };
    pb::GameResult {
        winner_seat: seat(result.winner),
        winner_color: color(result.winner_color),
        reason: reason.into(),
        margin: result.margin,
    }
}

pub(super) fn offer(offer: &Offer) -> pb::Offer {
    let kind = match offer.kind {
        OfferKind::Draw => pb::offer::Kind::Draw,
        OfferKind::Undo => pb::offer::Kind::Undo,
    };
    pb::Offer {
        id: offer.id.to_string(),
        kind: kind.into(),
        seat: seat(offer.seat),
    }
}

pub(super) fn clock(control: TimeControl, clock: Clock, now: Timestamp) -> pb::Clock {
    let reading = control.read(clock, now);
    pb::Clock {
        remaining_ms: reading.remaining.0,
        periods: reading.periods,
        deadline_time: clock.deadline.map(time),
        in_byoyomi: reading.in_byoyomi,
    }
}

pub(super) fn state(stage: Stage) -> i32 {
    match stage {
        Stage::Waiting => pb::game::State::Waiting,
        Stage::Active => pb::game::State::Active,
        Stage::Finished => pb::game::State::Finished,
    }
    .into()
}

pub(super) fn engine(player: EnginePlayer, outside_name: Option<&str>) -> pb::Engine {
    pb::Engine {
        level: Some(player.level.into()),
        think_ms: Some(player.think.0),
        name: outside_name.unwrap_or(BUILT_IN_ENGINE).to_owned(),
        adaptive: false,
    }
}

fn game_seat(stored: &StoredGame, which: Seat) -> pb::Seat {
    use pb::seat::Holder;
    let game = &stored.game;
    let holder = match &game.players()[which] {
        Player::Person(user) | Player::Challenged(user) => Some(Holder::User(player(
            *user,
            stored.name_of(*user).to_owned(),
            None,
        ))),
        &Player::Engine(player) => Some(Holder::Engine(pb::Engine {
            adaptive: game.terms().arrangement.is_adaptive,
            ..engine(player, game.terms().outside_engines[which].as_deref())
        })),
        Player::Named(name) => Some(Holder::RecordName(name.clone().unwrap_or_default())),
        Player::Open => None,
    };
    let timed = game.terms().time_control.zip(game.clocks());
    pb::Seat {
        number: seat(which),
        holder,
        color: color(game.position().color_of(which)),
        clock: timed.map(|(control, clocks)| clock(control, clocks[which], stored.now)),
        actions: game
            .rights(which)
            .into_iter()
            .map(|right| action(right).into())
            .collect(),
        rating: stored.ratings.before[which].map(rounded),
        rating_change: stored
            .ratings
            .changes
            .map(|changes| rounded(changes[which])),
    }
}

fn action(right: Right) -> pb::seat::Action {
    use pb::seat::Action;
    match right {
        Right::Point => Action::Point,
        Right::Pass => Action::Pass,
        Right::Pair => Action::Pair,
        Right::Shuffle => Action::Shuffle,
        Right::ChooseColor => Action::ChooseColor,
        Right::AddStones => Action::AddStones,
        Right::DeclareOffers => Action::DeclareOffers,
        Right::OfferFifths => Action::OfferFifths,
        Right::KeepFifth => Action::KeepFifth,
        Right::ProposeDead => Action::ProposeDead,
        Right::AcceptDead => Action::AcceptDead,
        Right::Resume => Action::Resume,
        Right::Undo => Action::Undo,
        Right::Resign => Action::Resign,
        Right::Abort => Action::Abort,
        Right::ClaimFoul => Action::ClaimFoul,
        Right::OfferDraw => Action::OfferDraw,
        Right::OfferUndo => Action::OfferUndo,
        Right::AnswerOffer => Action::AnswerOffer,
        Right::WithdrawOffer => Action::WithdrawOffer,
        Right::Hint => Action::Hint,
        Right::Join => Action::Join,
        Right::Decline => Action::Decline,
    }
}
