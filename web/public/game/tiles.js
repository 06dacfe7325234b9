// The boards of Lianliankan: one's own to play on, and a rival's to watch.

import { Refusal } from "../api.js";
import { h, svg } from "../dom.js";
import { words } from "../language.js";
import { seatName } from "./describe.js";
import { classes, grid, measure } from "./grid.js";

/** @import { Table } from "./table.js" */
/** @import { Replay } from "./replay.js" */

/** Each tile also shows its number, which tells kinds apart where these repeat or no font has them. */
const FACES = [..."🍎🐼🌻🐟🍇🦊🌵🎈🐸🍉🚀🐙🍋🐧🌸🔔🥕🐝🍄💎🐢🍰🌈🎲🦀🥑🏮🐳🍩🦋🔥🎸🐷🍍🎁🌙"];

const PATH_SHOWN_MS = 700;
/** Under gravity the tiles stand still for this long after a match, while its path joins them. */
const FALL_DELAY_MS = 300;

export class Tiles {
  /**
   * @param {Table} table
   * @param {Replay} replay
   */
  constructor(table, replay) {
    this.table = table;
    this.replay = replay;
    const first = table.mySeats[0]?.number ?? 1;
    const seats = table.game.seats.map((seat) => seat.number).sort((seat) => (seat === first ? -1 : 1));
    this.boards = new Map(seats.map((seat) => [seat, new TileBoard(table, replay, seat)]));
    this.element = h(
      "div",
      { class: "tile-boards" },
      ...[...this.boards.values()].map((board) => board.element),
    );
    table.listeners.push(
      ({ seat, seq, matched }) => matched && this.boards.get(seat)?.trace(matched.path, seq),
    );
  }

  draw() {
    for (const board of this.boards.values()) board.draw();
  }
}

class TileBoard {
  #selected = -1;
  /** @type {number[]} */
  #tiles = [];
  /** The timer that lets the tiles fall, or 0. */
  #fallTimer = 0;
  /** The `seq` of the last match that has been heard of. */
  #lastMatch = 0;
  /**
   * Settles once every pair that has been picked is answered.
   * @type {Promise<unknown>}
   */
  #sending = Promise.resolve();

  /**
   * @param {Table} table
   * @param {Replay} replay
   * @param {number} seat
   */
  constructor(table, replay, seat) {
    const { width = 0, height = 0 } = table.game.rules.lianliankan ?? {};
    this.table = table;
    this.replay = replay;
    this.seat = seat;
    this.width = width;
    this.grid = grid(width, height, (index) => this.#press(index));
    this.paths = svg("svg", { viewBox: `0 0 ${width + 1} ${height + 1}`, "aria-hidden": "true" });
    const frame = h("div", { class: "tiles", role: "group" }, this.grid.element, this.paths);
    this.element = measure(frame, width, height);
  }

  get #isPlayable() {
    const seat = this.table.mySeats.find(({ number }) => number === this.seat);
    return this.replay.isLive && Boolean(seat?.actions.includes("PAIR"));
  }

  get #currentTiles() {
    const boards = this.replay.position?.lianliankan?.boards ?? [];
    return boards.find((board) => board.seat === this.seat)?.tiles ?? [];
  }

  draw() {
    const tiles = this.#fallTimer ? this.#tiles : this.#currentTiles;
    if (tiles[this.#selected] !== this.#tiles[this.#selected]) this.#selected = -1;
    this.#tiles = tiles;
    const next = this.replay.nextTileMove;
    const pair = this.#isPlayable ? this.table.hint?.pair : next?.seat === this.seat ? next.pair : undefined;
    const { first, second } = pair ?? {};
    const hinted = [first, second].map((cell) => cell && (cell.y ?? 0) * this.width + (cell.x ?? 0));

    this.element.ariaLabel = seatName(this.table.game.seats[this.seat - 1]);
    this.element.classList.toggle("playable", this.#isPlayable);
    this.grid.cells.forEach((cell, index) => {
      const kind = tiles[index] ?? 0;
      const face = kind ? FACES[(kind - 1) % FACES.length] : "";
      const { x, y } = this.#cell(index);
      cell.className = classes({ tile: kind, covered: tiles.length === 0, hinted: hinted.includes(index) });
      if (cell.textContent !== face) cell.textContent = face;
      cell.dataset.kind = kind ? String(kind) : "";
      cell.ariaLabel = `${x},${y} ${kind ? words.tile(kind) : ""}`.trim();
      cell.ariaPressed = String(index === this.#selected);
    });
  }

  /**
   * @param {Api.Cell[]} path
   * @param {number} seq The match's.
   */
  trace(path, seq) {
    const { game } = this.table;
    // Only the board just before the match has the tiles that the path joins.
    const isBoardBefore = this.#lastMatch <= game.seq && game.seq < seq;
    this.#lastMatch = Math.max(this.#lastMatch, seq);
    if (game.rules.lianliankan?.gravity) {
      this.#letFall();
      if (!isBoardBefore) return;
      this.#fallTimer = setTimeout(() => this.#letFall(), FALL_DELAY_MS);
    }
    const [, , right, bottom] = this.paths.getAttribute("viewBox")?.split(" ").map(Number) ?? [];
    // The ring around the board is drawn within the frame's margin.
    const within = (/** @type {number} */ at, /** @type {number} */ end) =>
      Math.min(Math.max(at, 0.25), end - 0.25);
    const points = path.map(({ x, y }) => `${within(x + 1, right)},${within(y + 1, bottom)}`);
    const line = svg("polyline", { points: points.join(" ") });
    this.paths.append(line);
    setTimeout(() => line.remove(), PATH_SHOWN_MS);
  }

  #letFall() {
    clearTimeout(this.#fallTimer);
    this.#fallTimer = 0;
    this.paths.replaceChildren();
    this.draw();
  }

  /** @param {number} index */
  #cell(index) {
    return { x: index % this.width, y: Math.floor(index / this.width) };
  }

  /** @param {number} index */
  #press(index) {
    // A press on a tile that is about to fall away means nothing.
    if (!this.#isPlayable || !this.#tiles[index] || this.#tiles[index] !== this.#currentTiles[index]) return;
    const earlier = this.#selected;
    const isSecond = earlier >= 0 && earlier !== index;
    const isPair = isSecond && this.#tiles[earlier] === this.#tiles[index];
    this.#selected = isPair || earlier === index ? -1 : index;
    this.table.refuse(isSecond && !isPair ? new Refusal({ reason: "TILES_DIFFER" }) : null);
    if (!isPair) return;
    const kind = this.#tiles[index];
    // It waits for the pair before it, which may have made its tiles fall.
    const send = async () =>
      [earlier, index].every((at) => this.#currentTiles[at] === kind) &&
      this.table.play({ pair: { first: this.#cell(earlier), second: this.#cell(index) } });
    this.#sending = this.#sending.then(send, send);
  }
}
