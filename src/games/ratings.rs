//! What the end of a rated game does to its players' ratings.

use tengen_rules::{BySeat, Seat};

use crate::error::Result;
use crate::lifecycle::{Game, Rating};
use crate::store::{StoredGame, Transaction};

pub fn are_changed_by(game: &Game) -> bool {
    game.terms().rated && game.result().is_some_and(|result| result.counts())
}

pub async fn update(tx: &mut Transaction, stored: &StoredGame) -> Result<()> {
    let game = &stored.game;
    let [Some(first), Some(second)] = game.players().0.each_ref().map(|player| player.user())
    else {
        return Ok(());
    };
    let (users, pool) = (BySeat([first, second]), game.rules().pool());
    let mut order = Seat::BOTH;
    order.sort_by_key(|&seat| users[seat]);

    let mut before = BySeat([Rating::NEW; 2]);
    for seat in order {
        before[seat] = tx.lock_rating(users[seat], stored.realm, &pool).await?;
    }
    let after = Rating::after_game(before, game.result().and_then(|result| result.winner));
    for seat in order {
        tx.set_rating(users[seat], &pool, after[seat]).await?;
    }
    tx.record_rating_changes(stored.id, before, after).await
}
