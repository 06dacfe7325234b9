//! The tokens with which anybody may read a game.

use uuid::Uuid;

use super::Db;
use crate::error::{Error, Result};
use crate::lifecycle::GameId;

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

    /// Those of `tokens` that have been revoked.
    pub async fn revoked_links(&mut self, tokens: &[String]) -> Result<Vec<String>> {
        let statement = sql!(
            "SELECT wanted FROM unnest($1::text[]) AS wanted
             WHERE NOT EXISTS (SELECT FROM shared_links WHERE token = wanted)"
        );
        let query = statement.query_scalar().bind(tokens);
        Ok(query.fetch_all(self.conn()).await?)
    }
}
