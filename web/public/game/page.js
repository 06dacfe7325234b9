// The page of one game: its board, and the panel beside it.

import { get } from "../api.js";
import { h, replace } from "../dom.js";
import { button } from "../forms.js";
import { words } from "../language.js";
import { notify } from "../notices.js";
import { controls } from "./controls.js";
import { gameTitle } from "./describe.js";
import { exportRow } from "./export.js";
import { Goban } from "./goban.js";
import { shareControl } from "./links.js";
import { Replay } from "./replay.js";
import { followReview, reviewPanel } from "./review.js";
import { seatRows, tick } from "./seats.js";
import { remark, status } from "./status.js";
import { Table } from "./table.js";
import { Tiles } from "./tiles.js";

const TICK_MS = 200;

/**
 * @param {string} id
 * @param {Api.User} user
 * @param {AbortSignal} signal
 */
export async function gamePage(id, user, signal) {
  const path = `games/${id}`;
  return gameView(new Table(path, await get(path), user), signal);
}

/**
 * Shows a game, and follows it until `signal` aborts.
 * @param {Table} table
 * @param {AbortSignal} signal
 * @param {() => void} [onGone] Runs in place of drawing, once the game is gone.
 */
export function gameView(table, signal, onGone) {
  const replay = new Replay(table);
  const hasTiles = Boolean(table.game.rules.lianliankan);
  const board = hasTiles ? new Tiles(table, replay) : new Goban(table, replay);

  const [headline, detail] = [h("h1"), h("p", { class: "quiet" })];
  const seats = h("ul", { class: "seats" });
  const actions = h("div", { class: "stack" });
  const share = shareControl(table);
  let wasFinished = false;
  let builtFrom = "";

  table.onChange = () => {
    if (table.isGone && onGone) return onGone();
    const isFinished = table.game.state === "FINISHED";
    if (isFinished && !wasFinished) {
      wasFinished = true;
      if (hasTiles) replay.countTileMoves();
      else followReview(replay, signal);
    }
    replay.draw();
    board.draw();
    const [title, text] = status(table);
    // Screen readers announce every write, so only changes are written.
    if (headline.textContent !== title) headline.textContent = title;
    if (detail.textContent !== text) detail.textContent = text;
    replace(seats, ...seatRows(table, replay.position));
    tick(table, seats);
    share.hidden = !table.mayShare;

    // A press that spans a rebuilding of its button is lost, so the buttons stay while they can.
    const { game, hint, picks } = table;
    const rights = table.mySeats.map((seat) => seat.actions);
    const position = hasTiles || [game.position, replay.ply, replay.review, replay.reviewers];
    const inputs = JSON.stringify([
      game.state,
      game.offers,
      rights,
      position,
      hint,
      picks && [...picks],
      replay.isLive,
    ]);
    if (inputs === builtFrom) return;
    builtFrom = inputs;
    const back =
      !isFinished && button("live", words.backToGame, () => replay.show(replay.length), { class: "primary" });
    const mayAct = !table.isReadOnly;
    replace(
      actions,
      ...(replay.isLive ? (mayAct ? controls(table) : []) : [back]),
      isFinished && !hasTiles && replay.length > 0 && reviewPanel(replay, signal),
      isFinished && mayAct && h("a", { class: "button primary", href: "#/", name: "new" }, words.newGame),
    );
  };
  table.listeners.push((event) => {
    const text = remark(table, event);
    if (text) notify(text);
  });
  table.onChange();
  table.watch(signal);
  const ticking = setInterval(() => tick(table, seats), TICK_MS);
  signal.addEventListener("abort", () => clearInterval(ticking));

  return h(
    "div",
    { class: "game" },
    h("div", { class: "board" }, board.element),
    h(
      "aside",
      { class: "card stack" },
      h("div", { class: "status", role: "status" }, h("small", {}, gameTitle(table.game)), headline, detail),
      seats,
      replay.element,
      actions,
      table.isReadOnly ? h("small", {}, words.readOnly) : share,
      exportRow(replay),
    ),
  );
}
