// Stepping through a game's moves.

import { get, getAll, sleep } from "../api.js";
import { h } from "../dom.js";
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
  /** @type {Api.PlayedMove[]} */
  #tileMoves = [];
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
    /** @type {(name: string, sign: string, label: string, onclick: () => unknown) => HTMLElement} */
    const key = (name, sign, label, onclick) =>
      h("button", { type: "button", name, "aria-label": label, onclick }, sign);
    this.element = h(
      "div",
      { class: "replay" },
      key("first", "«", words.firstMove, () => this.show(0)),
      key("back", "‹", words.previousMove, () => this.step(-1)),
      this.slider,
      key("forward", "›", words.nextMove, () => this.step(1)),
      key("last", "»", words.lastMove, () => this.show(this.length)),
      this.counter,
    );
  }

  /**
   * Has the left and right arrow keys step through the moves, wherever nothing else needs them.
   * @param {AbortSignal} signal
   */
  takeArrowKeys(signal) {
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const needy = this.table.game.state === "FINISHED" ? "input, select" : "input, select, .grid";
      const isNeeded = event.target instanceof Element && event.target.closest(needy);
      if (!by || isNeeded || event.altKey || event.metaKey || event.ctrlKey) return;
      event.preventDefault();
      event.stopPropagation();
      this.step(by);
    };
    addEventListener("keydown", onkeydown, { capture: true, signal });
  }

  /** @param {number} by */
  step(by) {
    return this.show((this.#wanted ?? this.length) + by);
  }

  /** The move of tiles that follows the position that is shown. */
  get nextTileMove() {
    return this.#tileMoves.at(this.ply);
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
    return (gomoku ?? go)?.moves.length ?? this.#tileMoves.length;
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

  /** A position of tiles does not say which moves led to it. */
  async readTileMoves() {
    this.#tileMoves = await getAll(`${this.table.path}/moves`, "moves");
    this.table.onChange();
  }

  /** The controls are there before the first stone, so that nothing moves when it is played. */
  get #keepsPlace() {
    const { state, rules } = this.table.game;
    return state === "ACTIVE" && !rules.lianliankan;
  }

  draw() {
    // Whatever happens in the game brings it back into view.
    const { seq } = this.table.game;
    if (seq !== this.#seq) {
      [this.#past, this.#wanted, this.#seq] = [null, null, seq];
      this.#positions = new Map();
    }
    this.element.hidden = this.length === 0 && !this.#keepsPlace;
    this.slider.max = String(this.length);
    this.slider.value = String(this.#wanted ?? this.length);
    this.counter.value = `${this.ply} / ${this.length}`;
  }
}
