//! The opening protocols, between people and with the engine in either seat.

use crate::harness::*;

const OPENINGS: [&str; 9] = [
    "CLASSIC",
    "PRO",
    "LONG_PRO",
    "SWAP",
    "SWAP2",
    "RIF",
    "YAMAGUCHI",
    "SOOSYRV_8",
    "TARAGUCHI_10",
];

fn under(opening: &str) -> Value {
    json!({"rules": {"gomoku": {"variant": "RENJU", "opening": opening}}})
}

#[tokio::test]
async fn the_engine_plays_either_seat_of_every_opening_and_its_hints_are_legal() {
    let (_world, replica) = serve(&[]).await;
    let player = replica.guest().await;
    for (opening, first_mover) in OPENINGS
        .into_iter()
        .flat_map(|opening| [(opening, "ME"), (opening, "OPPONENT")])
    {
        let seating = json!({"opponent": {"engine": {"level": 2}}, "first_mover": first_mover});
        let mut game = player
            .post("/v1/games", plus(under(opening), seating))
            .await
            .ok();
        let path = path_of(&game);
        while moves(&game).len() < 7 {
            let hint = player
                .post(&format!("{path}/hint"), json!({"think_ms": 5}))
                .await
                .ok();
            game = player.make(&path, hint["move"].clone()).await.ok()["game"].take();
        }
        assert_eq!(position(&game)["opening_step"], Value::Null, "{opening}");
        assert_ne!(game["seats"][0]["color"], game["seats"][1]["color"]);
    }
}

#[tokio::test]
async fn in_swap2_seats_have_no_colour_until_one_is_chosen() {
    let (_world, replica) = serve(&[]).await;
    let (opener, other) = (replica.guest().await, replica.guest().await);
    let path = opener.invite(&other, under("SWAP2")).await;
    let game = opener.play_all(&path, "h8 h9 j10").await;
    assert_eq!(
        column(list(&game["seats"]), "color"),
        json!(["COLOR_UNSPECIFIED", "COLOR_UNSPECIFIED"])
    );
    assert!(may(&game, 2, "ADD_STONES") && !may(&game, 2, "POINT"));
    other
        .play(&path, "a1")
        .await
        .refused(400, "OPENING_VIOLATION");

    other.make(&path, json!({"add_stones": {}})).await.ok();
    other.play_all(&path, "g8 k11").await;
    let game = opener
        .make(&path, json!({"choose_color": "white"}))
        .await
        .ok()["game"]
        .take();
    assert_eq!(
        column(list(&game["seats"]), "color"),
        json!(["WHITE", "BLACK"])
    );
    assert_eq!(game["to_act"], json!([1]));
    let resigned = opener.act(&path, "resign").await.ok();
    assert_eq!(
        resigned["game"]["result"],
        json!({"winner_seat": 2, "winner_color": "BLACK", "reason": "RESIGNATION"})
    );
}

#[tokio::test]
async fn under_rif_the_opening_is_named_and_mirrored_fifth_moves_are_refused() {
    let (_world, replica) = serve(&[]).await;
    let (black, white) = (replica.guest().await, replica.guest().await);
    let path = black.invite(&white, under("RIF")).await;
    black
        .play(&path, "a1")
        .await
        .refused(400, "OPENING_VIOLATION");
    let game = black.play_all(&path, "h8 h9 h10").await;
    assert_eq!(
        position(&game)["opening_name"],
        json!({"code": "D1", "romaji": "Kansei", "chinese": "寒星"})
    );
    white
        .make(&path, json!({"choose_color": "WHITE"}))
        .await
        .ok();
    assert_eq!(
        position(&white.play_all(&path, "h7").await)["opening_step"]["fifth_count"],
        2
    );

    let offer = |points: [&str; 2]| json!({"offer_fifths": {"points": points}});
    black
        .make(&path, offer(["g8", "i8"]))
        .await
        .refused(400, "OPENING_VIOLATION");
    black.make(&path, offer(["g8", "i9"])).await.ok();
    white
        .make(&path, json!({"keep_fifth": "i8"}))
        .await
        .refused(400, "OPENING_VIOLATION");
    let kept = white.make(&path, json!({"keep_fifth": "i9"})).await.ok();
    assert_eq!(kinds(list(&kept["events"])), ["opening_chosen", "moved"]);
    assert_eq!(
        (
            &kept["events"][1]["moved"]["color"],
            &kept["game"]["to_act"]
        ),
        (&json!("BLACK"), &json!([2]))
    );
}
