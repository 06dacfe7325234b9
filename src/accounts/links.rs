//! Shared links: tokens with which anybody may read one game, or one tournament and its games.

use std::net::IpAddr;

use super::Accounts;
use super::secret::Secret;
use crate::caller::Viewer;
use crate::error::{Error, Reason, Result};
use crate::lifecycle::{GameId, TournamentId};

impl Accounts {
    /// The game's token, which is made on first use. It checks no right to the game.
    pub async fn share(&self, game: GameId) -> Result<String> {
        let token = Secret::random().reveal();
        self.store.db().await?.share(game, &token).await
    }

    pub async fn unshare(&self, game: GameId) -> Result<()> {
        self.store.db().await?.unshare(game).await
    }

    /// The same for a tournament.
    pub async fn share_tournament(&self, id: TournamentId) -> Result<String> {
        let token = Secret::random().reveal();
        self.store.db().await?.share_tournament(id, &token).await
    }

    pub async fn unshare_tournament(&self, id: TournamentId) -> Result<()> {
        self.store.db().await?.unshare_tournament(id).await
    }

    /// Checks a game's token, and counts the call against its address's rate limit. A tournament's
    /// token, a dot and the id of one of its games make one too.
    pub async fn authenticate_link(
        &self,
        token: &str,
        address: IpAddr,
    ) -> Result<(GameId, Viewer)> {
        let game = match token.split_once('.') {
            Some((token, game)) => {
                let game = GameId(game.parse().unwrap_or_default());
                self.linked_tournament(token, Some(game), address).await?;
                game
            }
            None => {
                self.admit_link(token, address)?;
                let game = self.store.db().await?.game_with_link(token).await?;
                game.ok_or_else(unknown_link)?
            }
        };
        Ok((game, Viewer::Link(game, address)))
    }

    /// The same for a tournament's token. With `game`, that must be one of the tournament's.
    pub async fn linked_tournament(
        &self,
        token: &str,
        game: Option<GameId>,
        address: IpAddr,
    ) -> Result<TournamentId> {
        self.admit_link(token, address)?;
        let mut db = self.store.db().await?;
        db.tournament_with_link(token, game)
            .await?
            .ok_or_else(unknown_link)
    }

    fn admit_link(&self, token: &str, address: IpAddr) -> Result<()> {
        self.rates.admit_link(address)?;
        Secret::parse(token).map(drop).ok_or_else(unknown_link)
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
