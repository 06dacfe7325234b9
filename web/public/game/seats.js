// The players, with their colours, clocks and scores.

import { dotted, h } from "../dom.js";
import { word, words } from "../language.js";
import { isSolo, seatName } from "./describe.js";
import { classes } from "./grid.js";

/** @import { Table } from "./table.js" */

const LOW_MS = 10_000;

/**
 * @param {Table} table
 * @param {Api.Position | undefined} position The one that is shown.
 */
export function seatRows(table, position) {
  return table.game.seats.map((seat) => {
    const hasColor = seat.color !== "COLOR_UNSPECIFIED";
    return h(
      "li",
      { class: classes({ awaited: table.game.to_act.includes(seat.number) }) },
      h("span", {
        class: "stone",
        "data-color": seat.color,
        role: "img",
        "aria-label": hasColor ? word(words.colors, seat.color) : String(seat.number),
      }),
      h(
        "div",
        {},
        h("b", {}, name(table, seat)),
        h("small", {}, dotted(rating(seat), tally(seat, position))),
      ),
      seat.clock && h("time", { "data-seat": seat.number }),
    );
  });
}

/**
 * A person's name leads to their page, but not during one's own game, which a slip would leave.
 * @param {Table} table
 * @param {Api.Seat} seat
 */
function name(table, seat) {
  const isPlaying = table.game.state === "ACTIVE" && table.mySeats.length > 0;
  const isLink = seat.user?.display_name && !table.isReadOnly && !isPlaying && !isSolo(table.game);
  const link = { href: `#/player/${seat.user?.id}`, name: `seat-${seat.number}` };
  return isLink ? h("a", link, seatName(seat)) : seatName(seat);
}

/** @param {Api.Seat} seat */
function rating({ rating, rating_change: change }) {
  const signed = new Intl.NumberFormat("en", { signDisplay: "always", maximumFractionDigits: 0 });
  return rating && `${Math.round(rating)}${change === undefined ? "" : ` ${signed.format(change)}`}`;
}

/**
 * @param {Api.Seat} seat
 * @param {Api.Position | undefined} position
 */
function tally(seat, position) {
  const { go, lianliankan } = position ?? {};
  const board = lianliankan?.boards.find((board) => board.seat === seat.number);
  if (board) return words.tileTally(board.score, board.tiles_left, board.combo);
  return go && words.prisoners(seat.color === "BLACK" ? go.captured_by_black : go.captured_by_white);
}

/**
 * Brings the clocks in `rows` up to date. They count from the service's time, not this device's.
 * @param {Table} table
 * @param {HTMLElement} rows
 */
export function tick(table, rows) {
  const { game } = table;
  for (const face of rows.querySelectorAll("time")) {
    const clock = game.seats[Number(face.dataset.seat) - 1].clock;
    if (!clock) continue;
    const isRunning = Boolean(clock.deadline_time);
    let left = clock.remaining_ms - (isRunning ? Date.now() - table.receivedAt : 0);
    let { periods, in_byoyomi: isInPeriod } = clock;
    const period = game.time_control?.byoyomi?.period_ms;
    while (period && isRunning && left <= 0 && (!isInPeriod || periods > 1)) {
      periods -= isInPeriod ? 1 : 0;
      isInPeriod = true;
      left += period;
    }
    face.textContent = duration(left) + (period ? ` ${isInPeriod ? "×" : "+"}${periods}` : "");
    face.className = classes({ running: isRunning, low: isRunning && left < LOW_MS });
  }
}

/** @param {number} ms */
export function duration(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (/** @type {number} */ count) => String(count).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}
