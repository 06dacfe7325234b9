//! Shared links: tokens with which anybody may read one game.

use std::net::IpAddr;

use super::Accounts;
use super::secret::Secret;
use crate::caller::Viewer;
use crate::error::{Error, Reason, Result};
use crate::lifecycle::GameId;

impl Accounts {
    /// The game's token, which is made on first use. It checks no right to the game.
    pub async fn share(&self, game: GameId) -> Result<String> {
        let token = Secret::random().reveal();
        self.store.db().await?.share(game, &token).await
    }

    pub async fn unshare(&self, game: GameId) -> Result<()> {
        self.store.db().await?.unshare(game).await
    }

    /// Checks a token, and counts the call against its address's rate limit.
    pub async fn authenticate_link(
        &self,
        token: &str,
        address: IpAddr,
    ) -> Result<(GameId, Viewer)> {
        self.rates.admit_link(address)?;
        Secret::parse(token).ok_or_else(unknown_link)?;
        let game = self.store.db().await?.game_with_link(token).await?;
        let game = game.ok_or_else(unknown_link)?;
        Ok((game, Viewer::Link(game, address)))
    }

    /// Resolves when the link is revoked, on whichever replica.
    pub fn link_revocation(&self, token: String) -> impl Future<Output = Error> + use<> {
        let mut link = self.streaming_links.open(token);
        async move {
            let _ = link.changed().await;
            unknown_link()
        }
    }

    pub(super) async fn end_unshared_streams(&self) -> Result<()> {
        let tokens = self.streaming_links.keys();
        if !tokens.is_empty() {
            let revoked = self.store.db().await?.revoked_links(&tokens).await?;
            self.streaming_links.end(&revoked);
        }
        Ok(())
    }
}

fn unknown_link() -> Error {
    Error::new(Reason::NotFound, "there is no such link, or it was revoked")
}
