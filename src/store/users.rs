//! Users' rows.

use std::collections::HashMap;

use sqlx::Row;
use sqlx::postgres::PgRow;
use uuid::Uuid;

use super::sql::Sql;
use super::{Db, Page, Paged, PoolRating, Transaction, from_sql_time, violates};
use crate::caller::{Payer, QuotaHolder, Role};
use crate::error::{Error, Reason, Result};
use crate::lifecycle::{RealmId, Timestamp, UserId};

/// Somebody else's name for a user.
#[derive(Clone, Debug)]
pub struct Identity {
    /// An OpenID Connect issuer, or empty for the realm's app.
    pub issuer: String,
    pub external_id: String,
}

/// What a table or a heading shows of a user. The name of a deleted one is empty.
#[derive(Clone, Debug)]
pub struct Named {
    pub id: UserId,
    pub display_name: String,
    pub external_id: Option<String>,
}

#[derive(Clone)]
pub struct User {
    pub id: UserId,
    pub realm: RealmId,
    pub role: Role,
    pub username: Option<String>,
    pub display_name: String,
    pub password_hash: Option<String>,
    pub identity: Option<Identity>,
    pub quota_holder: QuotaHolder,
    pub disabled: bool,
    pub create_time: Timestamp,
    /// By pool. Empty until [`Db::add_ratings`].
    pub ratings: Vec<PoolRating>,
}

impl User {
    /// A user that is not stored yet, and has no way to sign in.
    pub fn new(realm: RealmId, role: Role, display_name: String) -> User {
        let id = Uuid::new_v4();
        User {
            id: UserId(id),
            realm,
            role,
            username: None,
            display_name,
            password_hash: None,
            identity: None,
            quota_holder: QuotaHolder(id),
            disabled: false,
            create_time: Timestamp(0),
            ratings: Vec::new(),
        }
    }
}

/// The columns that [`user`] reads, and the one by which users are paged.
macro_rules! user_columns {
    () => {
        "id, number, realm_id, role, username, display_name, password_hash, issuer, external_id,
         quota_holder, disabled, create_time"
    };
}
pub(super) use user_columns;

impl Db {
    /// Stores a new user. If its identity is somebody's already, gives that user instead.
    pub async fn insert_user(&mut self, new: &User) -> Result<User> {
        let row = sql!(
            "INSERT INTO users (id, realm_id, role, username, display_name, password_hash,
                                issuer, external_id, quota_holder)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
             ON CONFLICT (realm_id, issuer, external_id) DO UPDATE SET issuer = users.issuer
             RETURNING ",
            user_columns!()
        )
        .query()
        .bind(new.id.0)
        .bind(new.realm.0)
        .bind(role_name(new.role))
        .bind(&new.username)
        .bind(&new.display_name)
        .bind(&new.password_hash)
        .bind(new.identity.as_ref().map(|identity| &identity.issuer))
        .bind(new.identity.as_ref().map(|identity| &identity.external_id))
        .bind(new.quota_holder.0)
        .fetch_one(self.conn())
        .await;
        user(&row.map_err(name_the_clash)?)
    }

    /// Writes back a user from [`Transaction::lock_user`].
    pub async fn update_user(&mut self, user: &User) -> Result<()> {
        sql!(
            "UPDATE users SET role = $2, username = $3, display_name = $4, password_hash = $5,
                              quota_holder = $6, disabled = $7
             WHERE id = $1"
        )
        .query()
        .bind(user.id.0)
        .bind(role_name(user.role))
        .bind(&user.username)
        .bind(&user.display_name)
        .bind(&user.password_hash)
        .bind(user.quota_holder.0)
        .bind(user.disabled)
        .execute(self.conn())
        .await
        .map_err(name_the_clash)?;
        Ok(())
    }

    pub async fn user(&mut self, id: UserId) -> Result<User> {
        self.one_user(
            sql!(
                "SELECT ",
                user_columns!(),
                " FROM users WHERE id = $1 AND delete_time IS NULL"
            ),
            id,
        )
        .await
    }

    /// Whether the user is neither banned nor deleted.
    pub async fn is_active(&mut self, id: UserId) -> Result<bool> {
        let statement = sql!(
            "SELECT EXISTS (SELECT FROM users WHERE id = $1 AND NOT disabled AND delete_time IS NULL)"
        );
        Ok(statement
            .query_scalar()
            .bind(id.0)
            .fetch_one(self.conn())
            .await?)
    }

    pub async fn names_of(&mut self, users: &[UserId]) -> Result<HashMap<UserId, Named>> {
        let statement = sql!(
            "SELECT wanted, coalesce(display_name, ''), external_id
             FROM unnest($1::uuid[]) AS wanted LEFT JOIN users ON id = wanted"
        );
        let ids: Vec<Uuid> = users.iter().map(|user| user.0).collect();
        let rows = statement
            .query_as()
            .bind(ids)
            .fetch_all(self.conn())
            .await?;
        let named = |(id, display_name, external_id)| {
            let id = UserId(id);
            (
                id,
                Named {
                    id,
                    display_name,
                    external_id,
                },
            )
        };
        Ok(rows.into_iter().map(named).collect())
    }

    /// The owner of an app's games between two engines. It has the realm's id, and so the
    /// app's quotas, and counts as deleted, so that nobody finds it or signs in as it.
    pub async fn ensure_stand_in(&mut self, realm: RealmId) -> Result<UserId> {
        let statement = sql!(
            "INSERT INTO users (id, realm_id, role, display_name, quota_holder, delete_time)
             VALUES ($1, $1, 'user', '', $1, now()) ON CONFLICT DO NOTHING"
        );
        statement.query().bind(realm.0).execute(self.conn()).await?;
        Ok(UserId(realm.0))
    }

    pub async fn payer(&mut self, user: UserId) -> Result<Payer> {
        let query = sql!("SELECT quota_holder FROM users WHERE id = $1").query_scalar();
        let holder: Option<Uuid> = query.bind(user.0).fetch_optional(self.conn()).await?;
        Ok(Payer::user(user, QuotaHolder(holder.unwrap_or(user.0))))
    }

    pub async fn user_named(&mut self, realm: RealmId, username: &str) -> Result<Option<User>> {
        let query = sql!(
            "SELECT ",
            user_columns!(),
            r#" FROM users WHERE realm_id = $1 AND lower(username COLLATE "C") = $2"#
        )
        .query();
        let query = query.bind(realm.0).bind(username.to_ascii_lowercase());
        query
            .fetch_optional(self.conn())
            .await?
            .as_ref()
            .map(user)
            .transpose()
    }

    /// The user whom a realm's app knows by this id.
    pub async fn app_user(&mut self, realm: RealmId, external_id: &str) -> Result<Option<User>> {
        let statement = sql!(
            "SELECT ",
            user_columns!(),
            " FROM users WHERE realm_id = $1 AND issuer = '' AND external_id = $2"
        );
        let query = statement.query().bind(realm.0).bind(external_id);
        let row = query.fetch_optional(self.conn()).await?;
        row.as_ref().map(user).transpose()
    }

    pub async fn rename_user(&mut self, id: UserId, display_name: &str) -> Result<()> {
        let statement =
            sql!("UPDATE users SET display_name = $2 WHERE id = $1 AND delete_time IS NULL");
        let query = statement.query().bind(id.0).bind(display_name);
        query.execute(self.conn()).await?;
        Ok(())
    }

    /// The users of one realm or of all, whose username or display name contains `text`.
    pub async fn users(
        &mut self,
        realm: Option<RealmId>,
        text: &str,
        page: Page,
    ) -> Result<Paged<User>> {
        macro_rules! users_where {
            ($scope:literal) => {
                sql!(
                    "SELECT ",
                    user_columns!(),
                    " FROM users WHERE ",
                    $scope,
                    " AND number < $2 AND delete_time IS NULL
                      AND strpos(lower(concat(username, ' ', display_name)), lower($4)) > 0
                      ORDER BY number DESC LIMIT $3"
                )
            };
        }
        let sql = match realm {
            Some(_) => users_where!("realm_id = $1"),
            None => users_where!("$1::uuid IS NULL"),
        };
        let query = sql.query().bind(realm.map(|realm| realm.0));
        let query = query.bind(page.before).bind(page.limit()).bind(text);
        let Paged { items, next } =
            page.cut(query.fetch_all(self.conn()).await?, |row| row.get("number"));
        let mut items = items.iter().map(user).collect::<Result<Vec<_>>>()?;
        self.add_ratings(&mut items).await?;
        Ok(Paged { items, next })
    }

    pub async fn add_ratings(&mut self, users: &mut [User]) -> Result<()> {
        let ids: Vec<UserId> = users.iter().map(|user| user.id).collect();
        for (id, rating) in self.ratings_of(&ids).await? {
            if let Some(user) = users.iter_mut().find(|user| user.id == id) {
                user.ratings.push(rating);
            }
        }
        Ok(())
    }

    /// Guests who can never sign in again, since their last session has expired or was ended.
    pub async fn lapsed_guests(&mut self, most: u32) -> Result<Vec<UserId>> {
        let query = sql!(
            "SELECT id FROM users u WHERE role = 'guest' AND delete_time IS NULL
             AND NOT EXISTS (SELECT FROM sessions WHERE user_id = u.id AND expire_time > now())
             LIMIT $1"
        )
        .query_scalar();
        let ids: Vec<Uuid> = query.bind(i64::from(most)).fetch_all(self.conn()).await?;
        Ok(ids.into_iter().map(UserId).collect())
    }

    async fn one_user(&mut self, sql: Sql, id: UserId) -> Result<User> {
        let row = sql.query().bind(id.0).fetch_optional(self.conn()).await?;
        user(&row.ok_or_else(|| Error::not_found("user"))?)
    }
}

impl Transaction {
    /// A user, held until the transaction ends.
    pub async fn lock_user(&mut self, id: UserId) -> Result<User> {
        let sql = sql!(
            "SELECT ",
            user_columns!(),
            " FROM users WHERE id = $1 AND delete_time IS NULL FOR NO KEY UPDATE"
        );
        self.one_user(sql, id).await
    }

    /// Whether an administrator who can sign in would be left without `user`. Callers take turns
    /// until their transactions end, so that two cannot each count on the other.
    pub async fn has_other_admin(&mut self, user: UserId) -> Result<bool> {
        let lock =
            sql!("SELECT pg_advisory_xact_lock(hashtextextended('tengen admins', 0))").query();
        lock.execute(self.conn()).await?;
        let query = sql!("SELECT EXISTS (SELECT FROM users
                            WHERE role = 'admin' AND NOT disabled AND delete_time IS NULL AND id <> $1)").query_scalar();
        Ok(query.bind(user.0).fetch_one(self.conn()).await?)
    }

    /// A user who is neither disabled nor deleted, which then holds until the transaction ends.
    pub async fn hold_active(&mut self, id: UserId) -> Result<Option<User>> {
        let statement = sql!(
            "SELECT ",
            user_columns!(),
            " FROM users WHERE id = $1 AND NOT disabled AND delete_time IS NULL FOR SHARE"
        );
        let row = statement.query().bind(id.0).fetch_optional(self.conn());
        row.await?.as_ref().map(user).transpose()
    }

    /// The same for many users. Gives the display names of those who are active.
    pub async fn hold_all_active(&mut self, users: &[UserId]) -> Result<HashMap<UserId, String>> {
        let statement = sql!(
            "SELECT id, display_name FROM users WHERE id = ANY ($1) AND NOT disabled AND delete_time IS NULL FOR SHARE"
        );
        let ids: Vec<Uuid> = users.iter().map(|user| user.0).collect();
        let rows = statement
            .query_as()
            .bind(ids)
            .fetch_all(self.conn())
            .await?;
        let named = |(id, name)| (UserId(id), name);
        Ok(rows.into_iter().map(named).collect())
    }
}

pub(super) fn user(row: &PgRow) -> Result<User> {
    let issuer: Option<String> = row.try_get("issuer")?;
    let identity = issuer.zip(row.try_get("external_id")?);
    Ok(User {
        id: UserId(row.try_get("id")?),
        realm: RealmId(row.try_get("realm_id")?),
        role: match row.try_get("role")? {
            "admin" => Role::Admin,
            "user" => Role::User,
            _ => Role::Guest,
        },
        username: row.try_get("username")?,
        display_name: row.try_get("display_name")?,
        password_hash: row.try_get("password_hash")?,
        identity: identity.map(|(issuer, external_id)| Identity {
            issuer,
            external_id,
        }),
        quota_holder: QuotaHolder(row.try_get("quota_holder")?),
        disabled: row.try_get("disabled")?,
        create_time: from_sql_time(row.try_get("create_time")?),
        ratings: Vec::new(),
    })
}

fn role_name(role: Role) -> &'static str {
    match role {
        Role::Guest => "guest",
        Role::User => "user",
        Role::Admin => "admin",
    }
}

fn name_the_clash(error: sqlx::Error) -> Error {
    if violates(&error, "users_by_username") {
        return Error::new(
            Reason::UsernameTaken,
            "that username is taken, in some letter case: choose another",
        );
    }
    error.into()
}
