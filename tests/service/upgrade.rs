//! Serving beside replicas of 0.1.0, whose statements these tests send by hand.

use sqlx::{AssertSqlSafe, Executor};

use crate::harness::*;

async fn first_release() -> World {
    let world = World::new().await;
    world
        .execute(include_str!("../releases/0.1.0/database.sql"))
        .await;
    world
}

#[tokio::test]
async fn its_prepared_statements_outlast_the_migrations_which_give_way_to_its_locks() {
    let world = first_release().await;
    let tables = ["users", "sessions", "realms", "ratings", "audit_events"];
    let mut old = world.connect().await;
    for table in tables {
        let statement = format!("PREPARE all_{table} AS SELECT * FROM {table}");
        old.execute(AssertSqlSafe(statement)).await.unwrap();
    }
    old.execute("BEGIN; SELECT FROM games").await.unwrap();
    let long_read = async {
        let waiting =
            "SELECT count(*) FROM pg_locks WHERE relation = 'games'::regclass AND NOT granted";
        eventually("a migration to wait", async || {
            (world.ask(waiting).await != "0").then_some(())
        })
        .await;
        // This would queue up behind a migration that went on waiting.
        world.ask("SELECT count(*) FROM games").await;
        old.execute("COMMIT").await.unwrap();
    };
    let _replica = tokio::join!(world.replica(&[]), long_read).0;
    for table in tables {
        let statement = format!("BEGIN; EXECUTE all_{table}; COMMIT");
        old.execute(AssertSqlSafe(statement)).await.unwrap();
    }
}

#[tokio::test]
async fn its_finished_games_get_their_results_and_its_reviews_go_on() {
    let world = first_release().await;
    let reviewed =
        "SELECT jsonb_agg(jsonb_array_length(assessments)) FROM reviews WHERE state = 'done'";
    let before = world.ask(reviewed).await;
    assert_ne!(before, "null");
    world
        .execute("UPDATE reviews SET state = 'running', assessments = assessments - (-1)")
        .await;
    let replica = world.replica(&[]).await;
    let lacking = "SELECT count(*) FROM games g LEFT JOIN snapshots s ON s.game_id = g.id
                   WHERE g.state = 'finished' AND (ply IS NULL OR s.seq IS DISTINCT FROM g.seq)";
    eventually("the jobs to catch up", async || {
        (world.ask(lacking).await == "0" && world.ask(reviewed).await == before).then_some(())
    })
    .await;

    let root = replica.login("root", "a long password").await;
    let rows = "SELECT json_agg(g) FROM (
                    SELECT id, ending, coalesce(winner_seat, 0) AS winner FROM games
                    WHERE ending <> 'unstated') AS g";
    let rows: Value = world.ask(rows).await.parse().unwrap();
    assert!(list(&rows).len() > 5);
    for row in list(&rows) {
        let game = root
            .get(&format!("/v1/games/{}", text(&row["id"])))
            .await
            .ok();
        let ending = text(&row["ending"]).to_uppercase();
        assert_eq!(result(&game), (number(&row["winner"]), ending.as_str()));
    }
}

#[tokio::test]
async fn a_games_row_holds_its_snapshot_only_while_it_serves() {
    let (world, replica) = serve(&[]).await;
    let client = replica.guest().await;
    let game = client.create(solo(json!({"gomoku": {}}))).await;
    for (its_beat, wanted) in [("", "(0,f)"), ("UPDATE pulse SET time = now()", "(1,t)")] {
        world.execute(its_beat).await;
        eventually("a move to write what is wanted", async || {
            client.play(&game, "h8").await.ok();
            client.act(&game, "undo").await.ok();
            let row = world.ask("SELECT (snapshot_version, snapshot <> '') FROM games");
            (row.await == wanted).then_some(())
        })
        .await;
    }
}

#[tokio::test]
async fn its_games_count_in_records_and_its_writes_reach_the_feed() {
    let world = first_release().await;
    let replica = world.replica(&[]).await;
    let answers: Value = include_str!("../releases/0.1.0/answers.json")
        .parse()
        .unwrap();
    let ada = replica.login("ada", "a long password").await;
    let is_counted = |user: &Value| {
        let played = |rating: &Value| {
            ["wins", "losses", "draws"]
                .map(|field| number(&rating[field]))
                .iter()
                .sum::<u64>()
        };
        !list(&user["ratings"]).is_empty()
            && list(&user["ratings"])
                .iter()
                .all(|rating| played(rating) == number(&rating["games"]))
    };
    ada.until("/v1/users/me", is_counted).await;

    let app = replica.anyone().bearing(text(&answers["app_key"]));
    let games = app.paths("/v1/app/games").await;
    assert_eq!(games.len().to_string(), world.ask("SELECT count(*) FROM games WHERE realm_id <> '00000000-0000-0000-0000-000000000000'").await);
    let mut cursor = String::new();
    app.feed(&mut cursor).await;
    // Every change of 0.1.0's sets `state`, as this does.
    let id = games[0].rsplit('/').next().unwrap();
    world
        .execute(&format!(
            "UPDATE games SET seq = seq + 1, state = state, wake_time = NULL WHERE id = '{id}'"
        ))
        .await;
    assert_eq!(app.feed(&mut cursor).await[0]["game"]["id"], id);
}
