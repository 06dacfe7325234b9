//! Finding and counting games.

use sqlx::Row;
use sqlx::postgres::PgRow;
use sqlx::types::Json;
use uuid::Uuid;

use super::games::game_columns;
use super::{Db, Labels, Page, Paged, StoredGame, encoding, to_sql_time};
use crate::caller::QuotaHolder;
use crate::error::Result;
use crate::game::{GameId, RealmId, Stage, Timestamp, UserId};

#[derive(Clone, Debug, Default)]
pub struct GameFilter {
    pub stage: Option<Stage>,
    pub my_turn: bool,
    pub created_from: Option<Timestamp>,
    pub created_before: Option<Timestamp>,
    pub labels: Labels,
    /// Labels that must be there, with any value.
    pub label_keys: Vec<String>,
}

/// One page from each of a user's two indexes, merged. `$narrow` picks the pair of indexes.
macro_rules! own_games {
    ($narrow:literal) => {
        concat!(
            "SELECT ",
            game_columns!(),
            " FROM ((SELECT * FROM games WHERE creator_id = $1 AND labels @> $8 AND labels ?& $9",
            own_games!(@rest $narrow),
            ") UNION ALL (SELECT * FROM games WHERE opponent_id = $1 AND $8 = '{}' AND $9 = '{}'",
            own_games!(@rest $narrow),
            ") ORDER BY number DESC LIMIT $3) g ORDER BY number DESC"
        )
    };
    (@rest $narrow:literal) => {
        concat!(
            $narrow,
            " AND number < $2 AND ($4::text IS NULL OR state = $4)
              AND (NOT $5 OR $1 IN (seat_users[to_act[1]], seat_users[to_act[2]]))
              AND ($6::timestamptz IS NULL OR create_time >= $6)
              AND ($7::timestamptz IS NULL OR create_time < $7)
              ORDER BY number DESC LIMIT $3"
        )
    };
}

impl Db {
    pub async fn games_of(
        &mut self,
        user: UserId,
        filter: &GameFilter,
        page: Page,
    ) -> Result<Paged<StoredGame>> {
        let only_unfinished =
            filter.my_turn || filter.stage.is_some_and(|stage| stage != Stage::Finished);
        let sql = if only_unfinished {
            own_games!(" AND finish_time IS NULL")
        } else {
            own_games!("")
        };
        let rows = sqlx::query(sql)
            .bind(user.0)
            .bind(page.before)
            .bind(page.limit())
            .bind(filter.stage.map(encoding::stage_name))
            .bind(filter.my_turn)
            .bind(filter.created_from.map(to_sql_time))
            .bind(filter.created_before.map(to_sql_time))
            .bind(Json(&filter.labels))
            .bind(&filter.label_keys)
            .fetch_all(self.conn())
            .await?;
        self.page_of_games(rows, page).await
    }

    pub async fn lobby(&mut self, realm: RealmId, page: Page) -> Result<Paged<StoredGame>> {
        let query = sqlx::query(concat!(
            "SELECT ",
            game_columns!(),
            " FROM games g WHERE in_lobby AND realm_id = $1 AND number < $2
              ORDER BY number DESC LIMIT $3"
        ));
        let query = query.bind(realm.0).bind(page.before).bind(page.limit());
        let rows = query.fetch_all(self.conn()).await?;
        self.page_of_games(rows, page).await
    }

    /// A user's unfinished games; with `only_due`, those whose deadline has passed.
    pub async fn unfinished_games(&mut self, user: UserId, only_due: bool) -> Result<Vec<GameId>> {
        let query = sqlx::query_scalar(
            "SELECT id FROM games
             WHERE (creator_id = $1 OR opponent_id = $1) AND finish_time IS NULL
               AND (NOT $2 OR deadline_time <= now())",
        );
        let ids: Vec<Uuid> = query
            .bind(user.0)
            .bind(only_due)
            .fetch_all(self.conn())
            .await?;
        Ok(ids.into_iter().map(GameId).collect())
    }

    /// The unfinished games that count against a quota: those created, and those joined.
    pub async fn count_unfinished(&mut self, holder: QuotaHolder) -> Result<u64> {
        let query = sqlx::query_scalar(
            "SELECT (SELECT count(*) FROM users u JOIN games g ON g.creator_id = u.id
                     WHERE u.quota_holder = $1 AND g.finish_time IS NULL)
                  + (SELECT count(*) FROM users u JOIN games g ON g.opponent_id = u.id
                     WHERE u.quota_holder = $1 AND g.finish_time IS NULL AND g.state = 'active')",
        );
        let count: i64 = query.bind(holder.0).fetch_one(self.conn()).await?;
        Ok(count as u64)
    }

    /// The games that count against the quota on stored games: those that the holder can delete.
    pub async fn count_stored(&mut self, holder: QuotaHolder) -> Result<u64> {
        let query = sqlx::query_scalar(
            "SELECT count(*) FROM users u JOIN games g ON g.creator_id = u.id
             WHERE u.quota_holder = $1 AND NOT g.shared",
        );
        let count: i64 = query.bind(holder.0).fetch_one(self.conn()).await?;
        Ok(count as u64)
    }

    /// Makes other transactions that count this holder's games wait until this one ends.
    pub async fn lock_quotas(&mut self, holder: QuotaHolder) -> Result<()> {
        let query = sqlx::query("SELECT pg_advisory_xact_lock(hashtextextended($1::text, 0))");
        query.bind(holder.0).execute(self.conn()).await?;
        Ok(())
    }

    async fn page_of_games(&mut self, rows: Vec<PgRow>, page: Page) -> Result<Paged<StoredGame>> {
        let Paged { items: rows, next } = page.cut(rows, |row| row.get("number"));
        let mut items = Vec::with_capacity(rows.len());
        for row in &rows {
            items.push(self.stored_game(row).await?);
        }
        Ok(Paged { items, next })
    }
}
