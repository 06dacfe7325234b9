//! Users, sessions, apps and the audit log.

use super::{rounded, time};
use crate::accounts::Session;
use crate::api::{paging, pb};
use crate::caller::Role;
use crate::lifecycle::{RealmId, UserId};
use crate::store::{
    App, AuditAction, AuditEvent, LeaderboardEntry, Paged, PoolRating, RecordKind, RecordLine, User,
};

pub fn session(session: Session) -> pb::Session {
    pb::Session {
        access_token: session.access_token,
        refresh_token: session.refresh_token,
        expires_in_ms: session.expires_in.0,
        user: Some(user(session.user)),
    }
}

pub fn user(user: User) -> pb::User {
    let role = match user.role {
        Role::Guest => pb::user::Role::Guest,
        Role::User => pb::user::Role::User,
        Role::Admin => pb::user::Role::Admin,
    };
    let app = Some(user.realm).filter(|&realm| realm != RealmId::DEFAULT);
    pb::User {
        id: user.id.to_string(),
        username: user.username.unwrap_or_default(),
        display_name: user.display_name,
        role: role.into(),
        ratings: user.ratings.into_iter().map(rating).collect(),
        disabled: user.disabled,
        create_time: Some(time(user.create_time)),
        external_id: user
            .identity
            .map(|identity| identity.external_id)
            .unwrap_or_default(),
        app_id: app.map(|realm| realm.to_string()).unwrap_or_default(),
    }
}

pub fn users(users: Paged<User>) -> pb::ListUsersResponse {
    pb::ListUsersResponse {
        users: users.items.into_iter().map(user).collect(),
        next_page_token: paging::token(users.next),
    }
}

pub fn player(id: UserId, display_name: String, external_id: Option<String>) -> pb::Player {
    pb::Player {
        id: id.to_string(),
        display_name,
        external_id,
    }
}

pub fn leaderboard_entry(
    entry: LeaderboardEntry,
    is_for_app: bool,
) -> pb::list_leaderboard_response::Entry {
    let external_id = entry.external_id.filter(|_| is_for_app);
    pb::list_leaderboard_response::Entry {
        rank: entry.rank.place,
        user: Some(player(entry.user, entry.display_name, external_id)),
        rating: Some(rating(entry.rating)),
    }
}

pub fn record(lines: Vec<RecordLine>) -> pb::UserRecord {
    use pb::user_record::{Kind, Line};
    let line = |RecordLine {
                    pool,
                    kind,
                    results,
                }| Line {
        pool,
        kind: match kind {
            RecordKind::Rated => Kind::Rated,
            RecordKind::Unrated => Kind::Unrated,
            RecordKind::Engine => Kind::Engine,
        }
        .into(),
        wins: results.wins,
        losses: results.losses,
        draws: results.draws,
    };
    let lines: Vec<Line> = lines.into_iter().map(line).collect();
    pb::UserRecord {
        wins: lines.iter().map(|line| line.wins).sum(),
        losses: lines.iter().map(|line| line.losses).sum(),
        draws: lines.iter().map(|line| line.draws).sum(),
        lines,
    }
}

pub fn app(app: App) -> pb::App {
    pb::App {
        id: app.realm.to_string(),
        name: app.name,
        revoked: !app.has_key,
        create_time: Some(time(app.create_time)),
    }
}

pub fn audit_event(event: AuditEvent) -> pb::AuditEvent {
    use pb::audit_event::Action;
    let action = event
        .action
        .map_or(Action::Unspecified, |action| match action {
            AuditAction::CreateUser => Action::CreateUser,
            AuditAction::RenameUser => Action::RenameUser,
            AuditAction::DisableUser => Action::DisableUser,
            AuditAction::EnableUser => Action::EnableUser,
            AuditAction::GrantAdmin => Action::GrantAdmin,
            AuditAction::RevokeAdmin => Action::RevokeAdmin,
            AuditAction::ResetPassword => Action::ResetPassword,
            AuditAction::DeleteUser => Action::DeleteUser,
            AuditAction::CreateApp => Action::CreateApp,
            AuditAction::RotateAppKey => Action::RotateAppKey,
            AuditAction::RevokeAppKey => Action::RevokeAppKey,
            AuditAction::RotateSigningKey => Action::RotateSigningKey,
            AuditAction::AbortGame => Action::AbortGame,
        });
    pb::AuditEvent {
        time: Some(time(event.time)),
        actor_id: event.actor.map(|user| user.to_string()).unwrap_or_default(),
        action: action.into(),
        target_id: event.target.map(|id| id.to_string()).unwrap_or_default(),
    }
}

fn rating(
    PoolRating {
        pool,
        rating,
        results,
    }: PoolRating,
) -> pb::Rating {
    pb::Rating {
        pool,
        rating: rounded(rating.rating),
        deviation: rounded(rating.deviation),
        games: rating.games,
        provisional: rating.is_provisional(),
        wins: results.wins,
        losses: results.losses,
        draws: results.draws,
    }
}
