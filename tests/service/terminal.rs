//! A game as plain text, and polling by its `ETag`.

use crate::harness::*;

fn at_terminal(client: &Client) -> Client {
    client.with("accept", "text/plain")
}

#[track_caller]
fn printed(answer: &Answer) -> String {
    let kind = (answer.status, answer.header("content-type"));
    assert_eq!(
        kind,
        (200, "text/plain; charset=utf-8"),
        "{}",
        answer.text()
    );
    answer.text()
}

#[track_caller]
fn assert_ends(answer: Answer, wanted: &str) {
    let text = printed(&answer);
    assert!(text.ends_with(&format!("\n{wanted}\n")), "{text}");
}

async fn named(replica: &Replica, name: &str) -> Client {
    let (anyone, account) = (replica.anyone(), json!({"display_name": name}));
    anyone.sign_in("/v1/auth/guest", account).await
}

#[tokio::test]
async fn a_move_as_text_has_the_diagram_the_reply_and_the_turn() {
    let (_world, replica) = serve(&[]).await;
    let ada = named(&replica, "Ada").await;
    let terminal = at_terminal(&ada);
    let created = printed(&terminal.post("/v1/games", against_engine(1)).await);
    let id = created
        .lines()
        .next()
        .unwrap()
        .strip_prefix("Game ")
        .unwrap();
    let game = format!("/v1/games/{id}");

    let played = printed(&terminal.keyed("one").play(&game, "h8").await);
    let reply = moves(&ada.get(&game).await.ok())[1].to_owned();
    let diagram = ada.get(&format!("{game}/export?format=text")).await.text();
    assert_eq!(
        played,
        format!("Game {id}\n{diagram}\nThe engine played {reply}.\nBlack (Ada) to move.\n")
    );
    assert_eq!(
        printed(&terminal.keyed("one").play(&game, "h8").await),
        played
    );

    terminal
        .play(&game, "h8")
        .await
        .refused(400, "POINT_OCCUPIED");
    assert!(terminal.get("/v1/games").await.ok()["games"].is_array());
    let resigned = terminal.act(&game, "resign").await;
    assert_ends(resigned, "White (the engine) wins by resignation.");

    let slow = ada.create(against_slow_engine(10_000)).await;
    assert_ends(
        terminal
            .make(&slow, json!({"point": "g9", "wait_ms": 0}))
            .await,
        "The engine is thinking: read the game again for its reply.",
    );
}

#[tokio::test]
async fn the_text_says_what_is_awaited_in_every_phase() {
    let (_world, replica) = serve(&[]).await;
    let (ada, bob) = (named(&replica, "Ada").await, named(&replica, "Bob").await);
    let race =
        json!({"rules": {"lianliankan": {}}, "opponent": {"invite": {}}, "visibility": "PUBLIC"});
    let race = ada.post("/v1/games", race).await.ok();
    let (game, code) = (path_of(&race), text(&race["invite_code"]));
    let (terminal, other) = (at_terminal(&ada), at_terminal(&bob));
    assert!(printed(&terminal.get(&game).await).contains(code));
    assert_ends(other.get(&game).await, "Waiting for somebody to join.");
    let joined = other.act(&format!("/v1/invites/{code}"), "join").await;
    assert_ends(joined, "Seat 1 (Ada) and Seat 2 (Bob) to move.");
    assert_ends(other.act(&game, "abort").await, "The game was called off.");

    let clock = json!({"time_control": {"per_move": {"limit_ms": 5_400_000}}});
    let game = ada.invite(&bob, plus(gomoku(), clock)).await;
    ada.play(&game, "h8").await.ok();
    let offers = format!("{game}/offers");
    let offered = printed(&terminal.post(&offers, json!({"kind": "DRAW"})).await);
    let wanted = "Black (Ada) offers a draw, in offer ";
    assert!(
        offered.contains(wanted) && offered.contains("Clocks: Black (Ada) 1:30:00; "),
        "{offered}"
    );

    let challenge = json!({"opponent": {"user": {"user_id": bob.id()}}});
    let game = ada.create(plus(gomoku(), challenge)).await;
    assert_ends(other.get(&game).await, "White (Bob) to join or decline.");

    let rif = json!({"gomoku": {"variant": "RENJU", "opening": "RIF"}});
    let rif = ada.create(solo(rif)).await;
    ada.play_all(&rif, "h8 h9 i9").await;
    ada.make(&rif, json!({"choose_color": "WHITE"})).await.ok();
    ada.play(&rif, "g7").await.ok();
    let fifths = json!({"offer_fifths": {"points": ["i8", "j10"]}});
    let offered = printed(&terminal.make(&rif, fifths).await);
    let wanted = "On offer: i8 j10.\nWhite (Ada) to move, in seat 2.\n";
    assert!(offered.ends_with(wanted), "{offered}");

    let go = ada.create(solo(json!({"go": {"size": 9}}))).await;
    ada.play_all(&go, "E5 pass").await;
    let scoring = printed(&terminal.play(&go, "pass").await);
    assert!(
        scoring.contains("Dead stones: none. Points: Black 81, White 7.5."),
        "{scoring}"
    );
}

#[tokio::test]
async fn every_call_that_answers_with_a_game_can_give_text() {
    let (world, replica) = serve(&[]).await;
    let app = at_terminal(&world.app(&replica, "bot").await);
    let players = json!({"players": [{"external_id": "ada"}, {"engine": {}}]});
    let created = printed(&app.post("/v1/app/games", plus(gomoku(), players)).await);
    let id = &created.lines().next().unwrap()["Game ".len()..];
    let link = app.act(&format!("/v1/games/{id}"), "share").await.ok();
    let shared = format!("/v1/shared/{}", text(&link["token"]));
    assert_eq!(
        printed(&at_terminal(&replica.anyone()).get(&shared).await),
        created
    );
    printed(&app.act(&format!("/v1/app/games/{id}"), "abort").await);

    let lobby = plus(gomoku(), json!({"opponent": {"anyone": {}}}));
    let game = replica.guest().await.create(lobby).await;
    printed(&at_terminal(&replica.guest().await).act(&game, "join").await);
}

#[tokio::test]
async fn a_tag_holds_while_a_clock_runs_and_changes_with_all_else() {
    let (world, replica) = serve(&[]).await;
    let second = world.replica(&[]).await;
    let (ada, bob) = (replica.guest().await, replica.guest().await);
    let clock = json!({"fischer": {"initial_ms": 600_000}});
    let terms = json!({"time_control": clock, "labels": {"a": "1", "b": "2"}});
    let game = ada.invite(&bob, plus(gomoku(), terms)).await;
    ada.play(&game, "h8").await.ok();
    bob.play(&game, "h9").await.ok();
    let mut tag = ada.get(&game).await.header("etag").to_owned();
    let poll =
        async |client: &Client, tag: &str| client.with("if-none-match", tag).get(&game).await;

    pause(20).await;
    let strong = tag.strip_prefix("W/").unwrap();
    for held in [&*tag, strong, &format!("\"other\", {tag}"), "*"] {
        let answer = poll(&ada.at(&second.address), held).await;
        assert_eq!((answer.status, answer.header("etag")), (304, &*tag));
        assert!(answer.body.is_empty() && answer.header("content-length").is_empty());
    }
    assert_eq!(poll(&at_terminal(&ada), &tag).await.status, 200);
    assert_eq!(poll(&bob, &tag).await.status, 200, "labels are Ada's alone");
    let stranger = replica.guest().await;
    poll(&stranger, "*").await.refused(404, "NOT_FOUND");

    let mut has_changed = async || {
        let answer = poll(&ada, &tag).await;
        tag = answer.header("etag").to_owned();
        answer.status == 200
    };
    ada.play(&game, "i9").await.ok();
    assert!(has_changed().await);
    let name = json!({"display_name": "Robert"});
    bob.patch("/v1/users/me", name).await.ok();
    assert!(has_changed().await);
    assert!(!has_changed().await);

    let link = ada.act(&game, "share").await.ok();
    let (anyone, shared) = (
        replica.anyone(),
        format!("/v1/shared/{}", text(&link["token"])),
    );
    let holder = anyone.with("if-none-match", anyone.get(&shared).await.header("etag"));
    assert_eq!(holder.get(&shared).await.status, 304);
}
