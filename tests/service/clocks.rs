//! Clocks and other deadlines, as they pass in the database.

use crate::harness::*;

fn timed(control: Value) -> Value {
    plus(gomoku(), json!({"time_control": control}))
}

fn remaining(game: &Value, seat: usize) -> u64 {
    number(&game["seats"][seat - 1]["clock"]["remaining_ms"])
}

#[tokio::test]
async fn a_flag_falls_though_nobody_calls_and_its_replica_is_gone() {
    let (world, first) = serve(&[]).await;
    let second = world.replica(&[]).await;
    let (black, white) = (first.guest().await, first.guest().await);
    let game = black
        .invite(
            &white,
            timed(json!({"byoyomi": {"main_ms": 300, "period_ms": 200, "periods": 2}})),
        )
        .await;
    drop(first);
    eventually("the flag", async || {
        (world.ask("SELECT state FROM games").await == "finished").then_some(())
    })
    .await;
    let lost = black.at(&second.address).get(&game).await.ok();
    assert_eq!(
        (result(&lost), remaining(&lost, 1), remaining(&lost, 2)),
        ((2, "TIMEOUT"), 0, 300)
    );
}

#[tokio::test]
async fn no_read_or_move_ignores_a_fallen_flag_that_no_sweep_has_seen() {
    let (world, replica) = serve(&[]).await;
    world.execute("CREATE FUNCTION never() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.wake_time = NULL; RETURN NEW; END';
                   CREATE TRIGGER never_wake BEFORE INSERT OR UPDATE ON games FOR EACH ROW EXECUTE FUNCTION never()").await;
    let (black, white) = (replica.guest().await, replica.guest().await);
    let mut games = Vec::new();
    for _ in 0..3 {
        games.push(
            black
                .invite(&white, timed(json!({"per_move": {"limit_ms": 100}})))
                .await,
        );
    }
    pause(150).await;
    black.play(&games[0], "h8").await.refused(400, "GAME_OVER");
    assert_eq!(result(&white.get(&games[1]).await.ok()), (2, "TIMEOUT"));
    assert_eq!(
        white.all("/v1/games?state=FINISHED", "games").await.len(),
        3
    );
}

#[tokio::test]
async fn an_undo_gives_the_clocks_back_and_the_engine_is_charged_without_a_deadline() {
    let (_world, replica) = serve(&[]).await;
    let player = replica.guest().await;
    let control = json!({"time_control": {"fischer": {"initial_ms": 600_000, "increment_ms": 0}}});
    let game = player.create(plus(against_slow_engine(100), control)).await;
    pause(50).await;
    let update = player.play(&game, "g9").await.ok();
    assert_eq!(
        update["events"][0]["moved"]["clocks"][1]["deadline_time"],
        Value::Null
    );
    assert!(remaining(&update["game"], 1) <= 599_950 && remaining(&update["game"], 2) < 600_000);

    let undone = player.act(&game, "undo").await.ok();
    assert_eq!(
        column(
            list(&undone["events"][0]["undone"]["clocks"]),
            "remaining_ms"
        ),
        json!([600_000, 600_000])
    );
}

#[tokio::test]
async fn a_game_that_nobody_joins_expires_and_a_player_who_stays_away_loses() {
    let (world, hasty) = serve(&[("TENGEN_JOIN_LIMIT_MS", "100")]).await;
    let strict = world.replica(&[("TENGEN_ABSENCE_LIMIT_MS", "100")]).await;
    let (host, friend) = (strict.guest().await, strict.guest().await);
    let unjoined = host
        .at(&hasty.address)
        .create(plus(gomoku(), json!({"opponent": {"anyone": {}}})))
        .await;
    let (with_engine, deserted) = (
        host.create(against_engine(1)).await,
        host.invite(&friend, gomoku()).await,
    );

    assert_eq!(
        result(&host.until(&unjoined, is_finished).await),
        (0, "EXPIRED")
    );
    assert_eq!(
        result(&host.until(&deserted, is_finished).await),
        (2, "ABANDONED")
    );
    assert_eq!(host.get(&with_engine).await.ok()["state"], "ACTIVE");
}

#[tokio::test]
async fn nobody_loses_on_time_to_an_outage() {
    let (world, replica) = serve(&[]).await;
    let (black, white) = (replica.guest().await, replica.guest().await);
    let game = black
        .invite(&white, timed(json!({"per_move": {"limit_ms": 5000}})))
        .await;
    drop(replica);
    pause(5500).await;

    let replica = world.replica(&[]).await;
    let black = black.at(&replica.address);
    black.play(&game, "h8").await.ok();
    let events = black.events(&game).await;
    assert_eq!(
        kinds(&events),
        ["created", "joined", "clocks_adjusted", "moved"]
    );
    assert!(number(&events[2]["clocks_adjusted"]["added_ms"]) >= 5500);
}
