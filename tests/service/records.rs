//! Importing and exporting games.

use http::Method;

use crate::harness::*;

const SGF: &str = r"(;GM[4]SZ[15]PB[=Ada \] <b>]PW[艾达]DT[2001-02-03]RE[W+R]AB[aa];W[hh];B[ii])(;GM[1]SZ[9];B[ee];W[];B[];W[cc])";

async fn import(client: &Client, query: &str, file: impl Into<Vec<u8>>) -> Answer {
    client
        .send(Method::POST, &format!("/v1/games/import?{query}"), file)
        .await
}

async fn export(client: &Client, game: &str, query: &str) -> Answer {
    client.get(&format!("{game}/export?{query}")).await
}

#[tokio::test]
async fn an_imported_game_keeps_its_names_setup_and_result_through_an_export() {
    let (_world, replica) = serve(&[]).await;
    let client = replica.guest().await;
    let imported = import(&client.keyed("file"), "", SGF).await.ok();
    assert_eq!(
        column(
            list(&import(&client.keyed("file"), "", SGF).await.ok()["games"]),
            "id"
        ),
        column(list(&imported["games"]), "id")
    );
    assert_eq!(
        client.all("/v1/games?state=FINISHED", "games").await.len(),
        2
    );

    let [gomoku, go] = list(&imported["games"]) else {
        panic!("{imported}")
    };
    assert_eq!(
        column(list(&gomoku["seats"]), "record_name"),
        json!(["艾达", "=Ada ] <b>"])
    );
    assert_eq!(
        (result(gomoku), &gomoku["record_date"]),
        ((1, "RESIGNATION"), &json!("2001-02-03"))
    );
    assert_eq!(
        (moves(go), go.get("result")),
        (vec!["E5", "pass", "pass", "C7"], None)
    );
    for game in [gomoku, go] {
        let again = import(
            &client,
            "",
            export(&client, &path_of(game), "format=sgf").await.body,
        )
        .await
        .ok();
        for field in [
            "rules",
            "seats",
            "position",
            "setup",
            "result",
            "record_date",
        ] {
            assert_eq!(again["games"][0][field], game[field], "{field}");
        }
    }
    assert!(
        !export(&client, &path_of(gomoku), "format=svg")
            .await
            .text()
            .contains("<b>")
    );
}

#[tokio::test]
async fn an_unreadable_file_names_its_line_and_stores_nothing() {
    let (_world, replica) = serve(&[]).await;
    let client = replica.guest().await;
    let problem = import(&client, "", "1,B,7,7\n2,W,8,8\n3,B,x,9\n")
        .await
        .refused(400, "UNREADABLE_RECORD");
    assert_eq!(problem["metadata"]["line"], "3");
    assert_eq!(client.get("/v1/games").await.ok()["games"], json!([]));

    let cut_short = import(&client, "game=gomoku&variant=renju&size=15", "h8 i9 h8")
        .await
        .ok();
    assert_eq!(
        (
            moves(&cut_short["games"][0]).len(),
            list(&cut_short["warnings"]).len()
        ),
        (2, 1)
    );
}

#[tokio::test]
async fn warnings_and_refusals_of_files_have_causes_for_programs() {
    let (_world, replica) = serve(&[]).await;
    let client = replica.guest().await;
    let file = "(;GM[4]SZ[15]RU[Renju];B[hh])\n(;GM[4]SZ[15];B[hh];W[ii]\n;B[hh])";
    let imported = import(&client, "", file).await.ok();
    assert_eq!(
        imported["warning_details"],
        json!([
            {"cause": "VARIANT_ASSUMED", "game_numbers": [2], "line": 0, "value": "FREESTYLE"},
            {"cause": "ILLEGAL_MOVE", "game_numbers": [2], "line": 3, "value": "3"},
        ])
    );
    assert!(text(&imported["warnings"][1]).starts_with("game 2: move 3, on line 3"));

    for (file, cause) in [
        (" ", "NO_GAME"),
        ("PK\x03\x04", "NOT_TEXT"),
        ("(;GM[3];B[aa])", "OTHER_GAME"),
        ("(;GM[1]SZ[9:13])", "IMPOSSIBLE_BOARD"),
        ("1,B,7,7\n2,W,x,9\n", "MALFORMED"),
    ] {
        let answer = import(&client, "", file).await;
        let problem = answer.refused(400, "UNREADABLE_RECORD");
        assert_eq!(problem["metadata"]["cause"], cause, "{file}");
    }
}

#[tokio::test]
async fn each_format_has_its_content_type_and_file_name() {
    let (_world, replica) = serve(&[]).await;
    let client = replica.guest().await;
    let game = client.create(solo(json!({"gomoku": {}}))).await;
    client.play_all(&game, "h8 i9 j10").await;
    for (format, content_type, ending) in [
        ("sgf", "application/x-go-sgf", ".sgf\""),
        ("psq", "text/plain", ".psq\""),
        ("moves", "text/plain", ".txt\""),
        ("csv", "text/csv", ".csv\""),
        ("text", "text/plain", "-3.txt\""),
        ("svg", "image/svg+xml", "-3.svg\""),
        ("png", "image/png", "-3.png\""),
    ] {
        let file = export(&client, &game, &format!("format={format}")).await;
        assert!(
            file.header("content-type").starts_with(content_type),
            "{file:?}"
        );
        assert!(
            file.header("content-disposition").ends_with(ending),
            "{file:?}"
        );
    }
    assert_eq!(
        export(&client, &game, "format=moves&ply=2").await.text(),
        "h8 i9\n"
    );
}

#[tokio::test]
async fn a_format_that_cannot_hold_a_game_says_so() {
    let (_world, replica) = serve(&[]).await;
    let client = replica.guest().await;
    for (rules, format) in [
        (json!({"go": {}}), "format=psq"),
        (json!({"lianliankan": {}}), "format=sgf"),
    ] {
        let game = client.create(solo(rules)).await;
        export(&client, &game, format)
            .await
            .refused(400, "UNSUPPORTED_FORMAT");
        assert!(
            export(&client, &game, "format=png")
                .await
                .body
                .starts_with(b"\x89PNG")
        );
    }
}

#[tokio::test]
async fn a_handicap_on_the_fixed_points_is_no_setup() {
    let (_world, replica) = serve(&[]).await;
    let file = "(;GM[1]SZ[19]HA[2]AB[dp][pd];W[dd])";
    let game = import(&replica.guest().await, "", file).await.ok()["games"][0].take();
    assert_eq!(
        (&game["rules"]["go"]["handicap"], &game["setup"]),
        (&json!(2), &Value::Null)
    );
}

#[tokio::test]
#[ignore = "needs GNU Go"]
async fn gnu_go_loads_an_export_to_the_same_position() {
    let (_world, replica) = serve(&[]).await;
    let client = replica.guest().await;
    let game = client
        .create(solo(json!({"go": {"size": 9, "handicap": 2}})))
        .await;
    // White captures at A1, and Black at J9.
    let played = client.play_all(&game, "B1 A1 A2 H9 J9 J8 pass E5").await;
    let folder = scratch_folder();
    let (record, commands) = (folder.path().join("game.sgf"), folder.path().join("gtp"));
    std::fs::write(&record, export(&client, &game, "format=sgf").await.text()).unwrap();
    std::fs::write(&commands, "list_stones black\nlist_stones white\n").unwrap();
    let mut gnugo = std::process::Command::new("gnugo");
    gnugo
        .args(["--mode", "gtp", "--gtp-input"])
        .arg(commands)
        .arg("-l")
        .arg(record);
    let answers = String::from_utf8(gnugo.output().expect("gnugo is on PATH").stdout).unwrap();

    let mut board = vec![vec!['.'; 9]; 9];
    for (answer, stone) in answers.split('=').skip(1).zip(['X', 'O']) {
        for (column, row) in answer.split_whitespace().map(|point| point.split_at(1)) {
            board[9 - row.parse::<usize>().unwrap()]["ABCDEFGHJ".find(column).unwrap()] = stone;
        }
    }
    let rows: Vec<String> = board.into_iter().map(String::from_iter).collect();
    assert_eq!(json!(rows), position(&played)["board"]);
}

#[tokio::test]
async fn charset_names_the_encoding_of_an_upload() {
    let (_world, replica) = serve(&[]).await;
    let client = replica.guest().await;
    let file = b"(;GM[4]PB[\xb2\xdc\xb6\xac];B[hh])".to_vec();
    let upload = async |charset: &str| {
        let path = format!("/v1/games/import?charset={charset}");
        client.send(Method::POST, &path, file.clone()).await
    };
    let imported = upload("GBK").await.ok();
    assert!(
        imported["games"][0]["seats"][0]
            .to_string()
            .contains("曹冬"),
        "{imported}"
    );
    upload("klingon").await.refused(400, "INVALID_ARGUMENT");
}
