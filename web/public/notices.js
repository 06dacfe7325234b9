// Short messages over the page. A game has its own place for what concerns it.

import { Refusal } from "./api.js";
import { byId, h } from "./dom.js";
import { explain } from "./refusals.js";

const SHOWN_MS = 6000;

/** @param {string} text */
export function notify(text) {
  const notice = h("p", { class: "notice" }, text);
  byId("notices").replaceChildren(notice);
  setTimeout(() => notice.remove(), SHOWN_MS + 30 * text.length);
}

/** Shows every failure that nothing else has handled, and clears a notice once the user moves on. */
export function handleNotices() {
  addEventListener("unhandledrejection", (event) => {
    if (event.reason instanceof Refusal) event.preventDefault();
    notify(explain(event.reason));
  });
  const clear = () => byId("notices").replaceChildren();
  addEventListener("hashchange", clear);
  addEventListener("click", ({ detail }) => detail <= 1 && clear(), { capture: true });
}
