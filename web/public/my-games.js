// The stream of the user's own games, which every signed-in page holds open.

import { get } from "./api.js";
import { isDue } from "./game/describe.js";
import { words } from "./language.js";
import { showDueCount } from "./masthead.js";
import { notify } from "./notices.js";
import { follow } from "./stream.js";

/** Changes that come within this time of each other count as one. */
const SETTLING_MS = 500;

const changes = new EventTarget();

/**
 * Keeps count of the other games that wait for the user, and tells when one of them starts.
 * @param {Api.User} user
 * @param {AbortSignal} signal
 */
export function watchMyGames(user, signal) {
  /** @type {Map<string, { state: string, isDue: boolean }>} */
  const unfinished = new Map();
  const count = () =>
    signal.aborted || showDueCount([...unfinished.values()].filter((game) => game.isDue).length);

  /** @param {Api.GameSummary} summary */
  const receive = async ({ id, state, to_act, seat_user_ids: seats }) => {
    changes.dispatchEvent(new Event("change"));
    const isSolo = seats.every((holder) => holder === user.id);
    if (isSolo || location.hash === `#/game/${id}`) return;
    if (state === "ACTIVE" && unfinished.get(id)?.state === "WAITING") notify(words.gameStarted);
    const entry = { state, isDue: to_act.some((seat) => seats[seat - 1] === user.id) };
    if (state === "FINISHED") unfinished.delete(id);
    else unfinished.set(id, entry);
    // A summary does not say who has challenged whom.
    if (state === "WAITING" && seats.every(Boolean))
      entry.isDue = await get(`games/${id}`).then(
        (game) => isDue(game, user),
        () => false,
      );
    count();
  };
  /** @param {boolean} isUp Each connection starts with all of the unfinished games. */
  const connection = (isUp) => {
    if (!isUp) return;
    for (const game of unfinished.values()) game.isDue = false;
    count();
    changes.dispatchEvent(new Event("change"));
  };
  follow({ path: () => "users/me/watch", receive, connection }, signal);
}

/**
 * Runs `listener` soon, and then after any of the user's games has changed.
 * @param {() => unknown} listener
 * @param {AbortSignal} signal
 */
export function followMyGames(listener, signal) {
  let isSettling = false;
  const onchange = () => {
    if (isSettling) return;
    isSettling = true;
    setTimeout(() => {
      isSettling = false;
      if (!signal.aborted) listener();
    }, SETTLING_MS);
  };
  changes.addEventListener("change", onchange, { signal });
  onchange();
}
