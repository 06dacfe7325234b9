// The games that anybody may join, and those that anybody may watch.

import { sleep } from "../api.js";
import { card, h } from "../dom.js";
import { segments } from "../forms.js";
import { gameTitle, mySeats, playerNames } from "../game/describe.js";
import { words } from "../language.js";
import { linkRow } from "../lists.js";
import { gameList } from "./game-list.js";

/** The lobby has no stream. */
const REFRESH_MS = 4000;

/**
 * A row leads to its game and does not join it, since the list may change under the pointer.
 * @param {Api.User} user
 * @param {AbortSignal} signal
 */
export async function lobbyPage(user, signal) {
  let filter = "";
  const row = (/** @type {string} */ label) => (/** @type {Api.Game} */ game) => {
    const isMine = mySeats(game, user).length > 0;
    return linkRow(`game/${game.id}`, playerNames(game), gameTitle(game), isMine ? words.mine : label);
  };
  const open = gameList(() => `lobby?page_size=20${filter}`, row(words.seatOpen), words.emptyLobby);
  const live = gameList(() => `public-games?page_size=20${filter}`, row(words.watch), words.nothingToWatch);
  const reload = () => Promise.all([open.reload(), live.reload()]);
  await reload();

  (async () => {
    for (await sleep(REFRESH_MS); !signal.aborted; await sleep(REFRESH_MS)) {
      // The next round makes up for one that fails.
      if (!document.hidden) await reload().catch(() => {});
    }
  })();

  const kinds = segments(words.game, "game", { all: words.all, ...words.games });
  kinds.classList.add("wide");
  kinds.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement) filter = target.value === "all" ? "" : `&game=${target.value}`;
    return reload();
  });
  return h(
    "div",
    { class: "pair" },
    kinds,
    card(words.openGames, open.element),
    card(words.liveGames, live.element),
  );
}
