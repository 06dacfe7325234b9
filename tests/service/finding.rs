//! Finding a game to join or to watch, and getting the colour that was meant.

use crate::harness::*;

#[tokio::test]
async fn the_lobby_and_the_public_games_take_the_same_filters() {
    let (_world, replica) = serve(&[]).await;
    let (ada, bob, cy) = (
        replica.user("ada").await,
        replica.user("bob").await,
        replica.guest().await,
    );
    let mut games = Vec::new();
    for terms in [
        json!({"rules": {"gomoku": {"variant": "RENJU"}}, "rated": true, "time_control": {"per_move": {"limit_ms": 600_000}}}),
        json!({"rules": {"gomoku": {"size": 9}}}),
        json!({"rules": {"go": {"size": 9}}}),
        json!({"rules": {"lianliankan": {}}}),
    ] {
        games.push(
            ada.create(plus(
                terms,
                json!({"opponent": {"anyone": {}}, "visibility": "PUBLIC"}),
            ))
            .await,
        );
    }
    ada.create(against_engine(1)).await;
    for route in ["/v1/lobby", "/v1/public-games"] {
        for (query, wanted) in [
            ("", &[3, 2, 1, 0][..]),
            ("game=GOMOKU", &[1, 0]),
            ("variant=RENJU", &[0]),
            ("game=GO&size=9", &[2]),
            ("game=GO&size=19", &[]),
            ("game=LIANLIANKAN", &[3]),
            ("rated=true", &[0]),
            ("rated=false&game=GOMOKU", &[1]),
        ] {
            let wanted: Vec<_> = wanted.iter().map(|&place| games[place].clone()).collect();
            assert_eq!(
                cy.paths(&format!("{route}?{query}")).await,
                wanted,
                "{route}?{query}"
            );
        }
        for query in ["size=9", "game=GO&variant=RENJU"] {
            cy.get(&format!("{route}?{query}"))
                .await
                .refused(400, "INVALID_ARGUMENT");
        }
        for game in games.iter().filter(|_| route == "/v1/lobby") {
            bob.act(game, "join").await.ok();
        }
    }
    ada.act(&games[1], "resign").await.ok();
    assert_eq!(cy.paths("/v1/public-games").await.len(), 3);
    assert_eq!(
        cy.paths("/v1/public-games?state=FINISHED").await,
        games[1..2]
    );
}

#[tokio::test]
async fn an_invitation_can_be_read_before_joining() {
    let (_world, replica) = serve(&[]).await;
    let (ada, bob) = (replica.user("ada").await, replica.guest().await);
    let request = json!({"rules": {"go": {"handicap": 4}}, "opponent": {"invite": {}}, "color": "WHITE", "labels": {"note": "private"}});
    let game = ada.post("/v1/games", request).await.ok();
    let invite = format!("/v1/invites/{}", text(&game["invite_code"]).to_uppercase());
    let answer = bob.get(&invite).await;
    let read = answer.ok();
    assert_eq!(
        (
            &read["open"],
            &read["inviter"]["display_name"],
            &read["rules"]
        ),
        (&json!(true), &json!("ada"), &game["rules"])
    );
    assert_eq!(
        (&read["seat"], &read["color"], &read["expire_time"]),
        (&json!(2), &json!("BLACK"), &game["deadline_time"])
    );
    assert!(!answer.text().contains("private"));
    bob.act(&invite, "join").await.ok();
    assert_eq!(replica.guest().await.get(&invite).await.ok()["open"], false);
}

#[tokio::test]
async fn color_gives_the_caller_that_colour_whoever_moves_first() {
    let (_world, replica) = serve(&[]).await;
    let ada = replica.guest().await;
    let create = async |terms: &Value, more: Value| {
        ada.post(
            "/v1/games",
            plus(
                plus(terms.clone(), json!({"opponent": {"invite": {}}})),
                more,
            ),
        )
        .await
    };
    for terms in [
        gomoku(),
        plus(gomoku(), json!({"moves": ["h8"]})),
        json!({"rules": {"go": {}}}),
        json!({"rules": {"go": {"handicap": 2}}}),
    ] {
        for color in ["BLACK", "WHITE"] {
            let game = create(&terms, json!({"color": color})).await.ok();
            let own = list(&game["seats"])
                .iter()
                .find(|seat| seat["user"]["id"] == ada.id());
            assert_eq!(own.unwrap()["color"], color, "{terms}");
        }
    }
    for terms in [
        plus(gomoku(), json!({"first_mover": "ME"})),
        json!({"rules": {"gomoku": {"opening": "SWAP2"}}}),
        json!({"rules": {"lianliankan": {}}}),
    ] {
        let problem = create(&terms, json!({"color": "BLACK"}))
            .await
            .refused(400, "INVALID_ARGUMENT");
        assert_eq!(problem["metadata"]["field"], "color");
    }
}
