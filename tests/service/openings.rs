//! The opening protocols, between people and with the engine in either seat.

use http::Method;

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

/// Takes steps such as `h8`, `BLACK`, `add`, `2`, `g8+i9` and `=i9`, each as whoever is awaited.
async fn take_steps(seats: [&Client; 2], path: &str, steps: &str) {
    for step in steps.split_whitespace() {
        let game = seats[0].get(path).await.ok();
        let mover = seats[number(&game["to_act"][0]) as usize - 1];
        let body = match (step, step.parse::<u8>()) {
            ("resign", _) => {
                mover.act(path, "resign").await.ok();
                continue;
            }
            ("undo", _) => {
                mover.act(path, "undo").await.ok();
                continue;
            }
            ("BLACK" | "WHITE", _) => json!({"choose_color": step}),
            ("add", _) => json!({"add_stones": {}}),
            (_, Ok(count)) => json!({"declare_offers": count}),
            _ if step.contains('+') => {
                json!({"offer_fifths": {"points": step.split('+').collect::<Vec<_>>()}})
            }
            _ if step.starts_with('=') => json!({"keep_fifth": step[1..]}),
            _ => json!({"point": step}),
        };
        mover.make(path, body).await.ok();
    }
}

/// Each move and choice in a game's log, with its seat.
async fn steps_of(client: &Client, path: &str) -> Vec<Value> {
    let events = client.events(path).await;
    let steps = events.iter().filter_map(|event| {
        let step = event.get("opening_chosen").or(event.get("moved"))?;
        Some(json!([event["seat"], step]))
    });
    steps.collect()
}

/// Exports a game and imports the file, which the new game must export again unchanged.
async fn through(client: &Client, path: &str, format: &str, query: &str) -> Value {
    let export = format!("export?format={format}");
    let file = client.get(&format!("{path}/{export}{query}")).await.text();
    let answer = client.send(Method::POST, "/v1/games/import", file.clone());
    let game = answer.await.ok()["games"][0].take();
    let again = client.get(&format!("{}/{export}", path_of(&game))).await;
    assert_eq!(again.text(), file);
    game
}

#[tokio::test]
async fn an_opening_keeps_its_choices_seats_and_result_through_an_export() {
    let (_world, replica) = serve(&[]).await;
    let (one, two) = (replica.guest().await, replica.guest().await);
    let ten = "a1+a2+a3+a4+a5+a6+a7+a8+a9+a10";
    let offering = format!("h8 BLACK h9 WHITE h10 BLACK h7 {ten} =a3 b1 resign");
    for (opening, given, steps) in [
        ("PRO", "", "h8 h9 h12 resign"),
        ("SWAP", "", "h8 h9 j10 BLACK a1 resign"),
        ("SWAP2", "", "h8 h9 j10 add g8 k11 WHITE a1 resign"),
        ("SWAP2", "", "h8 h9 j10 add g8 resign"),
        ("SWAP2", "h8 h9 j10", "resign"),
        ("RIF", "", "h8 h9 h10 BLACK h7 g8+i9 resign"),
        ("RIF", "h8 h9 h10 h7 g8", "a1 a2 resign"),
        ("YAMAGUCHI", "", "h8 h9 h10 2 BLACK h7 g8+i9 =i9 resign"),
        (
            "SOOSYRV_8",
            "h8 h9 h10",
            "BLACK h7 2 WHITE g8+i9 =g8 resign",
        ),
        (
            "TARAGUCHI_10",
            "",
            "h8 BLACK h9 BLACK h10 WHITE h7 WHITE g8 BLACK resign",
        ),
        ("TARAGUCHI_10", "", &offering),
    ] {
        let given: Vec<&str> = given.split_whitespace().collect();
        let request = json!({"moves": given, "first_mover": "ME"});
        let path = one.invite(&two, plus(under(opening), request)).await;
        take_steps([&one, &two], &path, steps).await;
        let game = one.get(&path).await.ok();
        let [seats, played] =
            [list(&game["seats"]), &steps_of(&one, &path).await].map(<[_]>::to_vec);
        let names: Value = seats
            .iter()
            .map(|seat| seat["user"]["display_name"].clone())
            .collect();

        let back = through(&one, &path, "sgf", "").await;
        for field in ["rules", "position", "result"] {
            assert_eq!(back[field], game[field], "{field} after {steps}");
        }
        assert_eq!(
            column(list(&back["seats"]), "color"),
            column(&seats, "color")
        );
        assert_eq!(column(list(&back["seats"]), "record_name"), names);
        assert_eq!(steps_of(&one, &path_of(&back)).await, played);
        let table = through(&one, &path, "csv", "").await;
        assert_eq!(steps_of(&one, &path_of(&table)).await, played);

        for ply in 0..moves(&game).len() {
            let part = through(&one, &path, "sgf", &format!("&ply={ply}")).await;
            assert_eq!((&part["rules"], moves(&part).len()), (&game["rules"], ply));
            assert!(played.starts_with(&steps_of(&one, &path_of(&part)).await));
            if ply >= given.len() {
                assert_eq!(column(list(&part["seats"]), "record_name"), names);
            }
        }
    }

    let path = one.create(solo(under("RIF")["rules"].take())).await;
    let steps = "h8 h9 h10 WHITE undo BLACK h7 g8+i9 =i9 undo undo g7+g9 =g9";
    take_steps([&one, &one], &path, steps).await;
    let mut standing = steps_of(&one, &path).await;
    standing.drain(6..9);
    standing.remove(3);
    let back = through(&one, &path, "sgf", "").await;
    assert_eq!(steps_of(&one, &path_of(&back)).await, standing);
}
