// Lists and tables, and reading them a page at a time.

import { h, replace } from "./dom.js";
import { button } from "./forms.js";
import { words } from "./language.js";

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
    /** @type {HTMLElement[]} */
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
    // A press that spans the rebuilding of its row is lost, so unchanged rows stay.
    const isSame =
      rows.length === list.children.length && rows.every((row, at) => row.isEqualNode(list.children[at]));
    if (!isSame) replace(list, ...rows);
    frame.hidden = rows.length === 0;
    replace(
      foot,
      rows.length === 0 && h("p", { class: "quiet" }, whenEmpty),
      token && button("more", words.more, more),
    );
  }

  return { element: h("div", {}, frame, foot), reload };
}

/**
 * A row of a list that leads somewhere.
 * @param {string} route
 * @param {string} title
 * @param {string} facts
 * @param {string} badge
 * @param {boolean} isDue Whether the badge asks for attention.
 */
export function linkRow(route, title, facts, badge, isDue = false) {
  const link = h(
    "a",
    { href: `#/${route}`, name: route },
    h("div", {}, h("b", {}, title), h("small", {}, facts)),
    h("span", { class: isDue ? "badge due" : "badge" }, badge),
  );
  return h("li", {}, link);
}

/**
 * A table of figures, whose rows each have a name in their `th`.
 * @param {string[]} titles
 * @param {HTMLElement} body
 */
export function figureTable(titles, body) {
  const head = h("thead", {}, h("tr", {}, ...titles.map((title) => h("th", { scope: "col" }, title))));
  return h("table", {}, head, body);
}
