//! The service's parts on a private PostgreSQL, for the tests of what no call can reach.

use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;
use std::sync::Arc;

use clap::Parser;
use tempfile::TempDir;

use crate::caller::Role;
use crate::config::Config;
use crate::database::{Database, IfInUse};
use crate::games::Games;
use crate::lifecycle::{RealmId, UserId};
use crate::store::{Store, User};
use crate::tasks::Tasks;

#[derive(Parser)]
struct Arguments {
    #[command(flatten)]
    config: Config,
}

pub struct Service {
    pub store: Store,
    pub games: Arc<Games>,
    pub tasks: Tasks,
    database: Database,
    _folder: TempDir,
}

impl Service {
    pub async fn start() -> Service {
        // PostgreSQL's user must be able to enter it, also when the tests run as root.
        let mut folder = tempfile::Builder::new();
        let folder = folder.permissions(Permissions::from_mode(0o755));
        let folder = folder.tempdir_in("/tmp").unwrap();
        let path = folder.path().to_str().unwrap();
        let mut config = Arguments::parse_from(["tengen", "--data-dir", path]).config;
        config.database.database_url = None;
        let database = Database::open(&config.database, &config.schema, IfInUse::Refuse);
        let database = database.await.unwrap();
        let (store, tasks) = (database.store.clone(), Tasks::default());
        let api = crate::app::assemble(
            &config,
            Default::default(),
            &store,
            &tasks,
            Default::default(),
        );
        let games = api.await.unwrap().games;
        let mut pulse = store.pulse();
        tokio::spawn(async move {
            while pulse.beat().await.is_ok() {
                tokio::time::sleep(std::time::Duration::from_millis(500)).await;
            }
        });
        Service {
            store,
            games,
            tasks,
            database,
            _folder: folder,
        }
    }

    pub async fn user(&self, name: &str) -> UserId {
        let user = User::new(RealmId::DEFAULT, Role::User, name.to_owned());
        let mut db = self.store.db().await.unwrap();
        db.insert_user(&user).await.unwrap().id
    }

    pub async fn stop(self) {
        self.tasks.stop().await;
        self.database.close().await;
    }
}
