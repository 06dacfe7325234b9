//! The tables on a host that publishes its schema, and under a role that does not own them.

use crate::harness::*;

/// Roles belong to the whole server, so each test has one to itself.
async fn published_server() -> Server {
    let mut server = Server::new().await;
    server.start(&[]).await;
    for statement in [
        "DROP SCHEMA public CASCADE",
        "CREATE SCHEMA public",
        "GRANT USAGE ON SCHEMA public TO PUBLIC",
        "CREATE ROLE anon",
        "CREATE ROLE authenticated",
        "CREATE ROLE visitor",
        "CREATE ROLE member IN ROLE visitor",
        "CREATE ROLE authenticator LOGIN NOINHERIT IN ROLE member",
        "CREATE ROLE serving LOGIN",
        "ALTER DEFAULT PRIVILEGES GRANT ALL ON TABLES TO anon, authenticated, visitor",
        "ALTER DEFAULT PRIVILEGES GRANT ALL ON SEQUENCES TO anon, authenticated, visitor",
        "CREATE TABLE neighbours (name text)",
    ] {
        server.run(statement).await;
    }
    server
}

async fn open_to_the_public(server: &Server) -> String {
    let open = server.run(
        "SELECT string_agg(DISTINCT relname, ' ') FROM pg_class, unnest('{anon,authenticated,visitor}'::text[]) AS role
         WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'S')
           AND has_table_privilege(role, oid, 'SELECT, INSERT, UPDATE, DELETE, TRUNCATE')",
    );
    open.await.unwrap()
}

#[tokio::test]
async fn the_publishing_roles_reach_none_of_the_tables_and_keep_their_own() {
    let server = published_server().await;
    let settings = [("DATABASE_URL", &server.url()[..])];
    Replica::start(&settings).await.guest().await;
    assert_eq!(open_to_the_public(&server).await, "neighbours");

    // As a restore leaves them.
    server
        .run("GRANT ALL ON signing_keys TO anon, PUBLIC")
        .await;
    assert!(run(&["migrate"], &settings, "").status.success());
    assert_eq!(open_to_the_public(&server).await, "neighbours");
}

#[tokio::test]
async fn a_role_that_served_the_first_release_without_owning_its_tables_still_can() {
    let server = published_server().await;
    let mut owner = <sqlx::PgConnection as sqlx::Connection>::connect(&server.url())
        .await
        .unwrap();
    let release = sqlx::raw_sql(include_str!("../releases/0.1.0/database.sql"));
    release.execute(&mut owner).await.unwrap();
    server
        .run("GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO serving")
        .await;
    assert!(open_to_the_public(&server).await.contains("signing_keys"));

    let url = server.url().replace("tengen@", "serving@");
    server.run("GRANT CREATE ON SCHEMA public TO serving").await;
    let refusal = run(&["migrate"], &[("DATABASE_URL", &url)], "").stderr;
    let refusal = String::from_utf8_lossy(&refusal);
    assert!(refusal.contains("as their owner"), "{refusal}");
    let migrated = run(&["migrate"], &[("DATABASE_URL", &server.url())], "");
    assert!(migrated.status.success(), "{migrated:?}");
    assert_eq!(open_to_the_public(&server).await, "neighbours");

    let replica = Replica::start(&[("DATABASE_URL", &url), ("TENGEN_MIGRATE", "off")]).await;
    let ada = replica.login("ada", "a long password").await;
    let game = ada.create(against_engine(1)).await;
    ada.play(&game, "h8").await.ok();
    ada.act(&game, "resign").await.ok();
    ada.act(&game, "review").await.ok();
    let refresh = json!({"refresh_token": ada.session["refresh_token"]});
    ada.post("/v1/auth/refresh", refresh).await.ok();
    ada.delete("/v1/users/me").await.ok();
}
