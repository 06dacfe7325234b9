//! Finding games.

use serde_json::{Value, json};
use sqlx::Row;
use sqlx::postgres::PgRow;
use sqlx::types::Json;
use tengen_rules::gomoku::Variant;
use uuid::Uuid;

use super::blocks::are_blocked;
use super::encoding::SNAPSHOT_VERSION;
use super::games::{game_columns, join_snapshot, row_columns, stored_game};
use super::{Base, Db, Labels, Page, Paged, StoredGame, encoding, to_sql_time};
use crate::error::Result;
use crate::lifecycle::{GameId, RealmId, Stage, Timestamp, UserId};

/// The finished public games that one page looks at.
const MOST_SEARCHED: i64 = 20_000;

#[derive(Clone, Debug, Default)]
pub struct GameFilter {
    pub stage: Option<Stage>,
    pub my_turn: bool,
    pub created_from: Option<Timestamp>,
    pub created_before: Option<Timestamp>,
    pub labels: LabelFilter,
    pub includes_hidden: bool,
}

#[derive(Clone, Debug, Default)]
pub struct LabelFilter {
    pub pairs: Labels,
    /// Labels that must be there, with any value.
    pub keys: Vec<String>,
}

/// What a game to join or to watch must be.
#[derive(Clone, Copy, Debug)]
pub struct TermsFilter {
    pub rules: Option<RulesFilter>,
    pub rated: Option<bool>,
}

#[derive(Clone, Copy, Debug)]
pub enum RulesFilter {
    Gomoku {
        variant: Option<Variant>,
        size: Option<u8>,
    },
    Go {
        size: Option<u8>,
    },
    Lianliankan,
}

impl TermsFilter {
    /// What the first event of such a game contains, where a null stands for anything. Unlike a
    /// column, that event is there whichever release created the game.
    fn pattern(self) -> Json<Value> {
        let rules = self.rules.map(|rules| match rules {
            RulesFilter::Gomoku { variant, size } => {
                json!({"gomoku": {"variant": variant, "size": size}})
            }
            RulesFilter::Go { size } => json!({"go": {"size": size}}),
            RulesFilter::Lianliankan => json!({"lianliankan": {}}),
        });
        let created = json!({"terms": {"rated": self.rated}, "start": {"rules": rules}});
        Json(json!({"fact": {"created": created}}))
    }
}

/// A page of the games of a realm that are `$wanted`, and match the pattern of a [`TermsFilter`].
macro_rules! realm_games {
    ($($wanted:expr),+) => {
        sql!(
            "SELECT ",
            game_columns!("64"),
            " FROM (SELECT ",
            row_columns!(),
            " FROM games g WHERE realm_id = $1 AND number < $2 AND ",
            $($wanted),+,
            " AND (SELECT body @> jsonb_strip_nulls($5) FROM events WHERE game_id = g.id AND seq = 1)
              ORDER BY number DESC LIMIT $3) g",
            join_snapshot!("NULL::integer", "$4"),
            "ORDER BY number DESC"
        )
    };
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
            " FROM games WHERE creator_id = $1 AND labels @> $8 AND labels ?& $9
               AND ($11 OR NOT hidden_by_creator)",
            own_games!(@rest $narrow),
            ") UNION ALL (SELECT ",
            row_columns!(),
            " FROM games WHERE opponent_id = $1 AND $8 = '{}' AND $9 = '{}'
               AND ($11 OR NOT hidden_by_opponent)",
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
            .bind(Json(&filter.labels.pairs))
            .bind(&filter.labels.keys)
            .bind(SNAPSHOT_VERSION)
            .bind(filter.includes_hidden)
            .fetch_all(self.conn())
            .await?;
        Ok(page_of_games(rows, page))
    }

    /// The games that `user` may join, and the user's own that wait with them.
    pub async fn lobby(
        &mut self,
        realm: RealmId,
        user: UserId,
        filter: TermsFilter,
        page: Page,
    ) -> Result<Paged<GameRow>> {
        let statement = realm_games!(
            "in_lobby AND (SELECT NOT disabled AND delete_time IS NULL FROM users WHERE id = g.creator_id)
             AND NOT ",
            are_blocked!("g.creator_id", "$6::uuid")
        );
        let query = statement.query().bind(realm.0).bind(page.before);
        let query = query.bind(page.limit()).bind(SNAPSHOT_VERSION);
        let query = query.bind(filter.pattern()).bind(user.0);
        Ok(page_of_games(query.fetch_all(self.conn()).await?, page))
    }

    pub async fn public_games(
        &mut self,
        realm: RealmId,
        stage: Stage,
        filter: TermsFilter,
        page: Page,
    ) -> Result<Paged<GameRow>> {
        // A rare filter must not search all of a realm's past for one page.
        let search_end = sql!(
            "SELECT number FROM games WHERE public AND realm_id = $1 AND number < $2
             ORDER BY number DESC OFFSET $3 LIMIT 1"
        );
        let (statement, last) = if stage == Stage::Finished {
            let query = search_end.query_scalar().bind(realm.0).bind(page.before);
            let last: Option<i64> = query
                .bind(MOST_SEARCHED)
                .fetch_optional(self.conn())
                .await?;
            (realm_games!("public AND state = $6 AND number >= $7"), last)
        } else {
            (
                realm_games!("public AND state = $6 AND number >= $7 AND finish_time IS NULL"),
                None,
            )
        };
        let query = statement.query().bind(realm.0).bind(page.before);
        let query = query.bind(page.limit()).bind(SNAPSHOT_VERSION);
        let query = query
            .bind(filter.pattern())
            .bind(encoding::stage_name(stage));
        let rows = query.bind(last.unwrap_or(0)).fetch_all(self.conn()).await?;
        let Paged { items, next } = page_of_games(rows, page);
        let next = next.or(last);
        Ok(Paged { items, next })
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

pub(super) fn page_of_games(rows: Vec<PgRow>, page: Page) -> Paged<GameRow> {
    let rows = rows.into_iter().map(GameRow).collect();
    page.cut(rows, |row| row.0.get("number"))
}
