// What every page has above and below it.

import { byId, h, replace } from "./dom.js";
import { button } from "./forms.js";
import { personName } from "./game/describe.js";
import { switchLanguage, words } from "./language.js";
import { currentUser } from "./session.js";

const dueCount = h("b", { class: "due-count", hidden: true });

/** @param {number} count The games that wait for the user, which the home page lists. */
export function showDueCount(count) {
  dueCount.hidden = count === 0;
  dueCount.textContent = String(count);
  dueCount.title = words.gamesDue(count);
}

export function drawMasthead() {
  const user = currentUser();
  /**
   * @param {string} route
   * @param {string} label
   */
  const link = (route, label) =>
    h("a", { href: `#/${route}`, "aria-current": location.hash.startsWith(`#/${route}`) && "page" }, label);
  const icon = h("img", { src: "web/icon.svg", alt: "" });
  replace(
    byId("masthead"),
    h(
      "a",
      { class: "brand", href: "#/", "aria-label": words.home },
      icon,
      dueCount,
      h("span", {}, words.brand),
    ),
    h(
      "nav",
      {},
      user && link("lobby", words.lobby),
      user && link("tournaments", words.tournaments),
      user && link("leaders", words.leaders),
      button("language", words.otherLanguage, switchLanguage, { class: "plain" }),
      user && h("a", { class: "account", href: "#/account" }, personName(user)),
    ),
  );
  replace(
    byId("footer"),
    user?.role === "ADMIN" && link("users", words.users),
    h("a", { href: "docs" }, "API"),
  );
}
