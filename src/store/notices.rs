//! Word that games have changed: sent between replicas, or asked of the table when none comes.

use serde::{Deserialize, Serialize};
use sqlx::Row;
use sqlx::postgres::PgRow;
use sqlx::types::Json;
use uuid::Uuid;

use super::{Db, StoredGame, encoding};
use crate::error::{Error, Result};
use crate::lifecycle::{GameId, GameResult, RealmId, Seats, Stage, UserId};

pub(super) const CHANNEL: &str = "tengen_games";

/// As many as surely fit in a notification's 8,000 bytes.
const SUMMARIES_PER_NOTICE: usize = 16;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub game: GameId,
    pub realm: RealmId,
    pub creator: UserId,
    pub stage: Stage,
    pub seq: u32,
    pub to_act: Seats,
    pub seat_users: Vec<Option<UserId>>,
    pub deleted: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub result: Option<GameResult>,
}

/// The result of the game with the id `$game`, if its event `$seq` has finished it.
macro_rules! result_at {
    ($game:literal, $seq:literal) => {
        concat!(
            "(SELECT body #> '{fact,finished,result}' FROM events WHERE game_id = ",
            $game,
            " AND seq = ",
            $seq,
            ")"
        )
    };
}
pub(super) use result_at;

impl Summary {
    /// The last word on a game that is deleted.
    pub fn of_deletion(self) -> Summary {
        Summary {
            stage: Stage::Finished,
            seq: self.seq + 1,
            to_act: Seats::default(),
            deleted: true,
            ..self
        }
    }

    /// The users among whose games it is.
    pub fn users(&self) -> impl Iterator<Item = UserId> {
        let seated = self.seat_users.iter().flatten().copied();
        let others = seated.filter(|&user| user != self.creator);
        others.chain([self.creator])
    }
}

impl StoredGame {
    pub fn summary(&self) -> Summary {
        let game = &self.game;
        let seats = game.history().seats().iter();
        Summary {
            game: self.id,
            realm: self.realm,
            creator: game.terms().creator,
            stage: game.stage(),
            seq: game.seq(),
            deleted: false,
            result: game.result(),
            to_act: game.to_act(),
            seat_users: seats.map(|&seat| game.players()[seat].user()).collect(),
        }
    }
}

impl Db {
    /// Tells every replica. With no summaries it still sends, to show that notices get through.
    ///
    /// Never call this in a move's transaction: it holds a global lock through the commit.
    pub async fn notify(&mut self, sender: Uuid, summaries: &[Summary]) -> Result<()> {
        let batches = summaries
            .chunks(SUMMARIES_PER_NOTICE)
            .chain(summaries.is_empty().then_some(summaries));
        let notices: Result<Vec<String>, _> = batches
            .map(|batch| serde_json::to_string(&(sender, batch)))
            .collect();
        let query = sql!("SELECT pg_notify($1, notice) FROM unnest($2::text[]) AS notice").query();
        let query = query.bind(CHANNEL).bind(notices.map_err(Error::internal)?);
        query.execute(self.conn()).await?;
        Ok(())
    }

    /// The last event of each of these games that still exists.
    pub async fn seqs(&mut self, games: &[GameId]) -> Result<Vec<(GameId, u32)>> {
        let ids: Vec<Uuid> = games.iter().map(|game| game.0).collect();
        let query = sql!("SELECT id, seq FROM games WHERE id = ANY ($1)").query_as();
        let rows: Vec<(Uuid, i32)> = query.bind(ids).fetch_all(self.conn()).await?;
        Ok(rows
            .into_iter()
            .map(|(id, seq)| (GameId(id), seq as u32))
            .collect())
    }

    /// These users' games that are unfinished, or have finished in the last half minute.
    pub async fn summaries(&mut self, users: &[UserId]) -> Result<Vec<Summary>> {
        let statement = sql!(
            "SELECT id, realm_id, creator_id, state, seq, to_act, seat_users,
                 CASE WHEN state = 'finished' THEN ",
            result_at!("g.id", "g.seq"),
            " END AS result
             FROM games g WHERE id = ANY (ARRAY (
                 SELECT id FROM games WHERE finish_time IS NULL AND creator_id = ANY ($1)
                 UNION ALL
                 SELECT id FROM games WHERE finish_time IS NULL AND opponent_id = ANY ($1)
                 UNION ALL
                 SELECT id FROM games WHERE finish_time > now() - interval '30 seconds'
                   AND (creator_id = ANY ($1) OR opponent_id = ANY ($1))))
             ORDER BY number"
        );
        let users: Vec<Uuid> = users.iter().map(|user| user.0).collect();
        let rows = statement.query().bind(users).fetch_all(self.conn()).await?;
        rows.iter().map(summary).collect()
    }
}

pub(super) fn summary(row: &PgRow) -> Result<Summary> {
    Ok(Summary {
        game: GameId(row.try_get("id")?),
        realm: RealmId(row.try_get("realm_id")?),
        creator: UserId(row.try_get("creator_id")?),
        stage: encoding::stage_named(row.try_get("state")?),
        seq: row.try_get::<i32, _>("seq")? as u32,
        deleted: false,
        to_act: to_act(row)?,
        seat_users: seat_users(row)?,
        result: result(row)?,
    })
}

pub(super) fn to_act(row: &PgRow) -> Result<Seats> {
    let seats = row.try_get::<Vec<i16>, _>("to_act")?.into_iter();
    Ok(seats.filter_map(encoding::numbered_seat).collect())
}

pub(super) fn seat_users(row: &PgRow) -> Result<Vec<Option<UserId>>> {
    let users = row.try_get::<Vec<Option<Uuid>>, _>("seat_users")?;
    Ok(users.into_iter().map(|user| user.map(UserId)).collect())
}

pub(super) fn result(row: &PgRow) -> Result<Option<GameResult>> {
    let result: Option<Json<Option<GameResult>>> = row.try_get("result")?;
    Ok(result.and_then(|Json(result)| result))
}
