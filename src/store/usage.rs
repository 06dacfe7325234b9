//! What a user, or the guests of an address, hold of each quota on games and tournaments.

use super::{Db, Transaction};
use crate::caller::QuotaHolder;
use crate::error::Result;
use crate::lifecycle::UserId;

/// What a game takes on disk, indexes included: its row, each event, and each byte of its snapshot,
/// whose setup and deals are in the events too. A test holds these to the tables' real size.
const GAME_BYTES: u64 = 1500;
const EVENT_BYTES: u64 = 320;
const SNAPSHOT_FACTOR: u64 = 6;

/// Games that their creator can delete.
#[derive(Clone, Copy, Debug, Default)]
pub struct Storage {
    pub games: u64,
    pub bytes: u64,
}

impl Storage {
    /// The least that these games will take.
    pub fn of(games: usize, events: usize) -> Storage {
        Storage {
            games: games as u64,
            bytes: games as u64 * GAME_BYTES + events as u64 * EVENT_BYTES,
        }
    }
}

impl Db {
    /// The unfinished games that count against a quota: those created, and those joined.
    pub async fn count_unfinished(&mut self, holder: QuotaHolder) -> Result<u64> {
        let query = sql!(
            "WITH u AS (SELECT id FROM users WHERE $1 IN (id, quota_holder))
             SELECT (SELECT count(*) FROM u JOIN games g ON g.creator_id = u.id
                     WHERE g.finish_time IS NULL)
                  + (SELECT count(*) FROM u JOIN games g ON g.opponent_id = u.id
                     WHERE g.finish_time IS NULL AND g.shared)"
        )
        .query_scalar();
        let count: i64 = query.bind(holder.0).fetch_one(self.conn()).await?;
        Ok(count as u64)
    }

    pub async fn count_challenges(&mut self, from: UserId, to: UserId) -> Result<u64> {
        let statement = sql!(
            "SELECT count(*) FROM games
             WHERE creator_id = $1 AND opponent_id = $2 AND finish_time IS NULL AND NOT shared"
        );
        let query = statement.query_scalar().bind(from.0).bind(to.0);
        let count: i64 = query.fetch_one(self.conn()).await?;
        Ok(count as u64)
    }

    /// The tournaments that a holder organises: the unfinished ones, and all.
    pub async fn count_tournaments(&mut self, holder: QuotaHolder) -> Result<(u64, u64)> {
        let statement = sql!(
            "SELECT count(*) FILTER (WHERE state <> 'finished'), count(*) FROM tournaments
             WHERE coalesce(organiser_id, realm_id) = ANY (ARRAY (SELECT id FROM users WHERE quota_holder = $1) || $1::uuid)"
        );
        let query = statement.query_as().bind(holder.0);
        let (unfinished, all): (i64, i64) = query.fetch_one(self.conn()).await?;
        Ok((unfinished as u64, all as u64))
    }

    /// The unfinished tournaments that a user has joined, or else has been entered in.
    pub async fn count_entries(&mut self, user: UserId, has_joined: bool) -> Result<u64> {
        let statement = sql!(
            "SELECT count(*) FROM entrants JOIN tournaments ON id = tournament_id
             WHERE user_id = $1 AND has_joined = $2 AND status = 'playing' AND state <> 'finished'"
        );
        let query = statement.query_scalar().bind(user.0).bind(has_joined);
        let count: i64 = query.fetch_one(self.conn()).await?;
        Ok(count as u64)
    }

    pub async fn storage(&mut self, holder: QuotaHolder) -> Result<Storage> {
        let query = sql!(
            "SELECT count(*), coalesce(sum(g.seq), 0),
                    coalesce(sum(greatest(g.state_bytes, octet_length(g.snapshot))), 0),
                    coalesce(sum(pg_column_size(g.labels)), 0)
             FROM users u JOIN games g ON g.creator_id = u.id
             WHERE $1 IN (u.id, u.quota_holder) AND NOT g.shared"
        )
        .query_as();
        let (games, events, snapshots, labels): (i64, i64, i64, i64) =
            query.bind(holder.0).fetch_one(self.conn()).await?;
        let mut storage = Storage::of(games as usize, events as usize);
        storage.bytes += snapshots as u64 * SNAPSHOT_FACTOR + labels as u64;
        Ok(storage)
    }
}

impl Transaction {
    /// Makes other transactions that count this holder's games wait until this one ends.
    pub async fn lock_quotas(&mut self, holder: QuotaHolder) -> Result<()> {
        let query = sql!("SELECT pg_advisory_xact_lock(hashtextextended($1::text, 0))").query();
        query.bind(holder.0).execute(self.conn()).await?;
        Ok(())
    }
}
