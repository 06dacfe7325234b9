//! The quotas on tournaments. As with games, a transaction adds first and checks last.

use super::{MINUTE, Quotas, Turn, exceeded};
use crate::caller::Viewer;
use crate::error::Result;
use crate::lifecycle::{TournamentId, UserId};
use crate::store::Transaction;

const MOST_UNFINISHED: u64 = 16;
const MOST_STORED: u64 = 1000;

/// An app organises for all of its people.
const APP_FACTOR: u64 = 100;

const MOST_ENTRIES: u64 = 32;

impl Quotas {
    /// Refuses unless the organiser's tournaments fit, with this transaction's.
    pub async fn check_tournaments(&self, tx: &mut Transaction, organiser: &Viewer) -> Result<()> {
        let factor = organiser.caller().map_or(APP_FACTOR, |_| 1);
        let (most_unfinished, most_stored) = (MOST_UNFINISHED * factor, MOST_STORED * factor);
        let mut over = None;
        for (holder, parts) in organiser
            .payer()
            .holders()
            .filter(|_| self.limits.rate_limits)
        {
            tx.lock_quotas(holder).await?;
            let (unfinished, stored) = tx.count_tournaments(holder).await?;
            over = if unfinished > most_unfinished.div_ceil(parts.into()) {
                Some((
                    "user_unfinished_tournaments",
                    most_unfinished,
                    "finish or cancel one",
                ))
            } else if stored > most_stored.div_ceil(parts.into()) {
                Some(("user_stored_tournaments", most_stored, "delete some"))
            } else {
                return Ok(());
            };
        }
        over.map_or(Ok(()), |(limit, most, remedy)| {
            Err(exceeded(limit, most, remedy, MINUTE))
        })
    }

    /// Refuses unless the user's entries fit, with this transaction's. Those that others have made are
    /// counted apart, so that they keep nobody from joining.
    pub async fn check_entries(
        &self,
        tx: &mut Transaction,
        user: UserId,
        has_joined: bool,
    ) -> Result<()> {
        if self.limits.rate_limits && tx.count_entries(user, has_joined).await? > MOST_ENTRIES {
            let remedy = "the player must first withdraw from a tournament";
            return Err(
                exceeded("user_tournament_entries", MOST_ENTRIES, remedy, MINUTE)
                    .with("user_id", user),
            );
        }
        Ok(())
    }

    /// A turn at changing a tournament.
    pub async fn tournament_turn(&self, id: TournamentId) -> Result<Turn> {
        self.tournament_changes.enter_shared(id.0).await
    }
}
