// The page of one game: its board, and the panel beside it.

import { get } from "../api.js";
import { dotted, h, replace, write } from "../dom.js";
import { words } from "../language.js";
import { explain } from "../refusals.js";
import { Aftermath } from "./aftermath.js";
import { decisions, going, tools } from "./choices.js";
import { Controls } from "./controls.js";
import { Count } from "./count.js";
import { gameTitle } from "./describe.js";
import { exportRow } from "./export.js";
import { Goban } from "./goban.js";
import { copyableLink, pageLink, shareControl } from "./links.js";
import { Replay } from "./replay.js";
import { followReview, reviewPanel } from "./review.js";
import { duration, seatRows, tick } from "./seats.js";
import { status } from "./status.js";
import { Table } from "./table.js";
import { threatSwitch } from "./threats.js";
import { Tiles } from "./tiles.js";

/** @import { Child } from "../dom.js" */

const TICK_MS = 200;

/**
 * @param {string} id
 * @param {Api.User} user
 * @param {AbortSignal} signal
 */
export async function gamePage(id, user, signal) {
  const path = `games/${id}`;
  const game = await get(path);
  return signal.aborted ? h("div") : gameView(new Table(path, game, user), signal);
}

/**
 * A part of the page that is rebuilt only when its inputs change, since a press that spans the
 * rebuilding of its button is lost.
 * @param {HTMLElement} element
 * @param {() => unknown[]} inputs
 * @param {() => Child[]} build
 */
function part(element, inputs, build) {
  let builtFrom = "";
  const draw = () => {
    const now = JSON.stringify(inputs());
    if (now !== builtFrom) replace(element, ...build());
    builtFrom = now;
  };
  return { element, draw };
}

/**
 * Shows a game, and follows it until `signal` aborts.
 * @param {Table} table
 * @param {AbortSignal} signal
 * @param {() => void} [onGone] Runs in place of drawing, once the game is gone.
 */
export function gameView(table, signal, onGone) {
  const [replay, count, aftermath] = [new Replay(table), new Count(table, signal), new Aftermath(table)];
  const hasTiles = Boolean(table.game.rules.lianliankan);
  const board = hasTiles ? new Tiles(table, replay) : new Goban(table, replay, count);
  const isFinished = () => table.game.state === "FINISHED";

  const [headline, detail, limit] = [h("h1", { tabindex: -1 }), h("p"), h("small")];
  const controls = new Controls();
  const share = shareControl(table.path, "shared", words.share);
  const parts = {
    seats: part(
      h("ul", { class: "seats" }),
      () => [table.game.seq, table.game.seats.map((seat) => seat.user), table.isGone, replay.ply],
      () => seatRows(table, replay.position),
    ),
    invite: part(
      h("div", { class: "invite" }),
      () => [table.game.state],
      () => [inviteLink(table.game)],
    ),
    count: part(
      h("div", { class: "count" }),
      () => [count.score],
      () => [count.breakdown()],
    ),
    review: part(
      h("div"),
      () => [isFinished(), isFinished() && replay.ply, replay.review, replay.reviewers],
      () => [isFinished() && !hasTiles && replay.length > 0 && reviewPanel(replay, signal)],
    ),
    disposal: part(
      h("div", { class: "share" }),
      () => [table.game.state, table.isGone],
      () => [aftermath.disposal()],
    ),
  };

  const choices = () => {
    if (table.isGone)
      return [
        table.game.state === "WAITING" ? going("lobby", words.lobby, "lobby") : going("home", words.home, ""),
      ];
    if (isFinished()) return table.isReadOnly ? [] : aftermath.choices();
    if (replay.isLive) return table.isReadOnly ? [] : decisions(table, count);
    return [
      { name: "live", label: words.backToGame, style: "primary", run: () => replay.show(replay.length) },
    ];
  };
  const tickAll = () => {
    tick(table, parts.seats.element);
    write(limit, count.phase && !isFinished() ? countLimit(table) : "");
  };

  let wasFinished = false;
  table.onChange = () => {
    if (table.isGone && onGone) return onGone();
    const hadFocus = element.contains(document.activeElement);
    count.update();
    replay.draw();
    board.draw();
    const [title, ...sentences] = status(table, count, aftermath);
    write(headline, title);
    if (!signal.aborted) document.title = dotted(title, words.brand);
    write(detail, table.refusal ? explain(table.refusal) : sentences.filter(Boolean).join(words.sentenceGap));
    detail.className = table.refusal ? "failure" : count.counterProposer ? "warning" : "quiet";
    const live = tools(table).map((tool) => tool && { ...tool, isOff: tool.isOff || !replay.isLive });
    controls.draw(choices(), live);
    for (const { draw } of Object.values(parts)) draw();
    tickAll();
    share.hidden = !table.mayShare;
    element.dataset.state = table.game.state;
    // The control that had the focus has gone, so it passes to what says why.
    if (hadFocus && !element.contains(document.activeElement)) headline.focus({ preventScroll: true });

    if (!isFinished() || wasFinished) return;
    wasFinished = true;
    aftermath.begin(signal);
    if (hasTiles) replay.readTileMoves();
    else followReview(replay, signal);
  };

  const element = h(
    "div",
    { class: "game" },
    h("div", { class: "board" }, board.element),
    h(
      "aside",
      { class: "card" },
      h("small", { class: "terms" }, gameTitle(table.game)),
      parts.seats.element,
      h(
        "div",
        { class: "prompt" },
        h("div", { class: "status", role: "status" }, headline, detail),
        limit,
        parts.invite.element,
        controls.decisions,
      ),
      controls.tools,
      replay.element,
      parts.count.element,
      parts.review.element,
      threatSwitch(table),
      h(
        "div",
        { class: "keeping" },
        table.isReadOnly ? h("small", {}, words.readOnly) : share,
        parts.disposal.element,
      ),
      exportRow(replay),
    ),
  );
  table.onChange();
  table.watch(signal);
  replay.takeArrowKeys(signal);
  const ticking = setInterval(tickAll, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(ticking));
  return element;
}

/** @param {Api.Game} game */
function inviteLink({ state, invite_code }) {
  if (state !== "WAITING" || !invite_code) return null;
  return copyableLink("invite", words.inviteLink, pageLink(`join/${invite_code}`), { class: "primary" });
}

/** @param {Table} table */
function countLimit({ game: { deadline_time, server_time }, receivedAt }) {
  if (!deadline_time) return "";
  const left = Date.parse(deadline_time) - Date.parse(server_time) - (Date.now() - receivedAt);
  return words.countLimit(duration(left));
}
