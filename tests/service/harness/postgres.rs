//! PostgreSQL for the tests: Tengen's own private server, with a database for each test.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;

use sqlx::{AssertSqlSafe, Connection, PgConnection};
use tempfile::TempDir;
use tokio::sync::{OnceCell, Semaphore, SemaphorePermit};

use super::{Replica, Settings, run};

/// Statics are never dropped, so a shell clears up when this process lets go of its pipe.
const KEEPER: &str = r#""$0" --listen 127.0.0.1:0 --data-dir "$1" </dev/null & exec >&-; read -r _; kill $!; wait; rm -rf "$1""#;

static SHARED: LazyLock<(PathBuf, Child)> = LazyLock::new(|| {
    let folder = scratch_folder().keep();
    let mut keeper = Command::new("sh");
    keeper
        .args(["-c", KEEPER, env!("CARGO_BIN_EXE_tengen")])
        .arg(&folder)
        .env_remove("DATABASE_URL");
    let log = fs::File::create(folder.join("log")).unwrap();
    let mut keeper = keeper
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(log)
        .spawn()
        .unwrap();
    let started = BufReader::new(keeper.stdout.take().unwrap()).lines().next();
    assert!(
        started.is_some(),
        "{}",
        fs::read_to_string(folder.join("log")).unwrap()
    );
    (folder, keeper)
});

/// Keeps a machine with many cores within the server's hundred connections.
static WORLDS: Semaphore = Semaphore::const_new(4);

/// A folder that PostgreSQL's user can enter, also when the tests run as root.
pub fn scratch_folder() -> TempDir {
    let mut builder = tempfile::Builder::new();
    builder
        .prefix("tengen-test-")
        .permissions(fs::Permissions::from_mode(0o755))
        .tempdir_in("/tmp")
        .unwrap()
}

/// A private server, known by its data folder.
#[derive(Clone)]
pub struct Postgres(pub PathBuf);

impl Postgres {
    pub fn socket_folder(&self) -> Option<PathBuf> {
        let pid_file = fs::read_to_string(self.0.join("postgres/postmaster.pid")).ok()?;
        Some(Path::new(pid_file.lines().nth(4)?).to_owned())
    }

    pub fn url(&self, database: &str) -> String {
        format!(
            "postgres://tengen@localhost:5432/{database}?host={}",
            self.socket_folder().unwrap().display()
        )
    }
}

/// A database of one test's own.
pub struct World {
    pub postgres: Postgres,
    pub name: String,
    _turn: SemaphorePermit<'static>,
}

impl World {
    /// An empty one.
    pub async fn new() -> World {
        World::copy_of("template1").await
    }

    /// One with the schema. Copying that takes a third of the time that migrating does.
    pub async fn migrated() -> World {
        static TEMPLATE: OnceCell<String> = OnceCell::const_new();
        let template = TEMPLATE.get_or_init(async || {
            let world = World::new().await;
            let migrated = run(&["migrate"], &[("DATABASE_URL", &world.url())], "");
            assert!(migrated.status.success(), "{migrated:?}");
            world.name
        });
        let world = World::copy_of(template.await).await;
        // Or the time since the template was made would be an outage.
        world
            .execute("UPDATE pulse SET time = now(), marked_time = now()")
            .await;
        world
    }

    async fn copy_of(template: &str) -> World {
        let turn = WORLDS.acquire().await.unwrap();
        let postgres = Postgres(SHARED.0.clone());
        let name = format!("test_{:x}", rand::random::<u64>());
        let mut connection = PgConnection::connect(&postgres.url("postgres"))
            .await
            .unwrap();
        sqlx::raw_sql(AssertSqlSafe(format!(
            "CREATE DATABASE {name} TEMPLATE {template}"
        )))
        .execute(&mut connection)
        .await
        .unwrap();
        World {
            postgres,
            name,
            _turn: turn,
        }
    }

    pub fn url(&self) -> String {
        self.postgres.url(&self.name)
    }

    pub async fn replica(&self, settings: Settings<'_>) -> Replica {
        Replica::start(&[&[("DATABASE_URL", self.url().as_str())], settings].concat()).await
    }

    pub async fn connect(&self) -> PgConnection {
        PgConnection::connect(&self.url()).await.unwrap()
    }

    pub async fn execute(&self, sql: &str) {
        sqlx::raw_sql(AssertSqlSafe(sql))
            .execute(&mut self.connect().await)
            .await
            .unwrap();
    }

    /// The one value that a query gives, as text.
    pub async fn ask(&self, sql: &str) -> String {
        let query = sqlx::query_scalar(AssertSqlSafe(format!(
            "SELECT coalesce(({sql})::text, 'null')"
        )));
        query.fetch_one(&mut self.connect().await).await.unwrap()
    }

    /// A caller with a new app's key. It also makes the administrator `name`.
    pub async fn app(&self, replica: &Replica, name: &str) -> super::Client {
        let admin = self.admin(replica, name).await;
        let made = admin
            .post("/v1/admin/apps", super::json!({"name": name}))
            .await
            .ok();
        replica.anyone().bearing(super::text(&made["key"]))
    }

    /// Makes an administrator from the command line, and signs in.
    pub async fn admin(&self, replica: &Replica, username: &str) -> super::Client {
        let made = run(
            &["admin", "create", username],
            &[("DATABASE_URL", &self.url())],
            "a long password\n",
        );
        assert!(made.status.success(), "{made:?}");
        replica.login(username, "a long password").await
    }
}
