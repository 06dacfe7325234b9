//! What only an app sees: its view of a game, its events, its standings and its webhooks.

use super::game::{state, user_ids};
use super::{game, id_text, player, result, seats, time};
use crate::api::pb;
use crate::store::{
    AppEvent, AppSummary, AppView, Cursor, Delivery, DeliveryState, Standing, StoredGame, Subject,
    TournamentSummary, Webhook,
};
use crate::webhooks::reveal;

/// A game as its creator sees it. [`with_app_view`] adds the rest.
pub fn game_for_app(stored: &StoredGame) -> pb::Game {
    game(stored, Some(stored.game.terms().creator))
}

pub fn with_app_view(mut game: pb::Game, view: Option<AppView>) -> pb::Game {
    if let Some(view) = view {
        game.labels = view.labels;
        for (seat, external_id) in game.seats.iter_mut().zip(view.external_ids) {
            if let Some(pb::seat::Holder::User(player)) = &mut seat.holder {
                player.external_id = external_id;
            }
        }
    }
    game
}

pub fn app_summary(summary: AppSummary, cursor: Option<Cursor>) -> pb::GameSummary {
    let external_ids = summary.view.external_ids.into_iter();
    pb::GameSummary {
        id: summary.id.to_string(),
        state: state(summary.stage),
        seq: summary.seq,
        to_act: seats(summary.to_act),
        seat_user_ids: user_ids(summary.seat_users),
        deleted: summary.deleted,
        tournament_id: id_text(summary.view.tournament.map(|each| each.id)),
        round: summary.view.tournament.map_or(0, |each| each.round),
        labels: summary.view.labels,
        result: summary.result.map(result),
        seat_external_ids: external_ids.map(Option::unwrap_or_default).collect(),
        cursor: cursor.map(|cursor| cursor.to_string()),
    }
}

pub fn app_event(event: AppEvent) -> pb::AppEvent {
    let mut shown = pb::AppEvent {
        id: event.id.to_string(),
        r#type: event.kind,
        time: Some(time(event.time)),
        ..pb::AppEvent::default()
    };
    match event.subject {
        Subject::Game(game) => shown.game = Some(app_summary(game, None)),
        Subject::Tournament(tournament) => shown.tournament = Some(tournament_summary(tournament)),
    }
    shown
}

fn tournament_summary(summary: TournamentSummary) -> pb::TournamentSummary {
    pb::TournamentSummary {
        id: summary.id.to_string(),
        state: state(summary.stage),
        round: summary.round,
        seq: summary.seq,
        cancelled: summary.is_cancelled,
        labels: summary.labels,
    }
}

pub fn standing(line: Standing) -> pb::Standing {
    let results = line.results;
    pb::Standing {
        user: Some(player(line.user, line.display_name, line.external_id)),
        wins: results.wins,
        losses: results.losses,
        draws: results.draws,
        points: f64::from(results.wins) + f64::from(results.draws) / 2.0,
        rank: line.rank,
    }
}

pub fn webhook(webhook: Webhook) -> pb::Webhook {
    pb::Webhook {
        id: webhook.id.to_string(),
        url: webhook.url,
        types: webhook.types,
        secret: None,
        disabled: webhook.disabled,
        create_time: Some(time(webhook.create_time)),
    }
}

pub fn webhook_with_secret(stored: Webhook) -> pb::Webhook {
    pb::Webhook {
        secret: Some(reveal(&stored.secret)),
        ..webhook(stored)
    }
}

pub fn delivery(delivery: Delivery) -> pb::Delivery {
    use pb::delivery::State;
    let state = match delivery.state {
        DeliveryState::Pending => State::Pending,
        DeliveryState::Delivered => State::Delivered,
        DeliveryState::Failed => State::Failed,
    };
    pb::Delivery {
        event_id: delivery.event.to_string(),
        event_type: delivery.kind,
        state: state.into(),
        attempts: delivery.attempts,
        last_attempt_time: delivery.attempt_time.map(time),
        http_status: delivery.last.status.unwrap_or(0).into(),
        error: delivery.last.error.unwrap_or_default(),
        next_attempt_time: delivery.due_time.map(time),
    }
}
