// A game as this browser holds it: kept up to date, and with what the user has picked but not sent.

import { change, get, isRefusal, sleep } from "../api.js";
import { follow } from "../stream.js";
import { mySeats } from "./describe.js";

const RETRY_MS = 2000;

/**
 * The least time between two reads of each kind, in milliseconds.
 * @typedef {{ game: number, position: number, review: number }} Pace
 */

/** @type {Pace} */
const SIGNED_IN_PACE = { game: 0, position: 40, review: 700 };
/**
 * Everybody at one address shares 300 calls a minute by shared links.
 * @type {Pace}
 */
const SHARED_PACE = { game: 1000, position: 250, review: 3000 };

export class Table {
  /** Runs after every change. */
  onChange = () => {};
  /** @type {((event: Api.Event) => void)[]} */
  listeners = [];
  /** Whether the game has been deleted, or its shared link revoked. */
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
  #hasHeardEnd = false;
  #isReading = false;

  /**
   * @param {string} path Where the API has the game: `games/{id}` or `shared/{token}`.
   * @param {Api.Game} game
   * @param {Api.User | null} user Null by a shared link, whoever is signed in.
   */
  constructor(path, game, user) {
    this.path = path;
    this.game = game;
    this.user = user;
    this.isReadOnly = user === null;
    this.pace = this.isReadOnly ? SHARED_PACE : SIGNED_IN_PACE;
    this.#heard = game.seq;
  }

  get mySeats() {
    return mySeats(this.game, this.user);
  }

  /** Whoever imported a game has no seat in it, but may share it. */
  get mayShare() {
    return !this.isGone && (this.mySeats.length > 0 || this.game.imported);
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
      this.#hasHeardEnd = Boolean(event.finished);
      for (const listener of this.listeners) listener(event);
      if (event.seq > this.game.seq) this.#catchUp(signal);
    };
    /** @param {boolean} isConnected */
    const connection = (isConnected) => {
      this.isConnected = isConnected;
      this.onChange();
      if (isConnected && !this.isReadOnly) this.#catchUp(signal);
    };
    const path = () =>
      this.game.state === "FINISHED" || this.#hasHeardEnd
        ? null
        : `${this.path}/watch?after_seq=${this.#heard}`;
    follow({ path, receive, connection, gone: () => this.#markGone() }, signal);
  }

  /**
   * Gives the answer to a read of a part of the game, or null if the game turns out to be gone.
   * A finished game has no stream that would say so.
   * @template T
   * @param {Promise<T>} read
   */
  async unlessGone(read) {
    try {
      return await read;
    } catch (error) {
      if (!isRefusal(error, "NOT_FOUND")) throw error;
      // It may be only that part which is missing, such as a move that was taken back.
      await get(this.path).catch((again) => isRefusal(again, "NOT_FOUND") && this.#markGone());
      if (this.isGone) return null;
      throw error;
    }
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
    const dead = this.game.position.go?.scoring_phase?.dead;
    const isAsProposed = dead?.length === picks.size && dead.every((name) => picks.has(name));
    this.picks = isAsProposed ? null : picks;
    this.onChange();
  }

  get #version() {
    const boards = this.game.position.lianliankan?.boards;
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
      // The events that come meanwhile cost no further read.
      const wait = Math.min(this.receivedAt - Date.now(), 0) + this.pace.game;
      if (wait > 0) await sleep(wait);
      if (signal.aborted) break;
      await get(this.path).then(
        (game) => this.#accept(game),
        (error) => (isRefusal(error, "NOT_FOUND") ? this.#markGone() : sleep(RETRY_MS)),
      );
    } while (this.game.seq < this.#heard && !this.isGone && !signal.aborted);
    this.#isReading = false;
  }

  #markGone() {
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
      `${this.#version} ${this.game.state} ${this.game.position.go?.scoring_phase?.dead}`;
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
