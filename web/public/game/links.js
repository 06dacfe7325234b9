// The links that a player hands out, and the control for a shared link.

import { once } from "../api.js";
import { h, replace } from "../dom.js";
import { button } from "../forms.js";
import { words } from "../language.js";
import { notify } from "../notices.js";

/** @import { Attributes } from "../dom.js" */

/**
 * A link by the address at which this page was opened, which only the browser knows for sure.
 * @param {string} route
 */
export function pageLink(route) {
  return `${location.origin}${location.pathname}#/${route}`;
}

/**
 * A link in a field, and a button that copies it.
 * @param {string} name
 * @param {string} label
 * @param {string} value
 * @param {Attributes} [attributes] The button's.
 */
export function copyableLink(name, label, value, attributes) {
  const link = h("input", { name, readonly: true, value, "aria-label": label });
  link.addEventListener("focus", () => link.select());
  const copy = async () => {
    link.select();
    // The clipboard is missing over plain HTTP on a LAN.
    if (navigator.clipboard) await navigator.clipboard.writeText(value);
    else document.execCommand("copy");
    notify(words.copied);
  };
  return h("div", { class: "link" }, link, button("copy", words.copy, copy, attributes));
}

/**
 * Asking for the link creates it, so the control starts closed even if there is one.
 * @param {string} subject Where the API has the game or the tournament.
 * @param {string} route The page that shows it by its link.
 * @param {string} label
 */
export function shareControl(subject, route, label) {
  const element = h("div", { class: "share" });
  const path = `${subject}/share`;
  // The button and the field have one name, so that the focus passes from one to the other.
  const open = async () => {
    /** @type {Api.SharedLink} */
    const { token } = await once("POST", path, {});
    replace(
      element,
      h("p", { class: "quiet" }, words.sharedWithAnyone),
      copyableLink("share", words.sharedLink, pageLink(`${route}/${token}`)),
      button("revoke", words.revoke, revoke, { class: "danger" }),
    );
  };
  const opener = button("share", label, open);
  const revoke = async () => {
    await once("DELETE", path);
    replace(element, opener);
    opener.focus({ preventScroll: true });
    notify(words.revoked);
  };
  element.append(opener);
  return element;
}
