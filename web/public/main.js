// Which page the address asks for.

import { askGateway, refreshUser } from "./api.js";
import { byId, h, replace } from "./dom.js";
import { button, ignoreRepeats } from "./forms.js";
import { gamePage } from "./game/page.js";
import { language, words } from "./language.js";
import { drawMasthead, showDueCount } from "./masthead.js";
import { watchMyGames } from "./my-games.js";
import { handleNotices } from "./notices.js";
import { accountPage } from "./pages/account.js";
import { homePage } from "./pages/home.js";
import { importPage } from "./pages/import.js";
import { joinPage } from "./pages/join.js";
import { leadersPage } from "./pages/leaders.js";
import { lobbyPage } from "./pages/lobby.js";
import { challengePage, playerPage } from "./pages/player.js";
import { sharedPage } from "./pages/shared.js";
import { signInPage } from "./pages/sign-in.js";
import { tournamentPage } from "./pages/tournament.js";
import { tournamentsPage } from "./pages/tournaments.js";
import { usersPage } from "./pages/users.js";
import { explain } from "./refusals.js";
import { currentUser, watchUser } from "./session.js";

/** Aborts when the page that is shown is left. */
let visit = new AbortController();

/** The page's own calls tell of a failure, so this one does not. */
function refreshQuietly() {
  if (!document.hidden && !location.hash.startsWith("#/shared")) refreshUser().catch(() => {});
}

/**
 * Routes are in the fragment, so that no server or proxy logs an invite code.
 * @param {AbortSignal} signal
 */
async function page(signal) {
  const [, route, id = ""] = location.hash.split("/").map(encodeURIComponent);
  if (route === "shared") return sharedPage(id, signal);
  if (route === "shared-tournament") return tournamentPage(id, null, signal);
  await askGateway();
  refreshQuietly();
  const user = currentUser();
  if (route === "join") return joinPage(id, user);
  if (!user) return signInPage();
  if (!signal.aborted) watchMyGames(user, signal);
  switch (route) {
    case "game":
      return gamePage(id, user, signal);
    case "lobby":
      return lobbyPage(user, signal);
    case "tournaments":
      return id ? tournamentPage(id, user, signal) : tournamentsPage(user);
    case "leaders":
      return leadersPage(id);
    case "player":
      return playerPage(id, user);
    case "challenge":
      return challengePage(id, user);
    case "import":
      return importPage();
    case "account":
      return accountPage();
    case "users":
      return usersPage();
    default:
      return homePage(user, signal);
  }
}

async function show() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  document.title = words.brand;
  if (!currentUser() || location.hash.startsWith("#/shared")) showDueCount(0);
  // The page that is being left takes no more presses.
  byId("page").inert = true;
  const content = await page(signal).catch((error) =>
    h(
      "section",
      { class: "card narrow" },
      h("p", { class: "failure", role: "alert" }, explain(error)),
      h(
        "div",
        { class: "buttons" },
        button("again", words.tryAgain, show),
        h("a", { class: "button", href: "#/" }, words.home),
      ),
    ),
  );
  if (signal.aborted) return;
  drawMasthead();
  replace(byId("page"), content);
  byId("page").inert = false;
  byId("page").focus({ preventScroll: true });
  scrollTo(0, 0);
}

document.documentElement.lang = language;
ignoreRepeats();
handleNotices();
watchUser(show, drawMasthead);
addEventListener("hashchange", show);
addEventListener("focus", refreshQuietly);
document.addEventListener("visibilitychange", refreshQuietly);
show();
