//! The games that wait for the service to find an opponent.

use std::time::Duration;

use tengen_rules::Seat;
use uuid::Uuid;

use super::blocks::are_blocked;
use super::encoding::numbered_seat;
use super::{Db, Transaction};
use crate::error::Result;
use crate::lifecycle::{GameId, RealmId, UserId};

/// Somebody's search for an opponent.
#[derive(Clone, Debug)]
pub struct Seek {
    pub realm: RealmId,
    pub user: UserId,
    /// A hash of all that two seekers must agree on.
    pub terms: Vec<u8>,
    pub rating: f64,
    /// As it is now.
    pub range: f64,
}

/// The range of the seek `$seek`, which widens by 10 a second.
macro_rules! range_now {
    ($seek:literal) => {
        concat!(
            "(",
            $seek,
            ".rating_range + 10 * extract(epoch FROM clock_timestamp() - ",
            $seek,
            ".create_time)::float8)"
        )
    };
}

/// The seeks `s`, with their games `g` and users `u`, that suit the seek `own`.
macro_rules! suitable_seeks {
    () => {
        concat!(
            "seeks s JOIN games g ON g.id = s.game_id JOIN users u ON u.id = s.user_id
             WHERE s.realm_id = own.realm_id AND s.terms = own.terms AND s.user_id <> own.user_id
               AND s.expire_time > clock_timestamp() AND g.state = 'waiting'
               AND NOT u.disabled AND u.delete_time IS NULL
               AND abs(s.rating - own.rating) <= least(own.range, ",
            range_now!("s"),
            ") AND NOT ",
            are_blocked!("s.user_id", "own.user_id")
        )
    };
}

/// The seeks that can still be matched, as rows `own`.
macro_rules! live_seeks {
    () => {
        concat!(
            "(SELECT game_id, realm_id, user_id, terms, rating, create_time, ",
            range_now!("seeks"),
            " AS range FROM seeks WHERE expire_time > clock_timestamp()
                AND (SELECT state = 'waiting' FROM games WHERE id = game_id)) AS own"
        )
    };
}

impl Db {
    pub async fn seekers(&mut self) -> Result<Vec<UserId>> {
        let query = sql!("SELECT DISTINCT user_id FROM seeks").query_scalar();
        let ids: Vec<Uuid> = query.fetch_all(self.conn()).await?;
        Ok(ids.into_iter().map(UserId).collect())
    }

    /// Lets these users' seeks last for `span` from now, unless they nearly do.
    pub async fn renew_seeks(&mut self, users: &[UserId], span: Duration) -> Result<()> {
        let statement = sql!(
            "UPDATE seeks SET expire_time = now() + $2 WHERE game_id = ANY (ARRAY (
                 SELECT game_id FROM seeks WHERE user_id = ANY ($1) AND expire_time < now() + $2::interval * 0.95
                 FOR UPDATE SKIP LOCKED))"
        );
        let ids: Vec<Uuid> = users.iter().map(|user| user.0).collect();
        let query = statement.query().bind(ids).bind(span);
        query.execute(self.conn()).await?;
        Ok(())
    }

    /// Up to `most` seeks that have expired or whose games no longer wait, and as many that suit an
    /// older one.
    pub async fn unsettled_seeks(&mut self, most: u32) -> Result<Vec<(RealmId, GameId)>> {
        let statement = sql!(
            "(SELECT realm_id, game_id FROM seeks WHERE expire_time <= clock_timestamp()
                 OR (SELECT state <> 'waiting' FROM games WHERE id = game_id) LIMIT $1)
             UNION ALL (SELECT realm_id, game_id FROM ",
            live_seeks!(),
            " WHERE EXISTS (SELECT FROM ",
            suitable_seeks!(),
            " AND s.create_time <= own.create_time) ORDER BY create_time LIMIT $1)"
        );
        let query = statement.query_as().bind(i64::from(most));
        let rows = query.fetch_all(self.conn()).await?;
        let seek = |(realm, game)| (RealmId(realm), GameId(game));
        Ok(rows.into_iter().map(seek).collect())
    }

    /// The user's seat in the last game against a person, if that is among the user's latest games.
    pub async fn last_seat(&mut self, user: UserId) -> Result<Option<Seat>> {
        let statement = sql!(
            "SELECT array_position(seat_users, $1)::smallint FROM (
                 (SELECT number, shared, opponent_id, seat_users FROM games WHERE creator_id = $1 ORDER BY number DESC LIMIT 100)
                 UNION ALL
                 (SELECT number, shared, opponent_id, seat_users FROM games WHERE opponent_id = $1 ORDER BY number DESC LIMIT 100)
             ) AS latest WHERE shared AND opponent_id IS NOT NULL ORDER BY number DESC LIMIT 1"
        );
        let query = statement.query_scalar().bind(user.0);
        let seat = query.fetch_optional(self.conn()).await?;
        Ok(seat.and_then(numbered_seat))
    }
}

impl Transaction {
    /// Makes the realm's other matches wait until this transaction ends. Take it before the methods below.
    pub async fn lock_seeks(&mut self, realm: RealmId) -> Result<()> {
        let query = sql!("SELECT pg_advisory_xact_lock(hashtextextended($1::text, 1))").query();
        query.bind(realm.0).execute(self.conn()).await?;
        Ok(())
    }

    /// The games and the terms of the user's seeks.
    pub async fn seeks_of(&mut self, user: UserId) -> Result<Vec<(GameId, Vec<u8>)>> {
        let statement = sql!(
            "SELECT game_id, terms FROM seeks
             WHERE user_id = $1 AND (SELECT state = 'waiting' FROM games WHERE id = game_id)"
        );
        let query = statement.query_as().bind(user.0);
        let rows = query.fetch_all(self.conn()).await?;
        let seek = |(game, terms)| (GameId(game), terms);
        Ok(rows.into_iter().map(seek).collect())
    }

    /// `None` unless the game can still be matched.
    pub async fn live_seek(&mut self, game: GameId) -> Result<Option<Seek>> {
        let statement = sql!(
            "SELECT realm_id, user_id, terms, rating, range FROM ",
            live_seeks!(),
            " WHERE game_id = $1"
        );
        let query = statement.query_as().bind(game.0);
        let seek = |(realm, user, terms, rating, range)| Seek {
            realm: RealmId(realm),
            user: UserId(user),
            terms,
            rating,
            range,
        };
        Ok(query.fetch_optional(self.conn()).await?.map(seek))
    }

    /// The game that has waited longest of those that suit `seek`. Its creator is held as active.
    pub async fn find_match(&mut self, seek: &Seek) -> Result<Option<GameId>> {
        let statement = sql!(
            "SELECT s.game_id FROM (SELECT $1::uuid AS realm_id, $2::uuid AS user_id, $3::bytea AS terms,
                                           $4::float8 AS rating, $5::float8 AS range) AS own, ",
            suitable_seeks!(),
            " ORDER BY s.create_time LIMIT 1 FOR SHARE OF u"
        );
        let query = statement
            .query_scalar()
            .bind(seek.realm.0)
            .bind(seek.user.0);
        let query = query.bind(&seek.terms).bind(seek.rating).bind(seek.range);
        let id: Option<Uuid> = query.fetch_optional(self.conn()).await?;
        Ok(id.map(GameId))
    }

    /// Stores a seek that lasts for `span`. One that is there keeps its place in the queue.
    pub async fn put_seek(&mut self, game: GameId, seek: &Seek, span: Duration) -> Result<()> {
        let statement = sql!(
            "INSERT INTO seeks (game_id, realm_id, user_id, terms, rating, rating_range, expire_time)
             VALUES ($1, $2, $3, $4, $5, $6, clock_timestamp() + $7)
             ON CONFLICT (game_id) DO UPDATE SET rating = $5, rating_range = $6, expire_time = excluded.expire_time"
        );
        let query = statement.query().bind(game.0).bind(seek.realm.0);
        let query = query.bind(seek.user.0).bind(&seek.terms).bind(seek.rating);
        query
            .bind(seek.range)
            .bind(span)
            .execute(self.conn())
            .await?;
        Ok(())
    }

    /// False if the game had none.
    pub async fn delete_seek(&mut self, game: GameId) -> Result<bool> {
        let query = sql!("DELETE FROM seeks WHERE game_id = $1").query();
        Ok(query
            .bind(game.0)
            .execute(self.conn())
            .await?
            .rows_affected()
            == 1)
    }

    /// Deletes every seek of these users, and gives their games, which are then locked.
    pub async fn take_seeks(&mut self, users: [UserId; 2]) -> Result<Vec<GameId>> {
        // Games first, as when one is deleted.
        let statement = sql!(
            "DELETE FROM seeks WHERE game_id = ANY (ARRAY (
                 SELECT id FROM games WHERE id = ANY (ARRAY (SELECT game_id FROM seeks WHERE user_id = ANY ($1)))
                 FOR NO KEY UPDATE))
             RETURNING game_id"
        );
        let query = statement.query_scalar().bind(users.map(|user| user.0));
        let ids: Vec<Uuid> = query.fetch_all(self.conn()).await?;
        Ok(ids.into_iter().map(GameId).collect())
    }
}
