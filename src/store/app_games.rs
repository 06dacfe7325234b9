//! The games of an app's realm: finding them, what only the app sees of them, and their results.

use std::collections::HashMap;

use sqlx::Row;
use sqlx::postgres::PgRow;
use sqlx::types::Json;
use uuid::Uuid;

use super::encoding::{SNAPSHOT_VERSION, stage_name};
use super::games::{game_columns, join_snapshot, row_columns};
use super::listing::page_of_games;
use super::records::tally;
use super::{Db, GameRow, LabelFilter, Labels, Page, Paged, Tally, Transaction};
use crate::error::Result;
use crate::lifecycle::{GameId, RealmId, Stage, TournamentRound, UserId};

#[derive(Clone, Debug, Default)]
pub struct AppGameFilter {
    pub stage: Option<Stage>,
    pub user: Option<UserId>,
    pub labels: LabelFilter,
}

/// What only its app sees of a game.
#[derive(Clone, Debug)]
pub struct AppView {
    pub labels: Labels,
    /// By seat.
    pub external_ids: Vec<Option<String>>,
    pub tournament: Option<TournamentRound>,
}

/// A user's results in some of an app's games.
pub struct Standing {
    pub rank: u32,
    pub user: UserId,
    pub display_name: String,
    pub external_id: Option<String>,
    pub results: Tally,
}

/// The columns that [`app_view`] reads, from `app_games a` and the array `$seat_users`.
macro_rules! view_columns {
    ($seat_users:literal) => {
        concat!(
            "coalesce(a.labels, '{}') AS labels,
             (SELECT body #> '{fact,created,arrangement,tournament}' FROM events
              WHERE game_id = a.game_id AND seq = 1) AS tournament, ARRAY (
                 SELECT (SELECT external_id FROM users WHERE id = seated) FROM unnest(",
            $seat_users,
            ") AS seated) AS external_ids"
        )
    };
}
pub(super) use view_columns;

/// The games `g` of realm `$1` that have the labels `$2` and the keys `$3`. `$narrow` repeats a
/// condition in a form that an index serves.
macro_rules! labelled_games {
    ($narrow:literal) => {
        concat!(
            " FROM (SELECT game_id, number AS place FROM app_games
                    WHERE realm_id = $1 AND labels @> $2 AND labels ?& $3) AS a
              JOIN games g ON g.id = a.game_id WHERE ",
            $narrow
        )
    };
}

macro_rules! app_games {
    ($narrow:literal) => {
        sql!(
            "SELECT ",
            game_columns!("64"),
            " FROM (SELECT ",
            row_columns!(),
            labelled_games!($narrow),
            " AND place < $4 AND ($7::text IS NULL OR state = $7)
              AND ($8::uuid IS NULL OR $8 IN (creator_id, opponent_id))
              ORDER BY place DESC LIMIT $5) g",
            join_snapshot!("NULL::integer", "$6"),
            "ORDER BY number DESC"
        )
    };
}

impl Db {
    pub async fn app_games(
        &mut self,
        realm: RealmId,
        filter: &AppGameFilter,
        page: Page,
    ) -> Result<Paged<GameRow>> {
        let LabelFilter { pairs, keys } = &filter.labels;
        // A statement for each kind of filter, so that each has a plan of its own.
        let statement = match filter.stage {
            _ if filter.user.is_some() => app_games!("(creator_id = $8 OR opponent_id = $8)"),
            Some(Stage::Waiting | Stage::Active) => {
                app_games!("g.realm_id = $1 AND finish_time IS NULL")
            }
            _ if !pairs.is_empty() => app_games!("$2 <> '{}'"),
            _ => app_games!("true"),
        };
        let query = statement.query().bind(realm.0).bind(Json(pairs)).bind(keys);
        let query = query.bind(page.before).bind(page.limit());
        let query = query.bind(SNAPSHOT_VERSION);
        let query = query.bind(filter.stage.map(stage_name));
        let query = query.bind(filter.user.map(|user| user.0));
        Ok(page_of_games(query.fetch_all(self.conn()).await?, page))
    }

    pub async fn app_views(&mut self, games: &[GameId]) -> Result<HashMap<GameId, AppView>> {
        let statement = sql!(
            "SELECT g.id, ",
            view_columns!("g.seat_users"),
            " FROM games g JOIN app_games a ON a.game_id = g.id WHERE g.id = ANY ($1)"
        );
        let ids: Vec<Uuid> = games.iter().map(|game| game.0).collect();
        let rows = statement.query().bind(ids).fetch_all(self.conn()).await?;
        let entry = |row: &PgRow| Ok((GameId(row.try_get("id")?), app_view(row)?));
        rows.iter().map(entry).collect()
    }

    /// Up to `most` lines of a table, best first, after the first `skipped`.
    pub async fn standings(
        &mut self,
        realm: RealmId,
        labels: &LabelFilter,
        skipped: u32,
        most: u32,
    ) -> Result<Vec<Standing>> {
        let statement = sql!(
            "SELECT u.id, display_name, external_id, wins, losses, draws,
                 rank() OVER (ORDER BY 2 * wins + draws DESC, wins DESC, losses) AS rank
             FROM (SELECT user_id, count(*) FILTER (WHERE winner_seat = seat)::integer AS wins,
                       count(*) FILTER (WHERE winner_seat <> seat)::integer AS losses,
                       count(*) FILTER (WHERE winner_seat IS NULL)::integer AS draws
                   FROM (SELECT winner_seat, seat_users",
            labelled_games!("tengen_counts(ending, seat_users)"),
            ") AS games, unnest(seat_users) WITH ORDINALITY AS seats (user_id, seat)
                   GROUP BY user_id) AS results
             JOIN users u ON u.id = user_id WHERE NOT disabled AND delete_time IS NULL
             ORDER BY rank, u.number OFFSET $4 LIMIT $5"
        );
        let query = statement.query().bind(realm.0).bind(Json(&labels.pairs));
        let query = query.bind(&labels.keys).bind(i64::from(skipped));
        let rows = query.bind(i64::from(most)).fetch_all(self.conn()).await?;
        let line = |row: &PgRow| {
            Ok(Standing {
                rank: row.try_get::<i64, _>("rank")? as u32,
                user: UserId(row.try_get("id")?),
                display_name: row.try_get("display_name")?,
                external_id: row.try_get("external_id")?,
                results: tally(row)?,
            })
        };
        rows.iter().map(line).collect()
    }
}

impl Transaction {
    /// Gives games that this transaction has added labels which only their app sees.
    pub async fn set_app_labels(&mut self, games: &[GameId], labels: &Labels) -> Result<()> {
        let query = sql!("UPDATE app_games SET labels = $2 WHERE game_id = ANY ($1)").query();
        let ids: Vec<Uuid> = games.iter().map(|game| game.0).collect();
        let query = query.bind(ids).bind(Json(labels));
        query.execute(self.conn()).await?;
        Ok(())
    }
}

pub(super) fn app_view(row: &PgRow) -> Result<AppView> {
    let Json(labels) = row.try_get("labels")?;
    let tournament: Option<Json<_>> = row.try_get("tournament")?;
    Ok(AppView {
        tournament: tournament.and_then(|Json(tournament)| tournament),
        labels,
        external_ids: row.try_get("external_ids")?,
    })
}
