//! Word that games have changed: sent between replicas, or asked of the table when none comes.

use serde::{Deserialize, Serialize};
use sqlx::Row;
use sqlx::postgres::PgRow;
use uuid::Uuid;

use super::{Db, StoredGame, encoding};
use crate::error::{Error, Result};
use crate::lifecycle::{GameId, RealmId, Seats, Stage, UserId};

pub(super) const CHANNEL: &str = "tengen_games";

/// As many as surely fit in a notification's 8,000 bytes.
const SUMMARIES_PER_NOTICE: usize = 22;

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
}

/// Whose games a stream of summaries follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Audience {
    User(UserId),
    Realm(RealmId),
}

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

    pub fn audiences(&self) -> impl Iterator<Item = Audience> {
        let others = self
            .seat_users
            .iter()
            .flatten()
            .filter(|&&user| user != self.creator);
        let users = others
            .chain([&self.creator])
            .map(|&user| Audience::User(user));
        users.chain([Audience::Realm(self.realm)])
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

    /// These audiences' games that are unfinished, or have finished in the last half minute.
    pub async fn summaries(&mut self, audiences: &[Audience]) -> Result<Vec<Summary>> {
        let (mut users, mut realms) = (Vec::new(), Vec::new());
        for audience in audiences {
            match audience {
                Audience::User(user) => users.push(user.0),
                Audience::Realm(realm) => realms.push(realm.0),
            }
        }
        let query = sql!("SELECT id, realm_id, creator_id, state, seq, to_act, seat_users FROM games
             WHERE id = ANY (ARRAY (
                 SELECT id FROM games WHERE finish_time IS NULL AND creator_id = ANY ($1)
                 UNION ALL
                 SELECT id FROM games WHERE finish_time IS NULL AND opponent_id = ANY ($1)
                 UNION ALL
                 SELECT id FROM games WHERE finish_time IS NULL AND $2::uuid[] <> '{}' AND realm_id = ANY ($2)
                 UNION ALL
                 SELECT id FROM games WHERE finish_time > now() - interval '30 seconds'
                   AND (creator_id = ANY ($1) OR opponent_id = ANY ($1) OR realm_id = ANY ($2))))
             ORDER BY number").query();
        let rows = query
            .bind(users)
            .bind(realms)
            .fetch_all(self.conn())
            .await?;
        rows.iter().map(summary).collect()
    }
}

pub(super) fn summary(row: &PgRow) -> Result<Summary> {
    let to_act: Vec<i16> = row.try_get("to_act")?;
    let seat_users: Vec<Option<Uuid>> = row.try_get("seat_users")?;
    Ok(Summary {
        game: GameId(row.try_get("id")?),
        realm: RealmId(row.try_get("realm_id")?),
        creator: UserId(row.try_get("creator_id")?),
        stage: encoding::stage_named(row.try_get("state")?),
        seq: row.try_get::<i32, _>("seq")? as u32,
        deleted: false,
        to_act: to_act
            .into_iter()
            .filter_map(encoding::numbered_seat)
            .collect(),
        seat_users: seat_users
            .into_iter()
            .map(|user| user.map(UserId))
            .collect(),
    })
}
