//! Repeating the calls that set a password, after their answer was lost.

use futures_util::future::join_all;

use crate::harness::*;

const REGISTER: &str = "/v1/auth/register";
const PASSWORD: &str = "/v1/auth/password";

fn account(password: &str) -> Value {
    json!({"username": "ada", "password": password})
}

fn change(new: &str) -> Value {
    json!({"current_password": "a long password", "new_password": new})
}

async fn refresh(client: &Client, session: &Value) -> Answer {
    let token = json!({"refresh_token": session["refresh_token"]});
    client.post("/v1/auth/refresh", token).await
}

#[tokio::test]
async fn a_repeated_registration_signs_in_to_the_one_account() {
    let (world, replica) = serve(&[]).await;
    let anyone = replica.anyone();
    let keyed = anyone.keyed("one");
    let repeats = (0..3).map(|_| keyed.post(REGISTER, account("five in a row")));
    let sessions: Vec<Value> = join_all(repeats).await.iter().map(Answer::ok).collect();
    assert_eq!(world.ask("SELECT count(*) FROM users").await, "1");
    for session in &sessions {
        let user = &refresh(&anyone, session).await.ok()["user"];
        assert_eq!(*user, sessions[0]["user"]);
    }

    for (client, password) in [
        (&anyone, "five in a row"),
        (&anyone.keyed("two"), "five in a row"),
        (&keyed, "somebody else's"),
    ] {
        let answer = client.post(REGISTER, account(password)).await;
        answer.refused(409, "USERNAME_TAKEN");
    }
    let renamed = plus(account("five in a row"), json!({"display_name": "Other"}));
    let answer = keyed.post(REGISTER, renamed).await;
    answer.refused(400, "REQUEST_ID_REUSED");
    let stranger = json!({"username": "bob", "password": "five in a row"});
    keyed.post(REGISTER, stranger).await.ok();
}

#[tokio::test]
async fn a_guest_who_repeats_its_registration_gets_its_own_session_again() {
    let (_world, replica) = serve(&[]).await;
    let guest = replica.guest().await.keyed("one");
    let first = guest.post(REGISTER, account("five in a row")).await.ok();
    let second = guest.post(REGISTER, account("five in a row")).await.ok();
    assert_eq!(second["user"]["id"], guest.id());
    assert_eq!(second["refresh_token"], first["refresh_token"]);

    // Once that token is used, giving it again would end the session.
    let next = refresh(&guest, &first).await.ok();
    let late = guest.post(REGISTER, account("five in a row")).await.ok();
    refresh(&guest, &late).await.ok();
    refresh(&guest, &next).await.ok();
}

#[tokio::test]
async fn a_repeated_password_change_gives_the_same_refresh_token_and_ends_nothing() {
    let (world, replica) = serve(&[]).await;
    let second = world.replica(&[]).await;
    let ada = replica.user("ada").await.keyed("one");
    let elsewhere = ada.at(&second.address);
    let repeats = [&ada, &elsewhere].map(|each| each.post(PASSWORD, change("six is too many")));
    let sessions: Vec<Value> = join_all(repeats).await.iter().map(Answer::ok).collect();
    assert_eq!(sessions[0]["refresh_token"], sessions[1]["refresh_token"]);

    let phone = replica.login("ada", "six is too many").await;
    let again = ada.post(PASSWORD, change("six is too many")).await.ok();
    assert_eq!(again["refresh_token"], sessions[0]["refresh_token"]);
    refresh(&phone, &phone.session).await.ok();
    refresh(&ada, &again).await.ok();

    let other = ada.post(PASSWORD, change("another new one")).await;
    other.refused(400, "REQUEST_ID_REUSED");
    let game = ada.post("/v1/games", against_engine(1)).await;
    game.refused(400, "REQUEST_ID_REUSED");
}

#[tokio::test]
async fn guessing_a_password_by_repeats_is_throttled() {
    let (_world, replica) = serve(&[("TENGEN_RATE_LIMITS", "on")]).await;
    let keyed = replica.anyone().keyed("one");
    keyed.post(REGISTER, account("five in a row")).await.ok();
    for _ in 0..10 {
        let guess = keyed.post(REGISTER, account("a wrong guess")).await;
        guess.refused(409, "USERNAME_TAKEN");
    }
    let guess = keyed.post(REGISTER, account("five in a row")).await;
    let problem = guess.refused(429, "RATE_LIMITED");
    assert_eq!(problem["metadata"]["limit"], "sign_in_failures");
}

#[tokio::test]
async fn an_administrator_can_repeat_adding_a_user() {
    let (world, replica) = serve(&[]).await;
    let admin = world.admin(&replica, "root").await.keyed("one");
    let add = async |password| admin.post("/v1/admin/users", account(password)).await;
    assert_eq!(
        add("five in a row").await.ok(),
        add("five in a row").await.ok()
    );
    add("another password")
        .await
        .refused(400, "REQUEST_ID_REUSED");
    assert_eq!(world.ask("SELECT count(*) FROM users").await, "2");
}
