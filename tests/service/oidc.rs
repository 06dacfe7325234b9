//! ID tokens from an OpenID Connect issuer.

use std::sync::{Arc, Mutex};

use axum::routing::get;
use axum::{Json, Router};
use jsonwebtoken::jwk::Jwk;
use jsonwebtoken::{Algorithm, EncodingKey, Header};
use p256::elliptic_curve::Generate;
use p256::pkcs8::EncodePrivateKey;

use crate::harness::*;
use crate::process::complaint;

fn new_key() -> EncodingKey {
    EncodingKey::from_ec_der(
        p256::SecretKey::generate()
            .to_pkcs8_der()
            .unwrap()
            .as_bytes(),
    )
}

fn published(id: &str, key: &EncodingKey) -> Value {
    let jwk = serde_json::to_value(Jwk::from_encoding_key(key, Algorithm::ES256).unwrap()).unwrap();
    json!({"keys": [{"kty": "unheard-of"}, plus(jwk, json!({"kid": id}))]})
}

fn token(algorithm: Algorithm, id: &str, key: &EncodingKey, claims: &Value) -> Value {
    let mut header = Header::new(algorithm);
    header.kid = Some(id.to_owned());
    json!({"id_token": jsonwebtoken::encode(&header, claims, key).unwrap()})
}

#[tokio::test]
async fn only_the_issuers_own_tokens_for_us_sign_in_also_after_it_rotates_its_key() {
    let key = new_key();
    let keys = Arc::new(Mutex::new(published("one", &key)));
    let served = keys.clone();
    let issuer = mock_server(|url| {
        let discovery = Json(json!({"issuer": url, "jwks_uri": format!("{url}/keys")}));
        let routes =
            Router::new().route("/.well-known/openid-configuration", get(async || discovery));
        routes.route(
            "/keys",
            get(async move || Json(served.lock().unwrap().clone())),
        )
    })
    .await;
    let (_world, replica) = serve(&[
        ("TENGEN_OIDC_ISSUER", &issuer),
        ("TENGEN_OIDC_AUDIENCE", "games"),
    ])
    .await;
    let exchange = async |body: Value| replica.anyone().post("/v1/auth/exchange", body).await;

    let now = jsonwebtoken::get_current_timestamp();
    let claims =
        json!({"iss": issuer, "aud": "games", "sub": "ada", "name": "Ada", "exp": now + 600});
    let user = exchange(token(Algorithm::ES256, "one", &key, &claims))
        .await
        .ok()["user"]
        .take();
    assert_eq!(user["display_name"], "Ada");

    let wrong_claims = [
        json!({"iss": "another"}),
        json!({"aud": "another"}),
        json!({"aud": null}),
        json!({"exp": now - 600}),
    ];
    let mut forgeries = wrong_claims
        .map(|wrong| token(Algorithm::ES256, "one", &key, &plus(claims.clone(), wrong)))
        .to_vec();
    forgeries.push(token(Algorithm::ES256, "one", &new_key(), &claims));
    forgeries.push(token(
        Algorithm::HS256,
        "one",
        &EncodingKey::from_secret(&[7; 64]).unwrap(),
        &claims,
    ));
    for forgery in forgeries {
        exchange(forgery).await.refused(401, "UNAUTHENTICATED");
    }

    let next_key = new_key();
    *keys.lock().unwrap() = published("two", &next_key);
    let rotated = token(Algorithm::ES256, "two", &next_key, &claims);
    let answer = eventually("the new key", async || {
        Some(exchange(rotated.clone()).await).filter(|answer| answer.status == 200)
    });
    assert_eq!(answer.await.ok()["user"]["id"], user["id"]);
    exchange(token(Algorithm::ES256, "one", &key, &claims))
        .await
        .refused(401, "UNAUTHENTICATED");
}

/// An issuer with one key.
struct Issuer {
    url: String,
    key: EncodingKey,
}

impl Issuer {
    async fn start() -> Issuer {
        let key = new_key();
        let keys = Json(published("one", &key));
        let url = mock_server(|url| {
            let discovery = Json(json!({"issuer": url, "jwks_uri": format!("{url}/keys")}));
            Router::new()
                .route("/.well-known/openid-configuration", get(async || discovery))
                .route("/keys", get(async || keys))
        });
        Issuer {
            url: url.await,
            key,
        }
    }

    /// Exchanges a token of this type, with `more` over the usual claims.
    async fn vouch(&self, replica: &Replica, kind: Option<&str>, more: Value) -> Answer {
        let exp = jsonwebtoken::get_current_timestamp() + 600;
        let claims = plus(
            json!({"iss": self.url, "aud": "web", "sub": "ada", "exp": exp}),
            more,
        );
        let mut header = Header::new(Algorithm::ES256);
        header.kid = Some("one".to_owned());
        header.typ = kind.map(str::to_owned);
        let token = json!({"id_token": jsonwebtoken::encode(&header, &claims, &self.key).unwrap()});
        replica.anyone().post("/v1/auth/exchange", token).await
    }
}

fn trusting(issuers: &str) -> [(&str, &str); 2] {
    [
        ("TENGEN_OIDC_ISSUER", issuers),
        ("TENGEN_OIDC_AUDIENCE", "web, android"),
    ]
}

#[tokio::test]
async fn only_an_id_token_that_was_issued_to_one_of_our_clients_signs_in() {
    let issuer = Issuer::start().await;
    let (_world, replica) = serve(&trusting(&issuer.url)).await;
    for (claims, status) in [
        (json!({"aud": "android"}), 200),
        (json!({"aud": ["web", "android"]}), 200),
        (json!({"aud": "web", "azp": "android"}), 200),
        (json!({"aud": ["web", "project"], "azp": "web"}), 200),
        (json!({"typ": "ID", "token_use": "id"}), 200),
        (json!({"aud": ["web", "account"], "azp": "other"}), 401),
        (json!({"aud": ["web", "other"]}), 401),
        (json!({"aud": "other", "azp": "web"}), 401),
        (json!({"aud": []}), 401),
        (json!({"azp": "other"}), 401),
        (json!({"azp": ["web"]}), 401),
        (json!({"typ": "Bearer"}), 401),
        (json!({"token_use": "access"}), 401),
    ] {
        let answer = issuer.vouch(&replica, None, claims.clone()).await;
        assert_eq!(answer.status, status, "{claims}: {}", answer.text());
    }
    for (kind, status) in [
        ("JWT", 200),
        ("id_token+jwt", 200),
        ("at+jwt", 401),
        ("application/AT+JWT", 401),
        ("logout+jwt", 401),
    ] {
        let answer = issuer.vouch(&replica, Some(kind), json!({})).await;
        assert_eq!(answer.status, status, "{kind}");
    }
}

#[tokio::test]
async fn an_email_address_never_becomes_the_display_name() {
    let issuer = Issuer::start().await;
    let (_world, replica) = serve(&trusting(&issuer.url)).await;
    let names = [
        (json!("ada@mail.example"), json!("ada"), "ada"),
        (json!("Ada <ada@mail.example>"), json!(null), "Player "),
        (json!(null), json!("ada@corp"), "Player "),
        (json!(["Ada"]), json!("@ada"), "@ada"),
        (json!("Ada @ home"), json!("ada"), "Ada @ home"),
    ];
    for (person, (name, username, shown)) in names.into_iter().enumerate() {
        let claims =
            json!({"sub": person.to_string(), "name": name, "preferred_username": username});
        let session = issuer.vouch(&replica, None, claims).await.ok();
        let name = text(&session["user"]["display_name"]);
        assert_eq!(name.trim_end_matches(char::is_numeric), shown);
    }
}

#[tokio::test]
async fn each_issuer_has_its_own_people_and_google_has_two_spellings() {
    let (own, google) = (Issuer::start().await, Issuer::start().await);
    let issuers = format!("{},https://accounts.google.com", own.url);
    let keys = [("TENGEN_OIDC_JWKS_URL", &*format!(",{}/keys", google.url))];
    let (_world, replica) = serve(&[&trusting(&issuers)[..], &keys].concat()).await;
    let user = async |issuer: &Issuer, name: &str| {
        let answer = issuer.vouch(&replica, None, json!({"iss": name})).await;
        answer.json()["user"]["id"].as_str().map(str::to_owned)
    };
    let of_google = user(&google, "https://accounts.google.com").await.unwrap();
    assert_eq!(
        user(&google, "accounts.google.com").await.unwrap(),
        of_google
    );
    assert_ne!(user(&own, &own.url).await.unwrap(), of_google);
    assert_eq!(user(&google, &own.url).await, None);
    assert_eq!(user(&own, "accounts.google.com").await, None);
    assert_eq!(user(&own, &own.url.replace("http://", "")).await, None);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_stray_slash_is_named_at_start_and_an_issuer_that_is_down_is_not_fatal() {
    let (issuer, world) = (Issuer::start().await, World::new().await);
    let (url, slashed) = (world.url(), format!("{}/", issuer.url));
    let quiet = [("DATABASE_URL", &*url), ("TENGEN_LOG", "error")];
    let said = complaint(&[&trusting(&slashed)[..], &quiet].concat());
    assert!(
        said.contains(&format!("{slashed:?}")) && said.contains(&format!("{:?}", issuer.url)),
        "{said}"
    );

    let (two, keys) = (
        format!("{0}/a,{0}/b", issuer.url),
        [("TENGEN_OIDC_JWKS_URL", &*issuer.url)],
    );
    let said = complaint(&[&trusting(&two)[..], &quiet, &keys].concat());
    assert!(
        said.contains("TENGEN_OIDC_JWKS_URL needs an item for each"),
        "{said}"
    );

    let replica = world.replica(&trusting(&two)).await;
    replica.guest().await;
    assert!(
        replica
            .stop()
            .await
            .contains("cannot check TENGEN_OIDC_ISSUER")
    );
}
