// A game as this browser holds it: kept up to date, and with what the user has picked but not sent.

import { change, get, isRefusal, Refusal, sleep } from "../api.js";
import { follow } from "../stream.js";
import { mySeats } from "./describe.js";

const RETRY_MS = 2000;
/** Enough to hold what has happened since a player's last turn, or a whole scoring phase. */
const RECENT_EVENTS = 32;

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
  /**
   * Each hears every new event once, and where it can before `game` shows it.
   * @type {((event: Api.Event) => void)[]}
   */
  listeners = [];
  /** @type {Api.Event[]} */
  #events = [];
  /**
   * Why the user's last try failed, until they try something else or the position changes.
   * @type {Refusal | null}
   */
  refusal = null;
  /**
   * The point that a finger has aimed at.
   * @type {string | null}
   */
  aimed = null;
  /** Whether the board's points are too small for a finger to be sure of. */
  hasSmallPoints = false;
  /**
   * The move that is on its way.
   * @type {Api.Move | null}
   */
  sending = null;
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
  /** The game's `seq` when the page opened. */
  #firstSeq;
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
    this.#firstSeq = game.seq;
    // The stream starts early, so that a page that is opened later can tell what has happened too.
    this.#heard = game.rules.lianliankan ? game.seq : Math.max(game.seq - RECENT_EVENTS, 0);
  }

  /** The last events that `game` shows, oldest first. */
  get events() {
    return this.#events.filter(({ seq }) => seq <= this.game.seq);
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
      this.#hear(event);
      if (event.seq > this.game.seq) this.#catchUp(signal);
      else this.onChange();
    };
    /** @param {boolean} isConnected */
    const connection = (isConnected) => {
      this.isConnected = isConnected;
      if (isConnected && isRefusal(this.refusal, "UNAVAILABLE")) this.refusal = null;
      this.onChange();
      if (isConnected && !this.isReadOnly) this.#catchUp(signal);
    };
    const path = () =>
      this.game.state === "FINISHED" || this.#hasHeardEnd
        ? null
        : `${this.path}/watch?after_seq=${this.#heard}`;
    // A search for an opponent ends once nobody watches it.
    const isNeededWhileHidden = () =>
      this.game.state === "WAITING" && this.mySeats.length > 0 && !this.game.invite_code;
    follow({ path, receive, connection, isNeededWhileHidden, gone: () => this.#markGone() }, signal);
  }

  /** @param {Api.Event} event From the stream, or from the answer to a call. */
  #hear(event) {
    const known = this.#events;
    if (known.some(({ seq }) => seq === event.seq)) return;
    this.#events = [...known, event].sort((one, other) => one.seq - other.seq).slice(-RECENT_EVENTS);
    if (event.seq > this.#firstSeq) for (const listener of this.listeners) listener(event);
  }

  /** Reads the game again, for what changes with no event. */
  async refresh() {
    this.#accept(await get(this.path));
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
  async play(move) {
    this.sending = move;
    try {
      await this.act("moves", { ...move, expected_version: this.#version, wait_ms: 0 });
    } finally {
      this.sending = null;
      this.onChange();
    }
  }

  undo() {
    return this.act("undo", { expected_version: this.#version });
  }

  /**
   * @param {string} route
   * @param {object} [body]
   */
  act(route, body) {
    return this.attempt(async () => {
      /** @type {Api.GameUpdate} */
      const { game, events } = await change(`${this.path}/${route}`, body);
      for (const event of events) this.#hear(event);
      this.#accept(game);
    });
  }

  askForHint() {
    return this.attempt(async () => {
      const version = this.#version;
      /** @type {{ move: Api.Move }} */
      const { move } = await change(`${this.path}/hint`);
      if (version !== this.#version) return;
      this.hint = move;
      const marks = move.offer_fifths ?? move.propose_dead;
      if (marks) this.picks = new Set(marks.points);
      this.onChange();
    });
  }

  /**
   * Makes a call for the user, and keeps its refusal for the page to show.
   * @param {() => Promise<unknown>} call
   */
  async attempt(call) {
    this.refuse(null);
    try {
      await call();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // The user acted on a position that had just changed, and is shown the new one.
      if (error.reason === "VERSION_CONFLICT") await this.refresh();
      this.refuse(error);
    }
  }

  /** @param {Refusal | null} refusal */
  refuse(refusal) {
    this.refusal = refusal;
    this.onChange();
  }

  /** @param {Set<string>} picks */
  pick(picks) {
    const dead = this.game.position.go?.scoring_phase?.dead;
    const isAsProposed = dead?.length === picks.size && dead.every((name) => picks.has(name));
    this.picks = isAsProposed ? null : picks;
    this.refuse(null);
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
      await this.refresh().catch((error) =>
        isRefusal(error, "NOT_FOUND") ? this.#markGone() : sleep(RETRY_MS),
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
    // What an offer asks matters more than why something else has failed.
    if (game.offers.length > this.game.offers.length) this.refusal = null;
    this.game = game;
    this.receivedAt = Date.now();
    if (situation() !== earlier) {
      this.hint = null;
      this.picks = null;
      this.aimed = null;
      this.refusal = null;
    }
    this.onChange();
  }
}
