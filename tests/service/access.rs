//! Every RPC, tried by callers who have no business with somebody's game, account or app.

use std::collections::BTreeSet;

use crate::apps::{new_app, person};
use crate::harness::*;

/// The status for: nobody; a stranger in the owner's realm; another app's key; that app's user.
/// A revoked user gets what nobody gets.
type Statuses = [u16; 4];

const OPEN: Statuses = [200; 4];
const OWN_AFFAIRS: Statuses = [401, 200, 401, 200];
const HIDDEN: Statuses = [401, 404, 401, 404];
const ADMINS_ONLY: Statuses = [401, 403, 401, 403];
const APPS_ONLY: Statuses = [401, 401, 200, 401];

const TABLE: &[(&str, Statuses)] = &[
    ("Register", [400, 400, 401, 400]),
    ("Login", [401; 4]),
    ("CreateGuest", OPEN),
    ("Refresh", [401; 4]),
    ("ChangePassword", [401, 400, 401, 400]),
    ("Logout", OWN_AFFAIRS),
    ("Exchange", APPS_ONLY),
    ("GetMe", OWN_AFFAIRS),
    ("UpdateMe", OWN_AFFAIRS),
    ("DeleteMe", OWN_AFFAIRS),
    ("WatchMyGames", OWN_AFFAIRS),
    ("GetUser", [401, 200, 401, 404]),
    ("FindUser", HIDDEN),
    ("ListLeaderboard", OWN_AFFAIRS),
    ("ListAppUsers", APPS_ONLY),
    ("DeleteAppUser", [401, 401, 404, 401]),
    ("WatchAppGames", APPS_ONLY),
    ("ListUsers", ADMINS_ONLY),
    ("CreateUser", ADMINS_ONLY),
    ("UpdateUser", ADMINS_ONLY),
    ("DeleteUser", ADMINS_ONLY),
    ("CreateApp", ADMINS_ONLY),
    ("ListApps", ADMINS_ONLY),
    ("RotateAppKey", ADMINS_ONLY),
    ("RevokeAppKey", ADMINS_ONLY),
    ("RotateSigningKey", ADMINS_ONLY),
    ("ListAuditEvents", ADMINS_ONLY),
    ("CreateGame", OWN_AFFAIRS),
    ("ListGames", OWN_AFFAIRS),
    ("ListLobby", OWN_AFFAIRS),
    ("ImportGames", OWN_AFFAIRS),
    ("GetGame", HIDDEN),
    ("DeleteGame", HIDDEN),
    ("PlayMove", HIDDEN),
    ("UndoMove", HIDDEN),
    ("ResignGame", HIDDEN),
    ("JoinGame", HIDDEN),
    ("JoinInvite", HIDDEN),
    ("DeclineGame", HIDDEN),
    ("AbortGame", HIDDEN),
    ("ClaimFoul", HIDDEN),
    ("MakeOffer", HIDDEN),
    ("AcceptOffer", HIDDEN),
    ("DeclineOffer", HIDDEN),
    ("WithdrawOffer", HIDDEN),
    ("TakeHint", HIDDEN),
    ("ListMoves", HIDDEN),
    ("GetPosition", HIDDEN),
    ("ListEvents", HIDDEN),
    ("WatchGame", HIDDEN),
    ("ExportGame", HIDDEN),
    ("StartReview", HIDDEN),
    ("GetReview", HIDDEN),
    ("GetReviewGraph", HIDDEN),
    ("InspectPosition", OWN_AFFAIRS),
    ("AnalyzePosition", OWN_AFFAIRS),
    ("SolvePosition", OWN_AFFAIRS),
    ("ScorePosition", OWN_AFFAIRS),
];

#[tokio::test]
async fn no_rpc_lets_an_outsider_reach_what_is_somebody_elses() {
    let (world, replica) = serve(&[]).await;
    let admin = world.admin(&replica, "root").await;
    let ((app, app_path), (rival, _)) = (new_app(&admin).await, new_app(&admin).await);
    let owner = person(&app, "owner").await;
    let game = owner.create(against_engine(1)).await;
    let before = owner.play(&game, "a1").await.ok()["game"].take();
    let revoked = person(&app, "revoked").await;
    revoked.post("/v1/auth/logout", json!({})).await.ok();

    let mut tried = BTreeSet::new();
    for (template, item) in admin.get("/openapi.json").await.ok()["paths"]
        .as_object()
        .unwrap()
    {
        for (verb, operation) in item.as_object().unwrap() {
            let rpc = text(&operation["operationId"]);
            let row = TABLE.iter().find(|(name, _)| *name == rpc);
            let &(name, [nobody, stranger, other_app, foreigner]) =
                row.unwrap_or_else(|| panic!("add {rpc} to the table"));
            tried.insert(name);

            let mut path = template
                .replace("/v1/games/{game_id}", &game)
                .replace("/v1/admin/apps/{app_id}", &app_path);
            let fields = [
                ("{user_id}", owner.id()),
                ("{pool}", "go-area-19"),
                ("{invite_code}", "x"),
                ("{offer_id}", "1"),
                ("{ply}", "0"),
            ];
            for (field, value) in fields {
                path = path.replace(field, value);
            }
            let example = &operation["requestBody"]["content"]["application/json"]["example"];
            let body = match rpc {
                "ImportGames" => "h8 i9".to_owned(),
                "Register" => "{}".to_owned(),
                "FindUser" => json!({"username": "root"}).to_string(),
                _ => example
                    .as_object()
                    .map(|_| example.to_string())
                    .unwrap_or_default(),
            };
            let callers = [
                ("nobody", replica.anyone(), nobody),
                (
                    "a revoked user",
                    revoked.clone(),
                    if rpc == "Register" { 401 } else { nobody },
                ),
                ("a stranger", person(&app, "stranger").await, stranger),
                ("another app", rival.clone(), other_app),
                (
                    "another app's user",
                    person(&rival, "foreigner").await,
                    foreigner,
                ),
            ];
            for (who, caller, status) in callers {
                let request = caller
                    .request(verb.to_uppercase().parse().unwrap(), &path)
                    .body(body.clone());
                assert_eq!(
                    request.send().await.unwrap().status(),
                    status,
                    "{rpc} as {who}"
                );
            }
        }
    }
    assert_eq!(
        tried.len(),
        TABLE.len(),
        "the table has an RPC that is gone"
    );
    assert_eq!(owner.get(&game).await.ok()["seq"], before["seq"]);
}
