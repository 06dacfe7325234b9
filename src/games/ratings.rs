//! The ratings that a rated game shows, and what its end does to them.

use tengen_rules::{BySeat, Seat};

use crate::error::Result;
use crate::lifecycle::{Game, Rating, UserId};
use crate::store::{SeatRatings, StoredGame, Transaction};

pub fn are_changed_by(game: &Game) -> bool {
    game.terms().rated && game.result().is_some_and(|result| result.counts()) && !game.is_no_show()
}

/// Stores with a rated game the ratings that its people have now.
pub async fn note_seated(tx: &mut Transaction, stored: &mut StoredGame) -> Result<()> {
    if !stored.game.terms().rated {
        return Ok(());
    }
    let ratings = current(tx, &stored.game).await?;
    stored.ratings.before = BySeat::from_fn(|seat| Some(ratings[seat]?.1.rating));
    tx.set_seat_ratings(stored.id, stored.ratings).await
}

/// Changes the ratings for a game that has just ended. Call it before the game is saved, since that
/// ends its players' absence.
pub async fn update(tx: &mut Transaction, stored: &mut StoredGame) -> Result<()> {
    let (game, pool) = (&stored.game, stored.game.rules().pool());
    let mut in_order = people(game);
    in_order.sort();
    for user in in_order {
        tx.lock_rating(user, stored.realm, &pool).await?;
    }
    let BySeat([Some(first), Some(second)]) = current(tx, game).await? else {
        return Ok(());
    };
    let (users, before) = (BySeat([first.0, second.0]), BySeat([first.1, second.1]));
    let after = Rating::after_game(before, game.result().and_then(|result| result.winner));
    for seat in Seat::BOTH {
        tx.set_rating(users[seat], &pool, after[seat]).await?;
    }
    stored.ratings = SeatRatings {
        before: BySeat::from_fn(|seat| Some(before[seat].rating)),
        changes: Some(BySeat::from_fn(|seat| {
            after[seat].rating - before[seat].rating
        })),
    };
    tx.set_seat_ratings(stored.id, stored.ratings).await
}

fn people(game: &Game) -> Vec<UserId> {
    game.players()
        .0
        .iter()
        .filter_map(|player| player.user())
        .collect()
}

/// The person in each seat, with that person's rating in the game's pool.
async fn current(tx: &mut Transaction, game: &Game) -> Result<BySeat<Option<(UserId, Rating)>>> {
    let (all, pool) = (tx.ratings_of(&people(game)).await?, game.rules().pool());
    Ok(BySeat::from_fn(|seat| {
        let user = game.players()[seat].user()?;
        let found = all
            .iter()
            .find(|(id, each)| *id == user && each.pool == pool);
        Some((user, found.map_or(Rating::NEW, |(_, each)| each.rating)))
    }))
}
