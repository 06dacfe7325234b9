// A list that is read a page at a time.

import { h, replace } from "../dom.js";
import { button } from "../forms.js";
import { words } from "../language.js";

/**
 * @param {(token: string) => Promise<{ rows: HTMLElement[], next: string }>} read
 * @param {string} whenEmpty
 * @param {HTMLElement} list Holds the rows.
 * @param {HTMLElement} frame Holds the list, if that cannot stand alone.
 */
export function pagedList(read, whenEmpty, list = h("ul", { class: "rows" }), frame = list) {
  const foot = h("div", { class: "buttons" });
  let pages = 1;
  let latest = 0;

  /** Reads again as many pages as have been asked for. */
  async function reload() {
    const turn = ++latest;
    const rows = [];
    let token = "";
    for (let count = 0; count < pages && (token || count === 0); count++) {
      const page = await read(encodeURIComponent(token));
      if (turn !== latest) return;
      rows.push(...page.rows);
      token = page.next;
    }
    const more = () => {
      pages++;
      return reload();
    };
    replace(list, ...rows);
    replace(
      foot,
      rows.length === 0 && h("p", { class: "quiet" }, whenEmpty),
      token && button("more", words.more, more),
    );
  }

  return { element: h("div", {}, frame, foot), reload };
}
