//! Every RPC, tried by callers who have no business with somebody's game, account or app.

use std::collections::BTreeSet;

use crate::apps::{new_app, person};
use crate::harness::*;
use crate::tournaments::organise;

/// The status for: nobody; a stranger in the owner's realm; another app's key; that app's user.
///
/// A revoked user gets what nobody gets. A person for whom an app acts gets what that person's token
/// does, but for the routes that take no `Tengen-User`.
type Statuses = [u16; 4];

const OPEN: Statuses = [200; 4];
const OWN_AFFAIRS: Statuses = [401, 200, 401, 200];
const HIDDEN: Statuses = [401, 404, 401, 404];
const HIDDEN_FROM_APPS_TOO: Statuses = [401, 404, 404, 404];
const ANY_CALLER: Statuses = [401, 200, 200, 200];
const OWN_REALM: Statuses = [401, 200, 404, 404];
const ORGANISER_ONLY: Statuses = [401, 403, 404, 404];
const ADMINS_ONLY: Statuses = [401, 403, 401, 403];
const APPS_ONLY: Statuses = [401, 401, 200, 401];
const OWN_APP_ONLY: Statuses = [401, 401, 404, 401];

/// These are tried with a revoked link, and must then open to everybody with a good one.
const BY_LINK: Statuses = [404; 4];

const TABLE: &[(&str, Statuses)] = &[
    ("Register", [400, 400, 401, 400]),
    ("Login", [401; 4]),
    ("CreateGuest", OPEN),
    ("GetSignInOptions", OPEN),
    ("Refresh", [401; 4]),
    ("ChangePassword", [401, 400, 401, 400]),
    ("Logout", OWN_AFFAIRS),
    ("Exchange", APPS_ONLY),
    ("GetMe", OWN_AFFAIRS),
    ("UpdateMe", OWN_AFFAIRS),
    ("DeleteMe", OWN_AFFAIRS),
    ("WatchMyGames", OWN_AFFAIRS),
    ("GetUser", OWN_REALM),
    ("GetUserRecord", OWN_REALM),
    ("ExportMe", OWN_AFFAIRS),
    ("BlockUser", [401, 200, 401, 404]),
    ("UnblockUser", OWN_AFFAIRS),
    ("ListBlocks", OWN_AFFAIRS),
    ("FindUser", HIDDEN),
    ("ListLeaderboard", ANY_CALLER),
    ("ListAppUsers", APPS_ONLY),
    ("DeleteAppUser", OWN_APP_ONLY),
    ("UpdateAppUser", OWN_APP_ONLY),
    ("ExportAppUser", OWN_APP_ONLY),
    ("AbortAppGame", OWN_APP_ONLY),
    ("DeleteWebhook", OWN_APP_ONLY),
    ("RotateWebhookSecret", OWN_APP_ONLY),
    ("ListDeliveries", OWN_APP_ONLY),
    ("ResendDelivery", OWN_APP_ONLY),
    ("CreateAppGame", APPS_ONLY),
    ("ListAppGames", APPS_ONLY),
    ("ExportAppGames", APPS_ONLY),
    ("ListAppStandings", APPS_ONLY),
    ("ListAppEvents", APPS_ONLY),
    ("CreateWebhook", APPS_ONLY),
    ("ListWebhooks", APPS_ONLY),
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
    ("ListPublicGames", OWN_AFFAIRS),
    ("ExportGames", OWN_AFFAIRS),
    ("HideGame", HIDDEN),
    ("GetInvite", [404, 404, 401, 404]),
    ("ShareGame", HIDDEN_FROM_APPS_TOO),
    ("UnshareGame", HIDDEN_FROM_APPS_TOO),
    ("GetSharedGame", BY_LINK),
    ("ListSharedMoves", BY_LINK),
    ("GetSharedPosition", BY_LINK),
    ("ListSharedEvents", BY_LINK),
    ("WatchSharedGame", BY_LINK),
    ("ExportSharedGame", BY_LINK),
    ("GetSharedReview", BY_LINK),
    ("GetGame", HIDDEN_FROM_APPS_TOO),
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
    ("ListMoves", HIDDEN_FROM_APPS_TOO),
    ("GetPosition", HIDDEN_FROM_APPS_TOO),
    ("ListEvents", HIDDEN_FROM_APPS_TOO),
    ("WatchGame", HIDDEN_FROM_APPS_TOO),
    ("ExportGame", HIDDEN_FROM_APPS_TOO),
    ("StartReview", HIDDEN),
    ("GetReview", HIDDEN_FROM_APPS_TOO),
    ("GetReviewGraph", HIDDEN_FROM_APPS_TOO),
    ("RematchGame", HIDDEN),
    ("CreateTournament", ANY_CALLER),
    ("ListTournaments", ANY_CALLER),
    ("GetTournament", OWN_REALM),
    ("ListTournamentGames", OWN_REALM),
    ("ListTournamentStandings", OWN_REALM),
    ("ExportTournament", OWN_REALM),
    ("WatchTournament", OWN_REALM),
    // These two name the organiser.
    ("JoinTournament", ORGANISER_ONLY),
    ("WithdrawFromTournament", ORGANISER_ONLY),
    ("StartTournament", ORGANISER_ONLY),
    ("CancelTournament", ORGANISER_ONLY),
    ("DeleteTournament", ORGANISER_ONLY),
    ("ShareTournament", ORGANISER_ONLY),
    ("UnshareTournament", ORGANISER_ONLY),
    ("GetSharedTournament", BY_LINK),
    ("ListSharedTournamentStandings", BY_LINK),
    ("ListSharedTournamentGames", BY_LINK),
    ("WatchSharedTournament", BY_LINK),
    ("ListEngines", ANY_CALLER),
    ("InspectPosition", OWN_AFFAIRS),
    ("AnalyzePosition", OWN_AFFAIRS),
    ("SolvePosition", OWN_AFFAIRS),
    ("ScorePosition", OWN_AFFAIRS),
];

#[tokio::test]
async fn no_rpc_lets_an_outsider_reach_what_is_somebody_elses() {
    let (world, replica) = serve(LOOPBACK_HOOKS).await;
    let admin = world.admin(&replica, "root").await;
    let ((app, app_path), (rival, _)) = (new_app(&admin).await, new_app(&admin).await);
    let owner = person(&app, "owner").await;
    let game = owner.create(against_engine(1)).await;
    let receiver = Receiver::start().await;
    let (_, webhook) = receiver.subscribe(&app, &[]).await;
    let before = owner.play(&game, "a1").await.ok()["game"].take();
    let revoked = person(&app, "revoked").await;
    revoked.post("/v1/auth/logout", json!({})).await.ok();

    let event = receiver.until_accepted(1).await[0].event();
    let dead_link = owner.act(&game, "share").await.ok();
    owner.delete(&format!("{game}/share")).await.ok();
    let shown = owner.create(solo(json!({"gomoku": {}}))).await;
    for verb in ["resign", "review"] {
        owner.act(&shown, verb).await.ok();
    }
    let link = owner.act(&shown, "share").await.ok();
    let tournament = organise(&owner, json!({"players": [{"user_id": owner.id()}]})).await;
    let tournament_link = owner.act(&tournament, "share").await.ok();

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
                .replace("/v1/app/webhooks/{webhook_id}", &webhook)
                .replace("/v1/tournaments/{tournament_id}", &tournament)
                .replace("/v1/admin/apps/{app_id}", &app_path);
            let fields = [
                ("{game_id}", text(&before["id"])),
                ("{event_id}", text(&event["id"])),
                ("{token}", text(&dead_link["token"])),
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
                "CreateWebhook" => json!({"url": receiver.url}).to_string(),
                "JoinTournament" | "WithdrawFromTournament" => {
                    json!({"user_id": owner.id()}).to_string()
                }
                "FindUser" => json!({"username": "root"}).to_string(),
                _ => example
                    .as_object()
                    .map(|_| example.to_string())
                    .unwrap_or_default(),
            };
            let is_for_users = operation["parameters"].to_string().contains("Tengen-User");
            let acted_for = |status| match rpc {
                "Logout" => 400,
                _ if is_for_users || status == 403 => status,
                _ => 400,
            };
            // These need no token, but refuse a bad one.
            let checks_token = rpc == "Register" || rpc == "GetInvite";
            let with_bad_token = if checks_token { 401 } else { nobody };
            let callers = [
                ("nobody", replica.anyone(), nobody),
                ("a revoked user", revoked.clone(), with_bad_token),
                (
                    "a link's token",
                    replica.anyone().bearing(text(&link["token"])),
                    with_bad_token,
                ),
                ("a stranger", person(&app, "stranger").await, stranger),
                ("another app", rival.clone(), other_app),
                (
                    "another app's user",
                    person(&rival, "foreigner").await,
                    foreigner,
                ),
                (
                    "a stranger by the header",
                    app.acting_for("stranger"),
                    acted_for(stranger),
                ),
                (
                    "another app's user by the header",
                    rival.acting_for("owner"),
                    acted_for(foreigner),
                ),
                (
                    "the header with no key",
                    replica.anyone().acting_for("owner"),
                    400,
                ),
                (
                    "the header with a token",
                    person(&app, "intruder").await.acting_for("owner"),
                    400,
                ),
            ];
            if template.contains("{token}") {
                let is_tournaments = template.contains("tournament");
                for (link, opens) in [(&link, !is_tournaments), (&tournament_link, is_tournaments)]
                {
                    let path = path.replace(text(&dead_link["token"]), text(&link["token"]));
                    let answer = replica
                        .anyone()
                        .request(http::Method::GET, &path)
                        .send()
                        .await;
                    assert_eq!(
                        answer.unwrap().status(),
                        if opens { 200 } else { 404 },
                        "{rpc}"
                    );
                }
            }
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
