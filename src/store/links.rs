//! The tokens with which anybody may read a game or a tournament.

use uuid::Uuid;

use super::Db;
use crate::error::{Error, Result};
use crate::lifecycle::{GameId, TournamentId};

impl Db {
    /// Gives the game's token, which is `token` unless it has one.
    pub async fn share(&mut self, game: GameId, token: &str) -> Result<String> {
        let statement = sql!(
            "INSERT INTO shared_links AS l (game_id, token) SELECT id, $2 FROM games WHERE id = $1 FOR KEY SHARE
             ON CONFLICT (game_id) DO UPDATE SET token = l.token RETURNING token"
        );
        let query = statement.query_scalar().bind(game.0).bind(token);
        let token = query.fetch_optional(self.conn()).await?;
        token.ok_or_else(|| Error::not_found("game"))
    }

    pub async fn unshare(&mut self, game: GameId) -> Result<()> {
        let query = sql!("DELETE FROM shared_links WHERE game_id = $1").query();
        query.bind(game.0).execute(self.conn()).await?;
        Ok(())
    }

    pub async fn game_with_link(&mut self, token: &str) -> Result<Option<GameId>> {
        let query = sql!("SELECT game_id FROM shared_links WHERE token = $1").query_scalar();
        let id: Option<Uuid> = query.bind(token).fetch_optional(self.conn()).await?;
        Ok(id.map(GameId))
    }

    /// Gives the tournament's token, which is `token` unless it has one.
    pub async fn share_tournament(&mut self, id: TournamentId, token: &str) -> Result<String> {
        let statement = sql!(
            "UPDATE tournaments SET token = coalesce(token, $2) WHERE id = $1 RETURNING token"
        );
        let query = statement.query_scalar().bind(id.0).bind(token);
        let token = query.fetch_optional(self.conn()).await?;
        token.ok_or_else(|| Error::not_found("tournament"))
    }

    pub async fn unshare_tournament(&mut self, id: TournamentId) -> Result<()> {
        let query = sql!("UPDATE tournaments SET token = NULL WHERE id = $1").query();
        query.bind(id.0).execute(self.conn()).await?;
        Ok(())
    }

    /// With `game`, only if that is one of the tournament's.
    pub async fn tournament_with_link(
        &mut self,
        token: &str,
        game: Option<GameId>,
    ) -> Result<Option<TournamentId>> {
        let statement = sql!(
            "SELECT id FROM tournaments WHERE token = $1
               AND ($2::uuid IS NULL OR id = (SELECT tournament_id FROM pairings WHERE game_id = $2))"
        );
        let query = statement
            .query_scalar()
            .bind(token)
            .bind(game.map(|game| game.0));
        let id: Option<Uuid> = query.fetch_optional(self.conn()).await?;
        Ok(id.map(TournamentId))
    }

    /// Those of `tokens` that have been revoked. A tournament's may have a dot and a game's id after it.
    pub async fn revoked_links(&mut self, tokens: &[String]) -> Result<Vec<String>> {
        let statement = sql!(
            "SELECT wanted FROM unnest($1::text[]) AS wanted
             WHERE NOT EXISTS (SELECT FROM shared_links WHERE token = wanted)
               AND NOT EXISTS (SELECT FROM tournaments WHERE token = split_part(wanted, '.', 1))"
        );
        let query = statement.query_scalar().bind(tokens);
        Ok(query.fetch_all(self.conn()).await?)
    }
}
