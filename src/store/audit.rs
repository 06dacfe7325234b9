//! The log of what administrators have done.

use sqlx::Row;
use sqlx::postgres::PgRow;
use uuid::Uuid;

use super::{Db, Page, Paged, Transaction, from_sql_time};
use crate::error::Result;
use crate::lifecycle::{Timestamp, UserId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AuditAction {
    CreateUser,
    RenameUser,
    DisableUser,
    EnableUser,
    GrantAdmin,
    RevokeAdmin,
    ResetPassword,
    DeleteUser,
    CreateApp,
    RotateAppKey,
    RevokeAppKey,
    RotateSigningKey,
    AbortGame,
}

const NAMES: [(AuditAction, &str); 13] = [
    (AuditAction::CreateUser, "create_user"),
    (AuditAction::RenameUser, "rename_user"),
    (AuditAction::DisableUser, "disable_user"),
    (AuditAction::EnableUser, "enable_user"),
    (AuditAction::GrantAdmin, "grant_admin"),
    (AuditAction::RevokeAdmin, "revoke_admin"),
    (AuditAction::ResetPassword, "reset_password"),
    (AuditAction::DeleteUser, "delete_user"),
    (AuditAction::CreateApp, "create_app"),
    (AuditAction::RotateAppKey, "rotate_app_key"),
    (AuditAction::RevokeAppKey, "revoke_app_key"),
    (AuditAction::RotateSigningKey, "rotate_signing_key"),
    (AuditAction::AbortGame, "abort_game"),
];

pub struct AuditEvent {
    pub time: Timestamp,
    /// `None` for the command line.
    pub actor: Option<UserId>,
    /// `None` for an action of a newer release.
    pub action: Option<AuditAction>,
    pub target: Option<Uuid>,
}

impl Db {
    pub async fn audit_events(&mut self, page: Page) -> Result<Paged<AuditEvent>> {
        let query = sql!("SELECT number, time, actor_id, action, target_id FROM audit_events WHERE number < $1 ORDER BY number DESC LIMIT $2").query();
        let rows = query
            .bind(page.before)
            .bind(page.limit())
            .fetch_all(self.conn())
            .await?;
        let Paged { items, next } = page.cut(rows, |row| row.get("number"));
        Ok(Paged {
            items: items.iter().map(audit_event).collect::<Result<_>>()?,
            next,
        })
    }
}

impl Transaction {
    /// Records the action that this transaction carries out.
    pub async fn audit(
        &mut self,
        actor: Option<UserId>,
        action: AuditAction,
        target: Option<Uuid>,
    ) -> Result<()> {
        let name = NAMES
            .iter()
            .find(|(each, _)| *each == action)
            .map(|(_, name)| name);
        let query =
            sql!("INSERT INTO audit_events (actor_id, action, target_id) VALUES ($1, $2, $3)")
                .query();
        let query = query.bind(actor.map(|user| user.0)).bind(name).bind(target);
        query.execute(self.conn()).await?;
        Ok(())
    }
}

fn audit_event(row: &PgRow) -> Result<AuditEvent> {
    let name: &str = row.try_get("action")?;
    Ok(AuditEvent {
        time: from_sql_time(row.try_get("time")?),
        actor: row.try_get::<Option<Uuid>, _>("actor_id")?.map(UserId),
        action: NAMES
            .iter()
            .find(|(_, each)| *each == name)
            .map(|(action, _)| *action),
        target: row.try_get("target_id")?,
    })
}
