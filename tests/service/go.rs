//! Go through the lifecycle: captures, undo, and the scoring phase.

use crate::harness::*;

/// Two walls on 9×9, and a hopeless white stone at B5 behind Black's.
fn walled() -> Value {
    let wall = |columns: &str| {
        columns
            .chars()
            .flat_map(|column| (1..=9).map(move |row| format!("{column}{row}")))
            .collect::<Vec<_>>()
    };
    let black = [
        wall("DE"),
        [
            "A2", "B2", "C2", "B1", "A8", "B8", "C8", "B9", "A5", "B4", "B6",
        ]
        .map(String::from)
        .into(),
    ]
    .concat();
    let white = [
        wall("FG"),
        ["H3", "J3", "H7", "J7", "H5", "J5", "B5"]
            .map(String::from)
            .into(),
    ]
    .concat();
    json!({"rules": {"go": {"size": 9}}, "setup": {"black": black, "white": white}})
}

fn dead(verb: &str, points: &[&str]) -> Value {
    json!({verb: {"points": points}})
}

async fn pass_out(black: &Client, white: &Client, game: &str) -> Value {
    black.play(game, "pass").await.ok();
    white.play_all(game, "pass").await
}

#[tokio::test]
async fn an_undo_restores_captured_stones_prisoners_and_the_ko() {
    let (_world, replica) = serve(&[]).await;
    let player = replica.guest().await;
    let game = player.create(solo(json!({"go": {"size": 9}}))).await;
    player.play_all(&game, "B1 C1 A2 D2 B3 C3 J9 B2").await;
    let taken = player.play(&game, "c2").await.ok();
    assert_eq!(taken["events"][0]["moved"]["captures"], json!(["B2"]));
    player.play(&game, "B2").await.refused(400, "KO");

    let retaken = player.play_all(&game, "H9 J8 B2").await;
    assert_eq!(position(&retaken)["captured_by_white"], 1);
    for _ in 0..3 {
        player.act(&game, "undo").await.ok();
    }
    assert_eq!(
        player.get(&game).await.ok()["position"],
        taken["game"]["position"]
    );
    player.play(&game, "B2").await.refused(400, "KO");
}

#[tokio::test]
async fn under_a_handicap_seat_one_is_white_and_the_engine_can_take_it() {
    let (_world, replica) = serve(&[]).await;
    let request = json!({"rules": {"go": {"size": 9, "handicap": 2}}, "opponent": {"engine": {"level": 1}}, "first_mover": "OPPONENT"});
    let game = replica.guest().await.post("/v1/games", request).await.ok();
    assert_eq!(
        (&game["seats"][0]["color"], &game["rules"]["go"]["komi"]),
        (&json!("WHITE"), &json!(0.5))
    );
    assert_eq!((moves(&game).len(), empty_points(&game).len()), (1, 78));
}

#[tokio::test]
async fn people_agree_on_an_exact_set_of_dead_stones() {
    let (_world, replica) = serve(&[]).await;
    let (black, white) = (replica.guest().await, replica.guest().await);
    let game = black.invite(&white, walled()).await;
    let scoring = pass_out(&black, &white, &game).await;
    assert_eq!(
        (
            &position(&scoring)["scoring_phase"]["dead"],
            &scoring["to_act"]
        ),
        (&json!(["B5"]), &json!([1, 2]))
    );
    black.play(&game, "A1").await.refused(400, "NOT_ALLOWED");

    white.make(&game, dead("propose_dead", &[])).await.ok();
    black
        .make(&game, dead("accept_dead", &["B5"]))
        .await
        .refused(409, "VERSION_CONFLICT");
    black.make(&game, dead("propose_dead", &["B5"])).await.ok();
    let agreed = white.make(&game, dead("accept_dead", &["b5"])).await.ok();
    assert_eq!(
        agreed["game"]["result"],
        json!({"winner_seat": 1, "winner_color": "BLACK", "reason": "SCORE", "margin": 1.5})
    );
}

#[tokio::test]
async fn nobody_holds_a_game_hostage_by_resuming_or_by_silence() {
    let (world, replica) = serve(&[]).await;
    let (black, white) = (replica.guest().await, replica.guest().await);
    let game = black.invite(&white, walled()).await;
    let resume = async |player: &Client| player.make(&game, json!({"resume": {}})).await;
    for (round, player) in [&white, &white, &black, &black, &white]
        .into_iter()
        .enumerate()
    {
        pass_out(&black, &white, &game).await;
        if round == 2 {
            resume(&white).await.refused(400, "NOT_ALLOWED");
        }
        assert_eq!(is_finished(&resume(player).await.ok()["game"]), round == 4);
    }
    assert_eq!(result(&black.get(&game).await.ok()), (1, "SCORE"));

    let hasty = world.replica(&[("TENGEN_SCORING_LIMIT_MS", "200")]).await;
    let game = black.at(&hasty.address).invite(&white, walled()).await;
    pass_out(&black, &white, &game).await;
    assert_eq!(result(&black.until(&game, is_finished).await), (1, "SCORE"));
}

#[tokio::test]
async fn the_engine_accepts_only_its_own_reading() {
    let (_world, replica) = serve(&[]).await;
    let cheat = replica.guest().await;
    let seating = json!({"opponent": {"engine": {"level": 3}}, "first_mover": "OPPONENT"});
    let path = cheat.create(plus(walled(), seating)).await;
    let mut game = cheat.get(&path).await.ok();
    while !is_finished(&game) {
        let action = if may(&game, 2, "PASS") {
            json!({"point": "pass"})
        } else {
            dead("propose_dead", &["E5"])
        };
        game = cheat.make(&path, action).await.ok()["game"].take();
    }
    assert_eq!(result(&game), (1, "SCORE"));
    assert_eq!(
        kinds(&cheat.events(&path).await)
            .iter()
            .filter(|&&kind| kind == "resumed")
            .count(),
        2
    );
}
