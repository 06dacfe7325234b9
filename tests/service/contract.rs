//! The OpenAPI document. The harness holds every test's answers to it, and `tests/clients/check` tries
//! it in generators.

use http::Method;

use crate::harness::*;

#[tokio::test]
async fn the_openapi_document_is_served_committed_and_complete() {
    let (_world, replica) = serve(&[]).await;
    let document = replica.anyone().get("/openapi.json").await.ok();
    assert!(
        document == *DOCUMENT,
        "run: cargo run -- openapi > openapi/openapi.json"
    );
    for (name, schema) in document["components"]["schemas"].as_object().unwrap() {
        let fields = schema["properties"].as_object().into_iter();
        let mut described = fields.flat_map(|fields| fields.values()).chain([schema]);
        assert!(
            described.all(|each| !text(&each["description"]).is_empty()),
            "{name}"
        );
    }
    let page = replica.anyone().get("/docs").await.text();
    assert!(page.contains("<title>Tengen API</title>"));
}

/// Each JSON body, by its method and its path.
fn bodies() -> Vec<(Method, &'static String, &'static Value)> {
    let paths = DOCUMENT["paths"].as_object().unwrap().iter();
    let operations = paths.flat_map(|(path, item)| {
        let verbs = item.as_object().unwrap().iter();
        verbs.map(move |(verb, operation)| {
            let body = &operation["requestBody"]["content"]["application/json"];
            (verb.to_uppercase().parse().unwrap(), path, body)
        })
    });
    operations.filter(|(_, _, body)| body.is_object()).collect()
}

#[tokio::test]
async fn a_request_needs_just_the_fields_that_the_document_requires() {
    let (world, replica) = serve(&[]).await;
    let (admin, app) = (
        world.admin(&replica, "root").await,
        world.app(&replica, "bot").await,
    );
    let (game, user) = (
        admin.create(against_engine(1)).await,
        app.acting_for("ada").user_id().await,
    );
    let (anyone, mut tried) = (replica.anyone(), 0);
    for (method, template, body) in bodies() {
        let path = template
            .replace("/v1/games/{game_id}", &game)
            .replace("{user_id}", &user);
        let caller = match &*path {
            "/v1/auth/logout" => continue,
            "/v1/auth/password" => &admin,
            "/v1/auth/exchange" => &app,
            _ if path.starts_with("/v1/app/") => &app,
            _ if path.starts_with("/v1/auth/") => &anyone,
            _ => &admin,
        };
        let schema = &body["schema"];
        let required = schema["required"].as_array().cloned().unwrap_or_default();
        for name in &required {
            let mut request = body["example"].clone();
            assert!(
                request
                    .as_object_mut()
                    .unwrap()
                    .remove(text(name))
                    .is_some(),
                "{path}"
            );
            let answer = caller
                .send(method.clone(), &path, request.to_string())
                .await;
            assert_ne!(answer.status, 200, "{path} does not need {name}");
            tried += 1;
        }
        if required.is_empty() && schema["allOf"].is_null() && !path.contains('{') {
            let answer = caller.send(method, &path, "{}").await;
            assert_ne!(answer.json()["reason"], "INVALID_ARGUMENT", "{path}");
        }
    }
    assert!(tried > 15);
}

#[tokio::test]
async fn every_export_has_a_type_that_the_document_lists() {
    let (_world, replica) = serve(&[]).await;
    let player = replica.guest().await;
    let game = player.create(against_engine(1)).await;
    let export = &DOCUMENT["paths"]["/v1/games/{game_id}/export"]["get"];
    let listed = &export["responses"]["200"]["content"];
    for format in list(&DOCUMENT["components"]["schemas"]["ExportGameRequest.Format"]["enum"]) {
        let path = format!("{game}/export?format={}", text(format));
        let file = player.get(&path).await;
        let kind = file.header("content-type").split(';').next().unwrap();
        assert!(file.status == 200 && listed[kind].is_object(), "{kind}");
    }
}
