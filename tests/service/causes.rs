//! What a page needs to word refusals and warnings itself, and to know before anybody signs in.

use crate::harness::*;

#[tokio::test]
async fn a_broad_reason_comes_with_its_cause() {
    let (_world, replica) = serve(&[]).await;
    let client = replica.guest().await;
    let rules = json!({"gomoku": {"variant": "RENJU", "opening": "RIF"}});
    let game = client
        .create(plus(solo(rules), json!({"undo": "OFF"})))
        .await;
    let cause = async |route: &str, body: Value, reason: &str| {
        let answer = client.post(&format!("{game}/{route}"), body).await;
        answer.refused(400, reason)["metadata"].clone()
    };

    let outside = cause("moves", json!({"point": "a1"}), "OPENING_VIOLATION").await;
    assert_eq!(outside, json!({"cause": "OUTSIDE_REGION"}));
    client.play_all(&game, "h8 h9 h10").await;
    client
        .make(&game, json!({"choose_color": "WHITE"}))
        .await
        .ok();
    client.play_all(&game, "h7").await;
    let mirrored = json!({"offer_fifths": {"points": ["g8", "i8"]}});
    assert_eq!(
        cause("moves", mirrored, "OPENING_VIOLATION").await,
        json!({"cause": "MIRRORED_OFFERS", "points": "g8 i8"})
    );
    for (route, expected) in [
        ("undo", "NO_UNDO"),
        ("hide", "WRONG_STATE"),
        ("claim-foul", "WRONG_GAME_KIND"),
    ] {
        let metadata = cause(route, json!({}), "NOT_ALLOWED").await;
        assert_eq!(metadata["cause"], expected);
    }
    let users = client.get("/v1/admin/users").await;
    let problem = users.refused(403, "PERMISSION_DENIED");
    assert_eq!(problem["metadata"]["cause"], "NOT_AUTHORIZED");
}

#[tokio::test]
async fn the_ways_in_are_known_before_trying_them() {
    let (world, replica) = serve(&[("TENGEN_GUESTS", "off")]).await;
    assert_eq!(
        replica.anyone().get("/v1/auth/options").await.ok(),
        json!({"guests": false, "registration": true})
    );
    let closed = world.replica(&[("TENGEN_REGISTRATION", "off")]).await;
    assert_eq!(
        closed.anyone().get("/v1/auth/options").await.ok(),
        json!({"guests": true, "registration": false})
    );
}

#[tokio::test]
async fn an_invitation_is_read_with_no_token_unless_it_is_an_apps() {
    let (world, replica) = serve(&[]).await;
    let invite = async |host: &Client| {
        let request = plus(gomoku(), json!({"opponent": {"invite": {}}}));
        let game = host.post("/v1/games", request).await.ok();
        format!("/v1/invites/{}", text(&game["invite_code"]))
    };
    let (host, anyone) = (replica.guest().await, replica.anyone());
    let path = invite(&host).await;
    let invitation = anyone.get(&path).await.ok();
    assert_eq!(invitation["inviter"]["id"], host.id());
    assert_eq!(invitation["open"], true);
    let stale = anyone.bearing("expired").get(&path).await;
    stale.refused(401, "UNAUTHENTICATED");

    let app = world.app(&replica, "bot").await;
    let path = invite(&app.acting_for("ada")).await;
    anyone.get(&path).await.refused(404, "NOT_FOUND");
    assert_eq!(app.acting_for("bob").get(&path).await.ok()["open"], true);
}
