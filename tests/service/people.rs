//! Finding an opponent, offers, and who may see a game.

use futures_util::future::join_all;

use crate::harness::*;

fn against(opponent: Value) -> Value {
    plus(gomoku(), json!({"opponent": opponent}))
}

async fn offer(player: &Client, game: &str, kind: &str) -> String {
    let update = player
        .post(&format!("{game}/offers"), json!({"kind": kind}))
        .await
        .ok();
    format!(
        "{game}/offers/{}",
        text(&update["events"][0]["offered"]["offer"]["id"])
    )
}

#[tokio::test]
async fn a_challenge_is_joined_or_declined_by_its_addressee_alone() {
    let (_world, replica) = serve(&[]).await;
    let (host, friend, stranger) = (
        replica.guest().await,
        replica.guest().await,
        replica.guest().await,
    );
    let challenge = plus(
        against(json!({"user": {"user_id": friend.id()}})),
        json!({"visibility": "PUBLIC"}),
    );

    let game = host.create(challenge.clone()).await;
    assert_eq!(
        path_of(&friend.get("/v1/games?state=WAITING").await.ok()["games"][0]),
        game
    );
    host.play(&game, "h8").await.refused(400, "NOT_YOUR_TURN");
    host.act(&game, "join").await.refused(400, "NOT_ALLOWED");
    stranger
        .act(&game, "join")
        .await
        .refused(403, "PERMISSION_DENIED");
    assert_eq!(
        friend.act(&game, "join").await.ok()["game"]["state"],
        "ACTIVE"
    );
    host.delete(&game).await.refused(400, "NOT_ALLOWED");

    let game = host.create(challenge).await;
    assert_eq!(
        result(&friend.act(&game, "decline").await.ok()["game"]),
        (0, "DECLINED")
    );
}

#[tokio::test]
async fn an_invitation_needs_its_code_which_only_the_creator_sees() {
    let (_world, replica) = serve(&[]).await;
    let (host, friend, late) = (
        replica.guest().await,
        replica.guest().await,
        replica.guest().await,
    );
    let created = host
        .post("/v1/games", against(json!({"invite": {}})))
        .await
        .ok();
    let (join, code) = (
        format!("{}/join", path_of(&created)),
        text(&created["invite_code"]),
    );

    friend
        .post(&join, json!({"invite_code": "wrong"}))
        .await
        .refused(404, "NOT_FOUND");
    let joined = friend
        .post(&join, json!({"invite_code": code.to_uppercase()}))
        .await
        .ok();
    assert_eq!(joined["game"]["invite_code"], "");
    assert_eq!(
        joined["game"]["seats"][1]["user"]["display_name"],
        friend.session["user"]["display_name"]
    );
    late.post(&join, json!({"invite_code": code}))
        .await
        .refused(400, "SEAT_TAKEN");
}

#[tokio::test]
async fn one_of_many_gets_a_seat_from_the_lobby() {
    let (_world, replica) = serve(&[]).await;
    let host = replica.guest().await;
    let game = host.create(against(json!({"anyone": {}}))).await;
    let crowd = join_all((0..8).map(|_| replica.guest())).await;
    assert_eq!(
        path_of(&crowd[0].get("/v1/lobby").await.ok()["games"][0]),
        game
    );
    let onlooker = replica.guest().await.stream(&format!("{game}/watch")).await;

    let answers = join_all(crowd.iter().map(|player| player.act(&game, "join"))).await;
    let losers: Vec<_> = answers
        .iter()
        .filter(|answer| answer.status != 200)
        .collect();
    assert_eq!(losers.len(), 7);
    for loser in losers {
        loser.refused(400, "SEAT_TAKEN");
    }
    assert_eq!(host.get("/v1/lobby").await.ok()["games"], json!([]));

    host.play(&game, "h8").await.ok();
    let (seen, end) = onlooker.rest().await;
    assert_eq!(
        (kinds(&seen), end.as_deref()),
        (vec!["created", "joined"], Some("NOT_FOUND"))
    );
}

#[tokio::test]
async fn a_public_game_is_read_but_not_played_by_others() {
    let (_world, replica) = serve(&[]).await;
    let (host, friend, onlooker) = (
        replica.guest().await,
        replica.guest().await,
        replica.guest().await,
    );
    let game = host
        .invite(&friend, plus(gomoku(), json!({"visibility": "PUBLIC"})))
        .await;
    host.play(&game, "h8").await.ok();
    assert_eq!(moves(&onlooker.get(&game).await.ok()), ["h8"]);
    onlooker
        .play(&game, "h9")
        .await
        .refused(403, "PERMISSION_DENIED");
    for (player, count) in [(&host, 0), (&friend, 1), (&onlooker, 0)] {
        assert_eq!(
            player.all("/v1/games?my_turn=true", "games").await.len(),
            count
        );
    }
}

#[tokio::test]
async fn offers_are_accepted_declined_withdrawn_or_lapse() {
    let (_world, replica) = serve(&[]).await;
    let (black, white) = (replica.guest().await, replica.guest().await);
    let game = black.invite(&white, gomoku()).await;
    black.play(&game, "h8").await.ok();

    let draw = offer(&black, &game, "DRAW").await;
    black.act(&draw, "accept").await.refused(400, "NOT_ALLOWED");
    assert_eq!(
        white.act(&draw, "decline").await.ok()["game"]["position_version"],
        1
    );
    black
        .act(&offer(&black, &game, "DRAW").await, "withdraw")
        .await
        .ok();
    let lapsing = offer(&black, &game, "UNDO").await;
    assert_eq!(
        white.play(&game, "h9").await.ok()["events"][1]["offer_closed"]["outcome"],
        "LAPSED"
    );
    white
        .act(&lapsing, "accept")
        .await
        .refused(404, "NOT_FOUND");

    let asked = black.act(&game, "undo").await.ok();
    let undo = format!("{game}/offers/{}", text(&asked["game"]["offers"][0]["id"]));
    assert!(moves(&white.act(&undo, "accept").await.ok()["game"]).is_empty());
    let drawn = black
        .act(&offer(&white, &game, "DRAW").await, "accept")
        .await
        .ok();
    assert_eq!(
        drawn["game"]["result"],
        json!({"winner_seat": 0, "winner_color": "COLOR_UNSPECIFIED", "reason": "AGREEMENT"})
    );
}

#[tokio::test]
async fn a_game_is_aborted_only_before_both_have_moved() {
    let (_world, replica) = serve(&[]).await;
    let (black, white) = (replica.guest().await, replica.guest().await);
    let (early, late) = (
        black.invite(&white, gomoku()).await,
        black.invite(&white, gomoku()).await,
    );
    for game in [&early, &late] {
        black.play(game, "h8").await.ok();
    }
    white.play(&late, "h9").await.ok();
    assert_eq!(
        result(&white.act(&early, "abort").await.ok()["game"]),
        (0, "ABORTED")
    );
    white.act(&late, "abort").await.refused(400, "NOT_ALLOWED");
}
