//! How the page at `/` is served. `web/tests` tries it in a browser.

use crate::harness::*;

#[tokio::test]
async fn the_page_comes_with_its_policy_and_is_not_sent_twice() {
    let (_world, replica) = serve(&[]).await;
    let anyone = replica.anyone();
    let page = anyone.get("/").await;
    assert!(page.text().contains(r#"src="web/main.js""#));
    assert!(
        page.header("content-security-policy")
            .starts_with("default-src 'none'")
    );

    let script = anyone.get("/web/main.js").await;
    assert!(script.header("content-type").starts_with("text/javascript"));
    let holder = anyone.with("if-none-match", script.header("etag"));
    assert_eq!(holder.get("/web/main.js").await.status, 304);
    assert_eq!(holder.get("/web/dom.js").await.status, 200);
    anyone
        .get("/web/..%2Fpackage.json")
        .await
        .refused(404, "NOT_FOUND");
}

#[tokio::test]
async fn an_operator_can_turn_the_page_off() {
    let (_world, replica) = serve(&[("TENGEN_WEB", "off")]).await;
    for path in ["/", "/web/main.js"] {
        replica.anyone().get(path).await.refused(404, "NOT_FOUND");
    }
    assert_eq!(replica.anyone().get("/docs").await.status, 200);
}
