// What every page has above and below it.

import { byId, h, replace } from "./dom.js";
import { button } from "./forms.js";
import { personName } from "./game/describe.js";
import { switchLanguage, words } from "./language.js";
import { currentUser } from "./session.js";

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
    h("a", { class: "brand", href: "#/", "aria-label": words.home }, icon, h("span", {}, words.brand)),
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
