//! ID tokens from an OpenID Connect issuer.

use std::sync::{Arc, Mutex};

use axum::routing::get;
use axum::{Json, Router};
use jsonwebtoken::jwk::Jwk;
use jsonwebtoken::{Algorithm, EncodingKey, Header};
use p256::elliptic_curve::Generate;
use p256::pkcs8::EncodePrivateKey;

use crate::harness::*;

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
