//! The PostgreSQL that Tengen runs for itself.

use crate::harness::*;
use crate::process::complaint;

#[tokio::test]
async fn it_keeps_every_move_through_a_kill_and_never_outlives_the_service() {
    let folder = scratch_folder();
    let (data, postgres) = (
        folder.path().to_str().unwrap(),
        Postgres(folder.path().to_owned()),
    );
    let settings = [("TENGEN_DATA_DIR", data)];
    let replica = Replica::start(&settings).await;
    assert!(replica.banner.contains(data), "{}", replica.banner);
    assert!(complaint(&settings).contains("another Tengen is using"));
    assert!(
        run(&["admin", "create", "root"], &settings, "a long password\n")
            .status
            .success()
    );
    let player = replica.login("root", "a long password").await;
    let game = player.create(against_engine(1)).await;
    let played = player.play_all(&game, "h8").await;
    drop(replica);

    let replica = Replica::start(&settings).await;
    assert_eq!(
        player.at(&replica.address).get(&game).await.ok()["position"],
        played["position"]
    );
    replica.stop().await;
    assert_eq!(postgres.socket_folder(), None);

    drop(Replica::start(&settings).await);
    eventually("the server to stop", async || {
        postgres.socket_folder().is_none().then_some(())
    })
    .await;
}

#[tokio::test]
async fn a_server_that_refuses_every_connection_for_good_is_not_waited_for() {
    let folder = scratch_folder();
    let settings = [("TENGEN_DATA_DIR", folder.path().to_str().unwrap())];
    Replica::start(&settings).await.stop().await;
    let rules = folder.path().join("postgres/pg_hba.conf");
    std::fs::write(rules, "local all all reject\n").unwrap();
    let said = complaint(&settings);
    assert!(said.contains("pg_hba.conf rejects"), "{said}");
    let log = std::fs::read_to_string(folder.path().join("postgres.log")).unwrap();
    assert_eq!(log.matches("pg_hba.conf rejects").count(), 1);
}

#[test]
fn data_of_a_version_that_is_not_installed_is_left_alone() {
    let folder = scratch_folder();
    std::fs::create_dir(folder.path().join("postgres")).unwrap();
    std::fs::write(folder.path().join("postgres/PG_VERSION"), "99\n").unwrap();
    assert!(
        complaint(&[("TENGEN_DATA_DIR", folder.path().to_str().unwrap())])
            .contains("found no PostgreSQL 99")
    );
}
