// Short messages at the foot of the screen.

import { Refusal } from "./api.js";
import { byId, h } from "./dom.js";
import { words } from "./language.js";

const SHOWN_MS = 6000;

/** @param {string} text */
export function notify(text) {
  const notice = h("p", { class: "notice" }, text);
  byId("notices").replaceChildren(notice);
  setTimeout(() => notice.remove(), SHOWN_MS + 30 * text.length);
}

/** @param {unknown} error */
export function explain(error) {
  if (!(error instanceof Refusal)) return String(error);
  /** @type {Record<string, string>} */
  const known = words.errors;
  return known[error.reason] ?? words.refused(error.message);
}

/** Shows every failure that nothing else has handled. */
export function reportFailures() {
  addEventListener("unhandledrejection", (event) => {
    if (event.reason instanceof Refusal) event.preventDefault();
    notify(explain(event.reason));
  });
}
