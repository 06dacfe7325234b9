// A game as this browser holds it: kept up to date, and with what the user has picked but not sent.

import { change, get, isRefusal, sleep } from "../api.js";
import { follow } from "../stream.js";
import { mySeats } from "./describe.js";

const RETRY_MS = 2000;

export class Table {
  /** Runs after every change. */
  onChange = () => {};
  /** @type {((event: Api.Event) => void)[]} */
  listeners = [];
  /** Whether the game has been deleted. */
  isGone = false;
  isConnected = true;
  /** @type {Api.Move | null} */
  hint = null;
  /**
   * The fifth moves that are being chosen, or the stones that are being marked dead.
   * @type {Set<string> | null}
   */
  picks = null;
  /** When `game` arrived. `performance.now()` would stand still while the device sleeps. */
  receivedAt = Date.now();
  /** The last event that the stream has told of. */
  #heard;
  #isReading = false;

  /**
   * @param {Api.Game} game
   * @param {Api.User} user
   */
  constructor(game, user) {
    this.game = game;
    this.user = user;
    this.#heard = game.seq;
  }

  get path() {
    return `games/${this.game.id}`;
  }

  get mySeats() {
    return mySeats(this.game, this.user);
  }

  /** @param {Api.Action} action */
  may(action) {
    return this.mySeats.some((seat) => seat.actions.includes(action));
  }

  /** @param {AbortSignal} signal */
  watch(signal) {
    /** @param {Api.Event} event */
    const receive = (event) => {
      this.#heard = event.seq;
      for (const listener of this.listeners) listener(event);
      if (event.seq > this.game.seq) this.#catchUp(signal);
    };
    /** @param {boolean} isConnected */
    const connection = (isConnected) => {
      this.isConnected = isConnected;
      this.onChange();
      if (isConnected) this.#catchUp(signal);
    };
    const path = () =>
      this.game.state === "FINISHED" ? null : `${this.path}/watch?after_seq=${this.#heard}`;
    follow({ path, receive, connection, gone: () => this.#markDeleted() }, signal);
  }

  /**
   * Plays a move on the position that the user saw. The engine's reply comes by the stream.
   * @param {Api.Move} move
   */
  play(move) {
    return this.act("moves", { ...move, expected_version: this.#version, wait_ms: 0 });
  }

  undo() {
    return this.act("undo", { expected_version: this.#version });
  }

  /**
   * @param {string} route
   * @param {object} [body]
   */
  async act(route, body) {
    try {
      /** @type {Api.GameUpdate} */
      const update = await change(`${this.path}/${route}`, body);
      this.#accept(update.game);
      return update;
    } catch (error) {
      // The user acted on a position that had just changed, and is shown the new one.
      if (!isRefusal(error, "VERSION_CONFLICT")) throw error;
      this.#accept(await get(this.path));
      return null;
    }
  }

  async askForHint() {
    const version = this.#version;
    /** @type {{ move: Api.Move }} */
    const { move } = await change(`${this.path}/hint`);
    if (version !== this.#version) return;
    this.hint = move;
    const marks = move.offer_fifths ?? move.propose_dead;
    if (marks) this.picks = new Set(marks.points);
    this.onChange();
  }

  /** @param {Set<string>} picks */
  pick(picks) {
    const dead = this.game.position?.go?.scoring_phase?.dead;
    const isAsProposed = dead?.length === picks.size && dead.every((name) => picks.has(name));
    this.picks = isAsProposed ? null : picks;
    this.onChange();
  }

  get #version() {
    const boards = this.game.position?.lianliankan?.boards;
    const mine = boards?.find((board) => board.seat === this.mySeats[0]?.number);
    return mine ? mine.version : this.game.position_version;
  }

  /**
   * Reads the game until it is as new as the stream, however long the service fails.
   * @param {AbortSignal} signal
   */
  async #catchUp(signal) {
    if (this.#isReading) return;
    this.#isReading = true;
    do {
      await get(this.path).then(
        (game) => this.#accept(game),
        (error) => (isRefusal(error, "NOT_FOUND") ? this.#markDeleted() : sleep(RETRY_MS)),
      );
    } while (this.game.seq < this.#heard && !this.isGone && !signal.aborted);
    this.#isReading = false;
  }

  #markDeleted() {
    this.isGone = true;
    this.game = {
      ...this.game,
      to_act: [],
      offers: [],
      seats: this.game.seats.map((seat) => ({ ...seat, actions: [], clock: undefined })),
    };
    this.onChange();
  }

  /** @param {Api.Game} game */
  #accept(game) {
    if (game.seq < this.game.seq) return;
    const situation = () =>
      `${this.#version} ${this.game.state} ${this.game.position?.go?.scoring_phase?.dead}`;
    const earlier = situation();
    this.game = game;
    this.receivedAt = Date.now();
    if (situation() !== earlier) {
      this.hint = null;
      this.picks = null;
    }
    this.onChange();
  }
}
