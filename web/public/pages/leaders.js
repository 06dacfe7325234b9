// The best players of each rating pool.

import { get } from "../api.js";
import { card, h } from "../dom.js";
import { checkbox, select } from "../forms.js";
import { personName, poolName } from "../game/describe.js";
import { words } from "../language.js";
import { figureTable, pagedList } from "../lists.js";
import { ratingText, tally } from "./record.js";
import { GO_SIZES, GOMOKU_SIZES, TILE_SHAPES } from "./terms.js";

/** Every pool that the form for a new game can lead to. */
function pools() {
  /** @type {(game: string, ways: string[], sizes: (string | number)[]) => string[]} */
  const of = (game, ways, sizes) =>
    ways.flatMap((way) => sizes.map((size) => `${game}-${way}-${size}`.toLowerCase().replace("×", "x")));
  return [
    ...of("gomoku", Object.keys(words.variants), GOMOKU_SIZES),
    ...of("go", Object.keys(words.countings), GO_SIZES),
    ...of("lianliankan", ["still", "gravity"], TILE_SHAPES),
  ];
}

/** @param {string} wanted A pool. By default it is the one that the user has played in most. */
export async function leadersPage(wanted) {
  /** @type {Api.User} */
  const me = await get("users/me");
  const mine = me.ratings.toSorted((one, other) => other.games - one.games).map(({ pool }) => pool);
  let pool = wanted || (mine[0] ?? "gomoku-freestyle-15");
  let showsProvisional = true;

  /** @param {Api.Leaderboard["entries"][number]} entry */
  const row = ({ rank, user, rating }) =>
    h(
      "tr",
      { class: user.id === me.id && "mine" },
      h("td", {}, rank),
      h("th", { scope: "row" }, h("a", { href: `#/player/${user.id}` }, personName(user))),
      h("td", {}, ratingText(rating)),
      h("td", {}, tally(rating)),
    );
  const read = async (/** @type {string} */ token) => {
    /** @type {Api.Leaderboard} */
    const page = await get(
      `leaderboards/${pool}?include_provisional=${showsProvisional}&page_token=${token}`,
    );
    return { rows: page.entries.map(row), next: page.next_page_token };
  };
  const { rank, player, rating, results } = words.columns;
  const body = h("tbody");
  const list = pagedList(read, words.noLeaders, body, figureTable([rank, player, rating, results], body));
  await list.reload();

  const names = [...new Set([pool, ...mine, ...pools()])];
  const menu = select(
    words.game,
    "pool",
    names.map((name) => [name, poolName(name)]),
    pool,
  );
  menu.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLSelectElement) pool = target.value;
    history.replaceState(null, "", `#/leaders/${pool}`);
    return list.reload();
  });
  const onchange = () => {
    showsProvisional = !showsProvisional;
    return list.reload();
  };
  const provisional = checkbox(words.showProvisional, "provisional", { checked: true, onchange });
  return h("div", { class: "medium" }, card(words.leaderboards, menu, list.element, provisional));
}
