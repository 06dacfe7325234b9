// The first page of somebody who is signed in: what waits for them, a new game, and recent games.

import { get } from "../api.js";
import { card, h } from "../dom.js";
import { checkbox } from "../forms.js";
import { isDue } from "../game/describe.js";
import { words } from "../language.js";
import { pagedList } from "../lists.js";
import { followMyGames } from "../my-games.js";
import { gameList, gameRow } from "./game-list.js";
import { newGameForm } from "./new-game.js";

/**
 * @param {Api.User} user
 * @param {AbortSignal} signal
 */
export async function homePage(user, signal) {
  const row = (/** @type {Api.Game} */ game) => gameRow(game, user);
  let showsHidden = false;
  const recent = gameList(() => `games?page_size=10&include_hidden=${showsHidden}`, row, words.noGames);
  const due = pagedList(async (token) => {
    /** @type {[Api.GamePage, Api.GamePage | ""]} */
    const [toMove, waiting] = await Promise.all([
      get(`games?my_turn=true&page_size=10&page_token=${token}`),
      token ? "" : get("games?state=WAITING"),
    ]);
    const challenges = waiting ? waiting.games.filter((game) => isDue(game, user)) : [];
    return { rows: [...challenges, ...toMove.games].map(row), next: toMove.next_page_token };
  }, words.nothingDue);
  const reload = () => Promise.all([due.reload(), recent.reload()]);
  const [form] = await Promise.all([newGameForm(user), reload()]);
  followMyGames(reload, signal);

  const onchange = () => {
    showsHidden = !showsHidden;
    return recent.reload();
  };
  const importer = h("a", { class: "button", href: "#/import" }, words.import);
  return h(
    "div",
    { class: "columns home" },
    card(words.yourTurn, due.element),
    card(words.newGame, form),
    h(
      "section",
      { class: "card" },
      h("div", { class: "heading" }, h("h2", {}, words.recentGames), importer),
      recent.element,
      checkbox(words.showHidden, "hidden", { onchange }),
    ),
  );
}
