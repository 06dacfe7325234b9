//! Finding games.

use sqlx::Row;
use sqlx::postgres::PgRow;
use sqlx::types::Json;
use uuid::Uuid;

use super::encoding::SNAPSHOT_VERSION;
use super::games::{game_columns, join_snapshot, row_columns, stored_game};
use super::{Base, Db, Labels, Page, Paged, StoredGame, encoding, to_sql_time};
use crate::error::Result;
use crate::lifecycle::{GameId, RealmId, Stage, Timestamp, UserId};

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

/// A game of a list, not yet decoded: a page of long games takes too long for an async thread.
pub struct GameRow(PgRow);

impl GameRow {
    pub fn id(&self) -> Result<GameId> {
        Ok(GameId(self.0.try_get("id")?))
    }

    /// `None` if the game must be read by itself, and folded from its events.
    pub fn decode(&self) -> Result<Option<StoredGame>> {
        stored_game(&self.0, &Base::Snapshot)
    }
}

/// One page from each of a user's two indexes, merged. `$narrow` picks the pair of indexes.
macro_rules! own_games {
    ($narrow:literal) => {
        sql!(
            "SELECT ",
            game_columns!("64"),
            " FROM ((SELECT ",
            row_columns!(),
            " FROM games WHERE creator_id = $1 AND labels @> $8 AND labels ?& $9",
            own_games!(@rest $narrow),
            ") UNION ALL (SELECT ",
            row_columns!(),
            " FROM games WHERE opponent_id = $1 AND $8 = '{}' AND $9 = '{}'",
            own_games!(@rest $narrow),
            ") ORDER BY number DESC LIMIT $3) g",
            join_snapshot!("NULL::integer", "$10"),
            "ORDER BY number DESC"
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
    ) -> Result<Paged<GameRow>> {
        let only_unfinished =
            filter.my_turn || filter.stage.is_some_and(|stage| stage != Stage::Finished);
        let statement = if only_unfinished {
            own_games!(" AND finish_time IS NULL")
        } else {
            own_games!("")
        };
        let rows = statement
            .query()
            .bind(user.0)
            .bind(page.before)
            .bind(page.limit())
            .bind(filter.stage.map(encoding::stage_name))
            .bind(filter.my_turn)
            .bind(filter.created_from.map(to_sql_time))
            .bind(filter.created_before.map(to_sql_time))
            .bind(Json(&filter.labels))
            .bind(&filter.label_keys)
            .bind(SNAPSHOT_VERSION)
            .fetch_all(self.conn())
            .await?;
        Ok(page_of_games(rows, page))
    }

    pub async fn lobby(&mut self, realm: RealmId, page: Page) -> Result<Paged<GameRow>> {
        let statement = sql!(
            "SELECT ",
            game_columns!("64"),
            " FROM games g",
            join_snapshot!("NULL::integer", "$4"),
            "WHERE in_lobby AND realm_id = $1 AND number < $2
                AND (SELECT NOT disabled AND delete_time IS NULL FROM users WHERE id = g.creator_id)
              ORDER BY number DESC LIMIT $3"
        );
        let query = statement.query().bind(realm.0).bind(page.before);
        let query = query.bind(page.limit()).bind(SNAPSHOT_VERSION);
        let rows = query.fetch_all(self.conn()).await?;
        Ok(page_of_games(rows, page))
    }

    /// A user's unfinished games; with `only_due`, those whose deadline has passed.
    pub async fn unfinished_games(&mut self, user: UserId, only_due: bool) -> Result<Vec<GameId>> {
        let query = sql!(
            "SELECT id FROM games
             WHERE (creator_id = $1 OR opponent_id = $1) AND finish_time IS NULL
               AND (NOT $2 OR deadline_time <= now())"
        )
        .query_scalar();
        let ids: Vec<Uuid> = query
            .bind(user.0)
            .bind(only_due)
            .fetch_all(self.conn())
            .await?;
        Ok(ids.into_iter().map(GameId).collect())
    }
}

fn page_of_games(rows: Vec<PgRow>, page: Page) -> Paged<GameRow> {
    let rows = rows.into_iter().map(GameRow).collect();
    page.cut(rows, |row| row.0.get("number"))
}
