//! Registering, signing in and out, tokens, and one's own account.

use jsonwebtoken::jwk::JwkSet;
use jsonwebtoken::{Algorithm, DecodingKey, Validation};
use p256::elliptic_curve::Generate;
use p256::pkcs8::{EncodePrivateKey, LineEnding};

use crate::harness::*;

const ME: &str = "/v1/users/me";

async fn refresh(client: &Client, session: &Value) -> Answer {
    client
        .post(
            "/v1/auth/refresh",
            json!({"refresh_token": session["refresh_token"]}),
        )
        .await
}

async fn is_shut_out(client: &Client) {
    eventually("the token to be refused", async || {
        (client.get(ME).await.status == 401).then_some(())
    })
    .await;
}

#[tokio::test]
async fn usernames_ignore_case_and_passwords_take_any_script() {
    let (_world, replica) = serve(&[]).await;
    let account = json!({"username": "Ada", "password": "五子棋 caf\u{e9} 五子棋", "display_name": "艾达 <b>"});
    let ada = replica
        .anyone()
        .sign_in("/v1/auth/register", account.clone())
        .await;
    assert_eq!(ada.get(ME).await.ok()["display_name"], "艾达 <b>");
    assert_eq!(ada.session["user"]["role"], "USER");

    let again = replica
        .anyone()
        .post(
            "/v1/auth/register",
            plus(account, json!({"username": "aDA"})),
        )
        .await;
    again.refused(409, "USERNAME_TAKEN");
    assert_eq!(
        replica.login("ADA", "五子棋 cafe\u{301} 五子棋").await.id(),
        ada.id()
    );
    assert_eq!(
        replica
            .guest()
            .await
            .get("/v1/users?username=ada")
            .await
            .ok()["id"],
        ada.id()
    );
}

#[tokio::test]
async fn bad_accounts_are_refused_by_field() {
    let (_world, replica) = serve(&[]).await;
    let good = json!({"username": "ada", "password": "a long password"});
    for (field, value) in [
        ("username", "a b"),
        ("username", "艾达艾达"),
        ("password", "short"),
        ("display_name", "a\0b"),
        ("role", "ADMIN"),
    ] {
        let answer = replica
            .anyone()
            .post(
                "/v1/auth/register",
                plus(good.clone(), json!({field: value})),
            )
            .await;
        assert_eq!(
            answer.refused(400, "INVALID_ARGUMENT")["metadata"]["field"],
            field
        );
    }
}

#[tokio::test]
async fn wrong_passwords_are_throttled_alike_for_known_and_unknown_names() {
    let (world, replica) = serve(&[("TENGEN_RATE_LIMITS", "on")]).await;
    let other = world.replica(&[("TENGEN_RATE_LIMITS", "on")]).await;
    replica.user("ada").await;
    let mut bodies = Vec::new();
    for name in ["ada", "nobody"] {
        let guess = json!({"username": name, "password": "a wrong guess"});
        for _ in 0..10 {
            bodies.push(
                replica
                    .anyone()
                    .post("/v1/auth/login", guess.clone())
                    .await
                    .refused(401, "UNAUTHENTICATED"),
            );
        }
        let throttled = other.anyone().post("/v1/auth/login", guess).await;
        throttled.refused(429, "RATE_LIMITED");
        assert_ne!(throttled.header("retry-after"), "");
    }
    bodies.dedup();
    assert_eq!(bodies.len(), 1);
}

#[tokio::test]
async fn a_guest_who_registers_keeps_its_games() {
    let (_world, replica) = serve(&[]).await;
    let guest = replica.guest().await;
    let game = guest.create(against_engine(1)).await;
    guest
        .post(
            "/v1/auth/register",
            json!({"username": "ada", "password": "a long password"}),
        )
        .await
        .ok();

    let ada = replica.login("ada", "a long password").await;
    assert_eq!(
        (ada.id(), &ada.session["user"]["role"]),
        (guest.id(), &json!("USER"))
    );
    assert_eq!(
        ada.get(&game).await.ok()["seats"][0]["user"]["display_name"],
        "ada"
    );
}

#[tokio::test]
async fn operators_can_turn_guests_and_registration_off() {
    let (_world, replica) =
        serve(&[("TENGEN_GUESTS", "off"), ("TENGEN_REGISTRATION", "off")]).await;
    for path in ["/v1/auth/guest", "/v1/auth/register"] {
        replica
            .anyone()
            .post(path, json!({}))
            .await
            .refused(403, "PERMISSION_DENIED");
    }
}

#[tokio::test]
async fn a_refresh_token_rotates_with_a_grace_and_a_late_repeat_ends_the_session() {
    let (world, replica) = serve(&[]).await;
    let guest = replica.guest().await;
    let next = refresh(&guest, &guest.session).await.ok();
    assert_ne!(next["refresh_token"], guest.session["refresh_token"]);
    assert_eq!(
        refresh(&guest, &guest.session).await.ok()["refresh_token"],
        next["refresh_token"]
    );

    world
        .execute("UPDATE sessions SET rotate_time = now() - interval '31 seconds'")
        .await;
    refresh(&guest, &guest.session)
        .await
        .refused(401, "UNAUTHENTICATED");
    refresh(&guest, &next).await.refused(401, "UNAUTHENTICATED");
    guest.get(ME).await.refused(401, "UNAUTHENTICATED");
}

#[tokio::test]
async fn a_refresh_token_ends_its_session_however_long_ago_it_was_used() {
    let (_world, replica) = serve(&[]).await;
    for rotations in [2, 3, 300] {
        let guest = replica.guest().await;
        let mut latest = guest.session.clone();
        for _ in 0..rotations {
            latest = refresh(&guest, &latest).await.ok();
        }
        let replayed = refresh(&guest, &guest.session).await;
        replayed.refused(401, "UNAUTHENTICATED");
        refresh(&guest, &latest)
            .await
            .refused(401, "UNAUTHENTICATED");
    }
}

#[tokio::test]
async fn a_made_up_refresh_token_ends_no_session() {
    let (_world, replica) = serve(&[]).await;
    let guest = replica.guest().await;
    let second = refresh(&guest, &guest.session).await.ok();
    let third = refresh(&guest, &second).await.ok();
    let (session, _) = text(&third["refresh_token"]).split_once('.').unwrap();
    let made_up = json!({"refresh_token": format!("{session}.{}", "A".repeat(43))});
    refresh(&guest, &made_up)
        .await
        .refused(401, "UNAUTHENTICATED");
    refresh(&guest, &third).await.ok();
}

#[tokio::test]
async fn a_guests_tokens_end_with_the_session_in_which_it_registered() {
    let (_world, replica) = serve(&[]).await;
    let guest = replica.guest().await;
    let account = json!({"username": "ada", "password": "a long password"});
    let ada = guest.sign_in("/v1/auth/register", account).await;
    assert_eq!(guest.get(ME).await.ok()["role"], "USER");
    refresh(&guest, &guest.session)
        .await
        .refused(401, "UNAUTHENTICATED");
    refresh(&ada, &ada.session).await.ok();

    ada.post("/v1/auth/logout", json!({})).await.ok();
    guest.get(ME).await.refused(401, "UNAUTHENTICATED");
}

#[tokio::test]
async fn a_password_change_and_a_sign_out_reach_another_replica() {
    let (world, first) = serve(&[]).await;
    let second = world.replica(&[]).await;
    let elsewhere = first.user("ada").await.at(&second.address);
    elsewhere.get(ME).await.ok();

    let here = first.login("ada", "a long password").await;
    let change =
        |current: &str| json!({"current_password": current, "new_password": "another password"});
    here.post("/v1/auth/password", change("a wrong guess"))
        .await
        .refused(403, "PERMISSION_DENIED");
    here.post("/v1/auth/password", change("a long password"))
        .await
        .ok();
    is_shut_out(&elsewhere).await;
    refresh(&here, &elsewhere.session)
        .await
        .refused(401, "UNAUTHENTICATED");

    here.at(&second.address).get(ME).await.ok();
    here.post("/v1/auth/logout", json!({})).await.ok();
    is_shut_out(&here.at(&second.address)).await;
    first.login("ada", "another password").await;
}

#[tokio::test]
async fn tokens_verify_against_the_published_keys_survive_a_restart_and_expire() {
    let (world, replica) = serve(&[]).await;
    let guest = replica.guest().await;
    let keys: JwkSet =
        serde_json::from_value(guest.get("/.well-known/jwks.json").await.ok()).unwrap();
    let mut validation = Validation::new(Algorithm::ES256);
    validation.set_audience(&["tengen"]);
    let key = DecodingKey::from_jwk(&keys.keys[0]).unwrap();
    let token =
        jsonwebtoken::decode::<Value>(guest.token.as_ref().unwrap(), &key, &validation).unwrap();
    assert_eq!(token.claims["sub"], guest.id());

    drop(replica);
    let replica = world.replica(&[("TENGEN_ACCESS_TOKEN_MS", "1000")]).await;
    guest.at(&replica.address).get(ME).await.ok();
    is_shut_out(&replica.guest().await).await;
}

#[tokio::test]
async fn configured_keys_rotate_by_putting_the_new_one_first() {
    let folder = scratch_folder();
    let [old, new] = ["old", "new"].map(|name| {
        let file = folder.path().join(name);
        std::fs::write(
            &file,
            p256::SecretKey::generate()
                .to_pkcs8_pem(LineEnding::LF)
                .unwrap(),
        )
        .unwrap();
        file.display().to_string()
    });
    let (world, before) = serve(&[("TENGEN_SIGNING_KEYS", &old)]).await;
    let guest = before.guest().await;
    let during = world
        .replica(&[("TENGEN_SIGNING_KEYS", &format!("{new},{old}"))])
        .await;
    guest.at(&during.address).get(ME).await.ok();
    let after = world.replica(&[("TENGEN_SIGNING_KEYS", &new)]).await;
    guest
        .at(&after.address)
        .get(ME)
        .await
        .refused(401, "UNAUTHENTICATED");
    assert_eq!(world.ask("SELECT count(*) FROM signing_keys").await, "0");
}

#[tokio::test]
async fn deleting_an_account_leaves_the_opponent_whole_games_without_the_name() {
    let (world, replica) = serve(&[]).await;
    let (ada, bob) = (replica.user("ada").await, replica.user("bob").await);
    ada.patch(ME, json!({"username": "ada2", "display_name": "Countess"}))
        .await
        .ok();
    ada.create(against_engine(1)).await;
    let game = ada.invite(&bob, gomoku()).await;
    ada.play(&game, "h8").await.ok();
    assert_eq!(
        bob.play(&game, "h9").await.ok()["game"]["seats"][0]["user"]["display_name"],
        "Countess"
    );

    ada.delete(ME).await.ok();
    ada.get(ME).await.refused(401, "UNAUTHENTICATED");
    let left = bob.get(&game).await.ok();
    assert_eq!(
        (moves(&left), result(&left)),
        (vec!["h8", "h9"], (2, "RESIGNATION"))
    );
    assert_eq!(left["seats"][0]["user"]["display_name"], "");
    assert!(
        !bob.get(&format!("{game}/export"))
            .await
            .text()
            .contains("Countess")
    );
    assert_eq!(world.ask("SELECT count(*) FROM games").await, "1");
    replica.user("ada2").await;
}

#[tokio::test]
async fn expired_guests_sessions_and_keys_are_cleared_away() {
    let (world, replica) = serve(&[]).await;
    let (lapsed, present) = (replica.guest().await, replica.guest().await);
    lapsed.create(against_engine(1)).await;
    present.keyed("old").create(against_engine(1)).await;
    let id = lapsed.id();
    world
        .execute(&format!(
            "UPDATE sessions SET expire_time = now() WHERE user_id = '{id}'"
        ))
        .await;
    world
        .execute("UPDATE requests SET create_time = now() - interval '25 hours'; UPDATE jobs SET due_time = now()")
        .await;

    let _tidies_at_start = world.replica(&[]).await;
    let counts = "SELECT ((SELECT count(*) FROM users), (SELECT count(*) FROM games), (SELECT count(*) FROM requests))";
    eventually("the clean-up", async || {
        (world.ask(counts).await == "(1,1,0)").then_some(())
    })
    .await;
    present.get(ME).await.ok();
}
