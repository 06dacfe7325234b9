// The first page of somebody who is signed in: a new game, recent games, and import.

import { change, get } from "../api.js";
import { h } from "../dom.js";
import { button } from "../forms.js";
import { gameTitle, mySeats, seatName, standing } from "../game/describe.js";
import { date, words } from "../language.js";
import { notify } from "../notices.js";
import { follow } from "../stream.js";
import { newGameForm } from "./new-game.js";
import { pagedList } from "./paged-list.js";

/** Changes that come within this time of each other cause one reading of the list. */
const SETTLING_MS = 500;

/**
 * @param {Api.User} user
 * @param {AbortSignal} signal
 */
export async function homePage(user, signal) {
  const games = pagedList(async (token) => {
    /** @type {Api.GamePage} */
    const page = await get(`games?page_size=10&page_token=${token}`);
    return { rows: page.games.map((game) => row(game, user)), next: page.next_page_token };
  }, words.noGames);
  await games.reload();

  let isSettling = false;
  const receive = () => {
    if (isSettling) return;
    isSettling = true;
    setTimeout(() => {
      isSettling = false;
      if (!signal.aborted) games.reload();
    }, SETTLING_MS);
  };
  follow({ path: () => "users/me/watch", receive, connection: (isUp) => isUp && receive() }, signal);

  const heading = h("div", { class: "heading" }, h("h2", {}, words.recentGames), ...importer(games.reload));
  return h(
    "div",
    { class: "columns" },
    h("section", { class: "card" }, h("h2", {}, words.newGame), newGameForm(user)),
    h("section", { class: "card" }, heading, games.element),
  );
}

/**
 * @param {Api.Game} game
 * @param {Api.User} user
 */
function row(game, user) {
  const isMyTurn = mySeats(game, user).some((seat) => game.to_act.includes(seat.number));
  const players = [...new Set(game.seats.map(seatName))].join(" – ");
  const link = h(
    "a",
    { href: `#/game/${game.id}`, name: game.id },
    h("div", {}, h("b", {}, players), h("small", {}, `${gameTitle(game)} · ${date(game.create_time)}`)),
    h("span", { class: isMyTurn ? "badge due" : "badge" }, standing(game, user)),
  );
  return h("li", {}, link);
}

/** @param {() => Promise<void>} reload */
function importer(reload) {
  const picker = h("input", { type: "file", hidden: true });
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    picker.value = "";
    if (!file) return;
    /** @type {Api.Imported} */
    const { games, warnings } = await change("games/import", file);
    notify([words.imported(games.length), ...warnings].join(" · "));
    if (games.length === 1) location.hash = `#/game/${games[0].id}`;
    else await reload();
  });
  return [button("import", words.import, () => picker.click(), { title: "SGF, PSQ, RIF XML, CSV" }), picker];
}
