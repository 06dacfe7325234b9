//! What one caller can take from the others. `cargo bench --bench load -- floods` times the same.

use futures_util::future::join_all;
use futures_util::stream::{FuturesUnordered, StreamExt};
use http::Method;
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use sqlx::Executor;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tonic_health::pb::HealthCheckRequest;
use tonic_health::pb::health_client::HealthClient;

use crate::harness::*;
use crate::limits::{ON, assert_over};
use crate::transports::{channel, endpoint};

const MANY_SIGN_INS: (&str, &str) = ("TENGEN_ADDRESS_CALLS_PER_MINUTE", "1000");
const USUAL_POOL: (&str, &str) = ("TENGEN_DB_CONNECTIONS", "16");

async fn import(client: &Client, file: String) -> Answer {
    client.send(Method::POST, "/v1/games/import", file).await
}

/// A game of Go in SGF in which nothing is captured, of up to 300 moves.
fn go_record(moves: usize) -> String {
    let stone = |ply: usize| {
        let (colour, row) = [("B", 0), ("W", 10)][ply % 2];
        let [x, y] = [ply / 2 % 19, row + ply / 2 / 19].map(|at| char::from(b'a' + at as u8));
        format!(";{colour}[{x}{y}]")
    };
    format!(
        "(;GM[1]SZ[19]{})\n",
        (0..moves).map(stone).collect::<String>()
    )
}

#[tokio::test]
async fn a_burst_of_heavy_calls_is_cut_short_and_leaves_the_connections_to_others() {
    let (world, replica) = serve(&[ON, USUAL_POOL]).await;
    let (greedy, other) = (replica.guest().await, replica.guest().await);
    let finished = path_of(&import(&greedy, go_record(4)).await.ok()["games"][0]);
    let game = other.create(solo(json!({"gomoku": {}}))).await;

    // An export reads its game's review, so each of these waits for as long as it may.
    let mut blocker = world.connect().await;
    blocker.execute("BEGIN; LOCK reviews").await.unwrap();
    let path = format!("{finished}/export?format=text");
    let mut exports: FuturesUnordered<_> = (0..40).map(|_| greedy.get(&path)).collect();
    for _ in 32..40 {
        let refusal = exports.next().await.unwrap();
        assert_over(&refusal, 429, "QUOTA_EXCEEDED", "user_heavy_calls");
    }
    other.play(&game, "h8").await.ok();
    other.get("/v1/games").await.ok();
    greedy.get(&finished).await.ok();
    blocker.execute("COMMIT").await.unwrap();
    while let Some(answer) = exports.next().await {
        assert_eq!(answer.status, 200);
    }
}

#[tokio::test]
async fn a_burst_of_any_calls_holds_only_a_few_connections() {
    let (world, replica) = serve(&[ON, USUAL_POOL, ("TENGEN_MAX_USER_CALLS", "30")]).await;
    let (greedy, other) = (replica.user("ada").await, replica.guest().await);
    let game = other.create(solo(json!({"gomoku": {}}))).await;
    let mut blocker = world.connect().await;
    blocker.execute("BEGIN; LOCK ratings").await.unwrap();
    let mut calls: FuturesUnordered<_> = (0..31).map(|_| greedy.get("/v1/users/me")).collect();
    let refusal = calls.next().await.unwrap();
    assert_over(&refusal, 429, "QUOTA_EXCEEDED", "user_calls");
    other.play(&game, "h8").await.ok();
    blocker.execute("COMMIT").await.unwrap();
    while let Some(answer) = calls.next().await {
        answer.ok();
    }
}

#[tokio::test]
async fn a_heavy_call_that_is_given_up_keeps_its_turn_until_its_query_ends() {
    let (world, replica) = serve(&[ON, USUAL_POOL]).await;
    let ada = replica.user("ada").await;
    let game = path_of(&import(&ada, go_record(4)).await.ok()["games"][0]);
    let mut blocker = world.connect().await;
    blocker.execute("BEGIN; LOCK events").await.unwrap();
    for _ in 0..8 {
        let call = ada.request(Method::GET, &format!("{game}/moves"));
        let call = call.timeout(std::time::Duration::from_millis(200));
        assert!(call.send().await.unwrap_err().is_timeout());
    }
    let waiting = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'relation' AND query LIKE 'SELECT wanted.place%'";
    assert_eq!(world.ask(waiting).await, "1");
}

#[tokio::test]
async fn a_stream_pays_for_reading_a_long_past() {
    let (_world, replica) = serve(&[ON, ("TENGEN_USER_WORK_MS_PER_MINUTE", "1")]).await;
    let ada = replica.user("ada").await;
    let game = path_of(&import(&ada, go_record(300)).await.ok()["games"][0]);
    let mut stream = ada.stream(&format!("{game}/watch")).await;
    for _ in 0..100 {
        stream.event().await;
    }
    assert_eq!(stream.next().await.unwrap().unwrap_err()["status"], 429);
}

#[tokio::test]
async fn heavy_work_is_charged_for() {
    let (_world, replica) = serve(&[ON, ("TENGEN_USER_WORK_MS_PER_MINUTE", "1")]).await;
    let (ada, bob) = (replica.user("ada").await, replica.user("bob").await);
    import(&ada, go_record(300).repeat(5)).await.ok();
    let refusal = ada.get("/v1/lobby").await;
    assert_over(&refusal, 429, "QUOTA_EXCEEDED", "user_work_ms_per_minute");
    ada.create(against_engine(1)).await;
    bob.get("/v1/lobby").await.ok();
}

#[tokio::test]
async fn storage_is_bounded_by_its_real_size() {
    const MOST: f64 = 8e6;
    let (world, replica) = serve(&[ON, ("TENGEN_MAX_USER_STORED_BYTES", "8000000")]).await;
    let ada = replica.user("ada").await;
    let too_much = import(&ada, go_record(300).repeat(100)).await;
    assert_over(&too_much, 429, "QUOTA_EXCEEDED", "user_stored_bytes");

    let mut last = Value::Null;
    for _ in 0..40 {
        match import(&ada, go_record(300).repeat(4)).await {
            answer if answer.status == 200 => last = answer.ok(),
            _ => break,
        }
    }
    let size = world.ask("SELECT sum(pg_total_relation_size(name)) FROM unnest('{games,events,snapshots}'::regclass[]) AS name");
    let share = size.await.parse::<f64>().unwrap() / MOST;
    assert!((0.75..1.25).contains(&share), "{share}");

    let refusal = import(&ada, go_record(300).repeat(4)).await;
    assert_over(&refusal, 429, "QUOTA_EXCEEDED", "user_stored_bytes");
    for game in list(&last["games"]) {
        ada.delete(&path_of(game)).await.ok();
    }
    import(&ada, go_record(300).repeat(4)).await.ok();
}

#[tokio::test]
async fn an_import_that_is_under_way_holds_neither_its_key_nor_its_quota() {
    let (world, replica) = serve(&[ON]).await;
    let ada = replica.user("ada").await;
    let game = ada.create(solo(json!({"gomoku": {}}))).await;
    world
        .execute(
            "CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS
                 'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NEW; END';
             CREATE TRIGGER stall BEFORE INSERT ON games
                 FOR EACH ROW WHEN (NEW.state = 'finished') EXECUTE FUNCTION stall()",
        )
        .await;
    let mut blocker = world.connect().await;
    blocker.execute("SELECT pg_advisory_lock(1)").await.unwrap();

    let keyed = ada.keyed("same");
    let meanwhile = async {
        let waiting = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'";
        eventually("the import", async || {
            (world.ask(waiting).await == "1").then_some(())
        })
        .await;
        keyed.play(&game, "h8").await.ok();
        ada.create(against_engine(1)).await;
        drop(blocker);
    };
    let (imported, ()) = tokio::join!(import(&keyed, go_record(10).repeat(3)), meanwhile);
    imported.refused(400, "REQUEST_ID_REUSED");
    assert_eq!(world.ask("SELECT count(*) FROM games").await, "2");
}

/// Sends a request's head and `sent` bytes of a body that is one byte longer.
async fn stall(replica: &Replica, path: &str, sent: usize) -> TcpStream {
    let mut connection = TcpStream::connect(&replica.address).await.unwrap();
    let head = format!(
        "POST {path} HTTP/1.1\r\nhost: x\r\ncontent-length: {}\r\n\r\n",
        sent + 1
    );
    let request = head + &" ".repeat(sent);
    connection.write_all(request.as_bytes()).await.unwrap();
    connection
}

async fn status_of(mut connection: TcpStream) -> String {
    let mut start = [0; 12];
    connection.read_exact(&mut start).await.unwrap();
    String::from_utf8_lossy(&start[9..]).into_owned()
}

#[tokio::test]
async fn without_a_token_no_large_body_is_kept_and_only_so_many_slow_ones() {
    let (_world, replica) = serve(&[ON]).await;
    let upload = stall(&replica, "/v1/games/import", 1_000_000).await;
    assert_eq!(status_of(upload).await, "401");
    let whole = import(&replica.anyone(), " ".repeat(1_000_000)).await;
    whole.refused(401, "UNAUTHENTICATED");

    let stalled = join_all((0..129).map(|_| stall(&replica, "/v1/auth/guest", 10))).await;
    let mut answers: FuturesUnordered<_> = stalled.into_iter().map(status_of).collect();
    assert_eq!(answers.next().await.unwrap(), "429");
    replica.guest().await.create(against_engine(1)).await;
}

#[tokio::test]
async fn health_watches_are_capped_and_health_checks_are_not() {
    let (_world, replica) = serve(&[ON]).await;
    let connect = async || HealthClient::new(channel(endpoint(&replica.address)).await);
    let (mut clients, mut watches) = ([connect().await, connect().await], Vec::new());
    for count in 0..256 {
        let watch = clients[count % 2].watch(HealthCheckRequest::default());
        watches.push(watch.await.unwrap());
    }
    let [client, _] = &mut clients;
    let refusal = client.watch(HealthCheckRequest::default()).await;
    assert_eq!(refusal.unwrap_err().code(), tonic::Code::ResourceExhausted);
    client.check(HealthCheckRequest::default()).await.unwrap();
    watches.pop();
    eventually("the place to come free", async || {
        client.watch(HealthCheckRequest::default()).await.ok()
    })
    .await;
}

#[tokio::test]
async fn idle_connections_are_closed_once_there_are_too_many_and_streams_are_not() {
    let (_, most_files) = getrlimit(Resource::RLIMIT_NOFILE).unwrap();
    setrlimit(Resource::RLIMIT_NOFILE, most_files, most_files).unwrap();
    let (_world, replica) = serve(&[("TENGEN_CLIENT_TIMEOUT_MS", "600000")]).await;
    let client = replica.guest().await;
    let mut stream = client.stream("/v1/users/me/watch").await;
    let mut idle = FuturesUnordered::new();
    for _ in 0..2100 {
        let mut connection = TcpStream::connect(&replica.address).await.unwrap();
        idle.push(async move { connection.read(&mut [0]).await.unwrap() });
    }
    let closed = tokio::time::timeout(TIMEOUT, idle.next()).await;
    assert_eq!(closed.unwrap(), Some(0));
    drop(idle);
    let game = Client::new(&replica.address).bearing(client.token.as_ref().unwrap());
    let game = game.create(against_engine(1)).await;
    assert_eq!(path_of(&stream.event().await), game);
}

#[tokio::test]
async fn one_greedy_guest_locks_no_other_out_of_games_streams_or_search() {
    let (_world, replica) = serve(&[
        ON,
        MANY_SIGN_INS,
        ("TENGEN_USER_SEARCH_MS_PER_MINUTE", "10"),
    ])
    .await;
    let greedy = replica.guest().await;
    let mut streams = Vec::new();
    for count in 0..100 {
        greedy.create(against_engine(1)).await;
        if count < 32 {
            streams.push(greedy.stream("/v1/users/me/watch").await);
        }
    }
    let analysis = plus(
        gomoku(),
        json!({"moves": ["h8", "h9", "j10"], "think_ms": 100}),
    );
    greedy
        .post("/v1/positions/analyze", analysis.clone())
        .await
        .ok();
    for refusal in [
        greedy.post("/v1/games", against_engine(1)).await,
        greedy.get("/v1/users/me/watch").await,
        greedy.post("/v1/positions/analyze", analysis.clone()).await,
    ] {
        refusal.refused(429, "QUOTA_EXCEEDED");
    }

    for _ in 0..40 {
        let pupil = replica.guest().await;
        let game = pupil.create(against_engine(1)).await;
        streams.push(pupil.stream("/v1/users/me/watch").await);
        streams.push(pupil.stream(&format!("{game}/watch")).await);
    }
    let pupil = replica.guest().await;
    pupil.post("/v1/positions/analyze", analysis).await.ok();
}

#[tokio::test]
async fn a_club_queues_an_evenings_reviews_and_nobody_waits_behind_them() {
    let (world, replica) = serve(&[ON]).await;
    let (club, ada) = (replica.guest().await, replica.user("ada").await);
    let evening = import(&club, go_record(300).repeat(32)).await.ok();
    let own = path_of(&import(&ada, "h8 i9\n".to_owned()).await.ok()["games"][0]);
    for game in &list(&evening["games"])[..28] {
        club.act(&path_of(game), "review").await.ok();
    }
    let analysis = plus(gomoku(), json!({"max_nodes": 100}));
    club.post("/v1/positions/analyze", analysis).await.ok();

    ada.act(&own, "review").await.ok();
    // The club's first turn is long on a busy machine, so each part of it gets its own timeout.
    let first = format!("{}/review", path_of(&evening["games"][0]));
    for moves in [5, 10, 15, 20] {
        club.until(&first, |review| list(&review["moves"]).len() >= moves)
            .await;
    }
    ada.until(&format!("{own}/review"), |review| review["state"] == "DONE")
        .await;
    let begun = world.ask("SELECT count(*) FROM reviews WHERE assessments <> '[]'");
    assert_eq!(begun.await, "2");

    let more = list(&evening["games"])[28..].iter().map(path_of);
    let more = join_all(more.map(async |game| club.act(&game, "review").await.status)).await;
    assert!(more.contains(&429), "{more:?}");
}

#[tokio::test]
async fn joins_that_come_at_once_do_not_pass_the_quota() {
    let (_world, replica) =
        serve(&[ON, USUAL_POOL, ("TENGEN_MAX_USER_UNFINISHED_GAMES", "2")]).await;
    let mut games = Vec::new();
    for _ in 0..8 {
        let open = plus(gomoku(), json!({"opponent": {"anyone": {}}}));
        games.push(replica.guest().await.create(open).await);
    }
    let ada = replica.user("ada").await;
    let answers = join_all(games.iter().map(|game| ada.act(game, "join"))).await;
    let mut statuses: Vec<u16> = answers.iter().map(|answer| answer.status).collect();
    statuses.sort();
    assert_eq!(statuses, [200, 200, 429, 429, 429, 429, 429, 429]);
}

#[tokio::test]
async fn refreshes_of_one_session_do_not_take_every_connection() {
    let (world, replica) = serve(&[ON, USUAL_POOL]).await;
    let (greedy, other) = (replica.guest().await, replica.guest().await);
    let game = other.create(solo(json!({"gomoku": {}}))).await;
    let mut blocker = world.connect().await;
    blocker
        .execute("BEGIN; SELECT FROM sessions FOR UPDATE")
        .await
        .unwrap();
    let token = json!({"refresh_token": greedy.session["refresh_token"]});
    let refreshes = join_all((0..30).map(|_| greedy.post("/v1/auth/refresh", token.clone())));
    let meanwhile = async {
        pause(500).await;
        other.play(&game, "h8").await.ok();
        blocker.execute("COMMIT").await.unwrap();
    };
    for answer in tokio::join!(refreshes, meanwhile).0 {
        answer.ok();
    }
}
