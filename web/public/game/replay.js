// Stepping through a game's moves.

import { get, sleep } from "../api.js";
import { h } from "../dom.js";
import { button } from "../forms.js";
import { words } from "../language.js";

/** @import { Table } from "./table.js" */

export class Replay {
  /**
   * The ply that is shown in place of the game as it stands.
   * @type {{ ply: number, position: Api.Position } | null}
   */
  #past = null;
  /** @type {number | null} */
  #wanted = null;
  /**
   * The positions that have been read since the game last changed, by ply.
   * @type {Map<number, Api.Position>}
   */
  #positions = new Map();
  /**
   * Settles once no position is being read.
   * @type {Promise<unknown>}
   */
  #reading = Promise.resolve();
  #tileMoves = 0;
  #seq = 0;
  /** @type {Api.Review | null} */
  review = null;
  /** @type {string[]} The engines that could review the game. */
  reviewers = [];

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.slider = h("input", { type: "range", min: 0, "aria-label": words.replay });
    this.slider.addEventListener("input", () => this.show(this.slider.valueAsNumber));
    this.counter = h("output");
    const step = (/** @type {number} */ by) => () => this.show((this.#wanted ?? this.length) + by);
    this.element = h(
      "div",
      { class: "replay" },
      button("first", "«", () => this.show(0), { "aria-label": words.firstMove }),
      button("back", "‹", step(-1), { "aria-label": words.previousMove }),
      this.slider,
      button("forward", "›", step(1), { "aria-label": words.nextMove }),
      button("last", "»", () => this.show(this.length), { "aria-label": words.lastMove }),
      this.counter,
    );
  }

  get isLive() {
    return this.#past === null;
  }

  get position() {
    return this.#past?.position ?? this.table.game.position;
  }

  get ply() {
    return this.#past?.ply ?? this.length;
  }

  get length() {
    const { gomoku, go } = this.table.game.position;
    return (gomoku ?? go)?.moves.length ?? this.#tileMoves;
  }

  /** What the review would have played in place of the move that is shown, if that was an error. */
  get betterPoint() {
    const move = this.review?.moves[this.ply - 1];
    return move && move.judgment !== "GOOD" && move.best_point !== move.point ? move.best_point : undefined;
  }

  /** @param {number} wanted */
  async show(wanted) {
    const ply = Math.max(wanted, 0);
    this.#wanted = ply < this.length ? ply : null;
    if (this.#wanted === null) {
      this.#past = null;
    } else {
      if (!this.#positions.has(ply)) {
        const read = this.#reading.then(() => this.#read(ply));
        this.#reading = read.then((wasRead) => wasRead && sleep(this.table.pace.position)).catch(() => {});
        await read;
      }
      const position = this.#positions.get(ply);
      if (this.#wanted !== ply || !position) return;
      this.#past = { ply, position };
    }
    this.table.onChange();
  }

  /**
   * Reads a position, unless the slider has moved on while this waited for its turn.
   * @param {number} ply
   */
  async #read(ply) {
    const positions = this.#positions;
    if (this.#wanted !== ply || positions.has(ply)) return false;
    /** @type {Api.Position | null} */
    const position = await this.table.unlessGone(get(`${this.table.path}/positions/${ply}`));
    if (position) positions.set(ply, position);
    return true;
  }

  /** A position of tiles does not say how many moves led to it. */
  async countTileMoves() {
    let [count, token] = [0, ""];
    do {
      /** @type {Api.MovePage} */
      const page = await get(
        `${this.table.path}/moves?page_size=200&page_token=${encodeURIComponent(token)}`,
      );
      count += page.moves.length;
      token = page.next_page_token;
    } while (token);
    this.#tileMoves = count;
    this.table.onChange();
  }

  draw() {
    // Whatever happens in the game brings it back into view.
    const { seq } = this.table.game;
    if (seq !== this.#seq) {
      [this.#past, this.#wanted, this.#seq] = [null, null, seq];
      this.#positions = new Map();
    }
    this.element.hidden = this.length === 0;
    this.slider.max = String(this.length);
    this.slider.value = String(this.#wanted ?? this.length);
    this.counter.value = `${this.ply} / ${this.length}`;
  }
}
