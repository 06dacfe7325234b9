//! TLS to a PostgreSQL server that takes nothing else.

use std::fs;
use std::os::unix::fs::{MetadataExt, chown};
use std::path::Path;
use std::process::Command;

use crate::harness::*;

/// Makes `name`.key and `name`.crt. `more` may name the signer.
fn certify(folder: &Path, name: &str, more: &str) {
    let options = format!(
        "req -x509 -newkey rsa:2048 -nodes -subj /CN={name} -keyout {name}.key -out {name}.crt {more}"
    );
    let mut openssl = Command::new("openssl");
    let made = openssl
        .args(options.split_whitespace())
        .current_dir(folder)
        .output();
    assert!(made.expect("openssl is on PATH").status.success());
}

const FOR_LOOPBACK: &str = "-addext subjectAltName=IP:127.0.0.1";
const BY_AUTHORITY: &str =
    "-CA authority.crt -CAkey authority.key -addext basicConstraints=CA:FALSE";

/// Runs a server whose `server.crt` is made with `options`, and which admits connections of
/// one `kind` by `method`.
async fn serve_over_tls(options: &str, kind: &str, method: &str) -> Server {
    let mut server = Server::new().await;
    let data = server.data();
    for name in ["authority", "other"] {
        certify(&data, name, "");
    }
    certify(&data, "server", options);
    certify(&data, "tengen", BY_AUTHORITY);
    let owner = fs::metadata(&data).unwrap().uid();
    chown(data.join("server.key"), Some(owner), None).unwrap();
    let rule = format!("{kind} all all 127.0.0.1/32 {method}\n");
    fs::write(data.join("pg_hba.conf"), rule).unwrap();
    server
        .start(&["-l", "-c", "ssl_ca_file=authority.crt"])
        .await;
    server
}

/// `@` stands for the folder of the certificates.
fn url(server: &Server, query: &str) -> String {
    let folder = format!("{}/", server.data().display());
    format!("{}?{}", server.url(), query.replace('@', &folder))
}

/// Checks that connecting with each query works, or is refused with the given word.
fn check(server: &Server, variables: Settings, cases: &[(&str, Option<&str>)]) {
    for (query, refusal) in cases {
        let url = url(server, query);
        let output = run(
            &["migrate"],
            &[&[("DATABASE_URL", &url[..])], variables].concat(),
            "",
        );
        let said = String::from_utf8_lossy(&output.stderr);
        assert_eq!(
            output.status.success(),
            refusal.is_none(),
            "{query}: {said}"
        );
        assert!(said.contains(refusal.unwrap_or("")), "{query}: {said}");
    }
}

#[tokio::test]
#[ignore = "needs openssl"]
async fn each_mode_checks_what_it_does_in_libpq() {
    let server = serve_over_tls(
        &format!("{FOR_LOOPBACK} {BY_AUTHORITY}"),
        "hostssl",
        "trust",
    )
    .await;
    let distrusted = Some("certificate");
    check(
        &server,
        &[],
        &[
            ("sslmode=disable", Some("pg_hba.conf")),
            ("sslmode=allow", None),
            ("sslmode=require", None),
            ("sslmode=require&sslrootcert=@authority.crt", None),
            ("sslmode=require&sslrootcert=@other.crt", distrusted),
            ("sslmode=verify-ca&sslrootcert=@other.crt", distrusted),
            (
                "sslmode=verify-ca&sslrootcert=@authority.crt&host=localhost",
                None,
            ),
            (
                "sslmode=verify-full&sslrootcert=@authority.crt&host=localhost",
                Some("not valid for name"),
            ),
            ("sslmode=verify-full&sslrootcert=@authority.crt", None),
            ("sslmode=verify-full", distrusted),
            (
                "sslmode=require&channel_binding=require",
                Some("channel_binding"),
            ),
        ],
    );

    // An authority that the system trusts counts only if the system's are asked for.
    let authority = server.data().join("authority.crt");
    check(
        &server,
        &[("SSL_CERT_FILE", authority.to_str().unwrap())],
        &[
            ("sslrootcert=system", None),
            (
                "sslrootcert=system&host=localhost",
                Some("not valid for name"),
            ),
            ("sslmode=verify-full&sslrootcert=@other.crt", distrusted),
        ],
    );

    let home = server.data();
    fs::create_dir(home.join(".postgresql")).unwrap();
    fs::copy(home.join("other.crt"), home.join(".postgresql/root.crt")).unwrap();
    let home = [("HOME", home.to_str().unwrap())];
    check(&server, &home, &[("sslmode=require", distrusted)]);
}

#[tokio::test]
#[ignore = "needs openssl"]
async fn a_server_that_offers_tls_and_admits_only_plain_connections_is_reached() {
    let server = serve_over_tls(FOR_LOOPBACK, "hostnossl", "trust").await;
    let cases = [
        ("sslmode=allow", None),
        ("sslmode=prefer", None),
        ("sslmode=require", Some("pg_hba.conf")),
    ];
    check(&server, &[], &cases);
}

#[tokio::test]
#[ignore = "needs openssl"]
async fn a_game_is_played_with_a_self_signed_server_and_a_client_certificate() {
    let server = serve_over_tls(FOR_LOOPBACK, "hostssl", "cert").await;
    let (trusting, identity) = (
        "sslmode=verify-full&sslrootcert=@server.crt",
        "sslcert=@tengen.crt&sslkey=@tengen.key",
    );
    check(
        &server,
        &[],
        &[
            (trusting, Some("client certificate")),
            (&format!("sslmode=require&{identity}"), None),
            (
                &format!("sslmode=require&sslrootcert=@other.crt&{identity}"),
                Some("certificate"),
            ),
        ],
    );

    let url = url(&server, &format!("{trusting}&{identity}"));
    let replica = Replica::start(&[("DATABASE_URL", &url)]).await;
    let client = replica.guest().await;
    let game = client.create(against_engine(1)).await;
    assert_eq!(moves(&client.play_all(&game, "h8").await).len(), 2);
    assert!(!replica.log().contains("WARN"), "{}", replica.log());
}
