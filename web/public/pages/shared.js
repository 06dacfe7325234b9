// Where a shared link leads: the game, read-only, with no sign-in.

import { get, ifFound } from "../api.js";
import { h, replace } from "../dom.js";
import { gameView } from "../game/page.js";
import { Table } from "../game/table.js";
import { words } from "../language.js";

/**
 * @param {string} token
 * @param {AbortSignal} signal
 */
export async function sharedPage(token, signal) {
  const path = `shared/${token}`;
  /** @type {Api.Game | null} */
  const game = await ifFound(get(path));
  if (!game) return deadLink();

  const page = h("div");
  if (signal.aborted) return page;
  const watching = new AbortController();
  signal.addEventListener("abort", () => watching.abort());
  const onGone = () => {
    if (watching.signal.aborted) return;
    watching.abort();
    replace(page, deadLink());
  };
  page.append(gameView(new Table(path, game, null), watching.signal, onGone));
  return page;
}

/** @param {string} advice */
export function deadLink(advice = words.deadLinkAdvice) {
  return h(
    "section",
    { class: "card narrow", role: "alert" },
    h("h1", {}, words.deadLink),
    h("p", { class: "quiet" }, advice),
    h("a", { href: "#/" }, words.home),
  );
}
