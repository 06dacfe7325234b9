// The masthead, and which page the address asks for.

import { askGateway } from "./api.js";
import { byId, h, replace } from "./dom.js";
import { button } from "./forms.js";
import { gamePage } from "./game/page.js";
import { language, switchLanguage, words } from "./language.js";
import { explain, reportFailures } from "./notices.js";
import { accountPage } from "./pages/account.js";
import { homePage } from "./pages/home.js";
import { joinPage } from "./pages/join.js";
import { sharedPage } from "./pages/shared.js";
import { sharedTournamentPage } from "./pages/shared-tournament.js";
import { signInPage } from "./pages/sign-in.js";
import { usersPage } from "./pages/users.js";
import { currentUser, watchUser } from "./session.js";

/** Aborts when the page that is shown is left. */
let visit = new AbortController();

/**
 * Routes are in the fragment, so that no server or proxy logs an invite code.
 * @param {AbortSignal} signal
 */
async function page(signal) {
  const [, route, id = "", detail = ""] = location.hash.split("/").map(encodeURIComponent);
  if (route === "shared") return sharedPage(id, signal);
  if (route === "shared-tournament") return sharedTournamentPage(id, signal);
  await askGateway();
  const user = currentUser();
  if (!user) return signInPage(route === "join");
  switch (route) {
    case "game":
      return gamePage(id, user, signal);
    case "join":
      return joinPage(id, detail, user);
    case "account":
      return accountPage(user);
    case "users":
      return usersPage();
    default:
      return homePage(user, signal);
  }
}

/** @param {Api.User | undefined} user */
function masthead(user) {
  return [
    h("a", { class: "brand", href: "#/" }, h("img", { src: "web/icon.svg", alt: "" }), words.brand),
    h(
      "nav",
      {},
      user?.role === "ADMIN" && h("a", { href: "#/users" }, words.users),
      h("a", { href: "docs" }, "API"),
      button("language", words.otherLanguage, switchLanguage, { class: "plain" }),
      user && h("a", { class: "account", href: "#/account" }, user.display_name),
    ),
  ];
}

async function show() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const content = await page(signal).catch((error) =>
    h(
      "section",
      { class: "card narrow" },
      h("p", { class: "failure", role: "alert" }, explain(error)),
      h(
        "div",
        { class: "buttons" },
        button("again", words.tryAgain, show),
        h("a", { href: "#/" }, words.home),
      ),
    ),
  );
  if (signal.aborted) return;
  replace(byId("masthead"), ...masthead(currentUser()));
  replace(byId("page"), content);
  byId("page").focus({ preventScroll: true });
  scrollTo(0, 0);
}

document.documentElement.lang = language;
reportFailures();
watchUser(show);
addEventListener("hashchange", show);
show();
