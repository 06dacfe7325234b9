//! A deletion that has begun is finished, whatever becomes of its call.

use http::Method;
use sqlx::Executor;

use crate::harness::*;

/// Deletes a player who has a rating and a rated game going, and breaks the call off halfway.
async fn check(kills_the_replica: bool) {
    let (world, mut replica) = serve(&[]).await;
    let (ada, bob) = (replica.user("ada").await, replica.user("bob").await);
    let rated = json!({"rated": true, "time_control": {"fischer": {"initial_ms": 600_000}}});
    let mut game = String::new();
    for resigns in [true, false] {
        game = ada.invite(&bob, plus(gomoku(), rated.clone())).await;
        ada.play(&game, "h8").await.ok();
        bob.play(&game, "h9").await.ok();
        if resigns {
            bob.act(&game, "resign").await.ok();
        }
    }
    for _ in 0..60 {
        ada.create(against_engine(1)).await;
    }

    let mut blocker = world.connect().await;
    blocker.execute("BEGIN; LOCK ratings").await.unwrap();
    let has_begun = eventually("the account to go", async || {
        let deleted = world.ask("SELECT count(delete_time) FROM users").await;
        (deleted == "1").then_some(())
    });
    tokio::select! {
        _ = ada.request(Method::DELETE, "/v1/users/me").send() => panic!("it did not wait"),
        () = has_begun => pause(300).await,
    }
    if kills_the_replica {
        drop(replica);
        replica = world.replica(&[]).await;
    }
    blocker.execute("COMMIT").await.unwrap();

    let bob = bob.at(&replica.address);
    assert_eq!(
        result(&bob.until(&game, is_finished).await),
        (2, "RESIGNATION")
    );
    let left =
        "(SELECT count(*) FROM games) || ' games, ' || (SELECT count(*) FROM ratings) || ' rating'";
    eventually("the traces to go", async || {
        (world.ask(left).await == "2 games, 1 rating").then_some(())
    })
    .await;
}

#[tokio::test]
async fn a_hang_up_leaves_no_game_or_rating_behind() {
    check(false).await;
}

#[tokio::test]
async fn nor_does_a_replica_that_dies() {
    check(true).await;
}
