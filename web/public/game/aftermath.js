// What follows a game: a rematch, a tournament's next round, or putting it away.

import { change, get, ifFound, once } from "../api.js";
import { button } from "../forms.js";
import { date, words } from "../language.js";
import { followMyGames } from "../my-games.js";
import { going } from "./choices.js";
import { isCalledOff, isDue, isSolo, seatName } from "./describe.js";

/** @import { Choice } from "./controls.js" */
/** @import { Table } from "./table.js" */

export class Aftermath {
  /**
   * The rematch, or the user's next game in the tournament.
   * @type {Api.Game | null | undefined}
   */
  #next;
  /** @type {Api.Tournament | null} */
  #tournament = null;
  /**
   * The foul that lost the game.
   * @type {{ point: string, foul: string } | undefined}
   */
  foul;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  /**
   * Runs once the game has finished.
   * @param {AbortSignal} signal
   */
  async begin(signal) {
    const { table } = this;
    const { game } = table;
    if (signal.aborted) return;
    const hasSeat = table.mySeats.length > 0;
    // A search that was called off has been matched in another game.
    if (hasSeat && game.next_game_id && !this.#wasJoined)
      return location.replace(`#/game/${game.next_game_id}`);
    if (hasSeat && (this.#rival || game.tournament_id)) followMyGames(() => this.#lookForNext(), signal);
    if (game.result?.reason !== "FOUL") return;
    const moves = game.position.gomoku?.moves ?? [];
    /** @type {Api.Position | null} */
    const before = await table.unlessGone(get(`${table.path}/positions/${Math.max(moves.length - 1, 0)}`));
    this.foul = before?.gomoku?.forbidden.find(({ point }) => point === moves.at(-1));
    table.onChange();
  }

  get #wasJoined() {
    return this.table.game.seats.every((seat) => seat.user ?? seat.engine);
  }

  /** The other person's seat, if there is one. */
  get #rival() {
    return this.table.game.seats.find((seat) => seat.user && !this.table.mySeats.includes(seat));
  }

  async #lookForNext() {
    const { table } = this;
    if (table.game.tournament_id) {
      /** @type {Api.GamePage} */
      const { games } = await get("games?state=ACTIVE");
      this.#next = games.find((game) => game.tournament_id === table.game.tournament_id);
      this.#tournament = await ifFound(get(`tournaments/${table.game.tournament_id}`));
    } else {
      await table.refresh();
      const id = table.game.next_game_id;
      /** @type {Api.Game | null} */
      const next = id ? await ifFound(get(`games/${id}`)) : null;
      this.#next = next && !isCalledOff(next) ? next : null;
    }
    table.onChange();
  }

  get #isRematchOffered() {
    return this.#next?.state === "WAITING" && isDue(this.#next, this.table.user);
  }

  get news() {
    if (this.#tournament) {
      const { state, round, rounds, next_round_time: time } = this.#tournament;
      if (this.#next) return words.nextRoundBegun;
      if (time) return `${words.nextRoundAt(date(time))}${words.fullStop}`;
      return state === "ACTIVE" && round < rounds && words.nextRoundFollows;
    }
    return this.#isRematchOffered && this.#rival && words.wantsRematch(seatName(this.#rival));
  }

  /** @returns {(Choice | false)[]} */
  choices() {
    const { table } = this;
    const { game } = table;
    const next = this.#next;
    if (game.tournament_id)
      return [
        going("tournament", words.toTournament, `tournaments/${game.tournament_id}`),
        !!next && going("next", words.playYourGame, `game/${next.id}`, "primary"),
      ];
    const rematch = () =>
      table.attempt(async () => {
        /** @type {Api.GameUpdate} */
        const update = await change(`${table.path}/rematch`, { wait_ms: 0 });
        location.assign(`#/game/${update.game.id}`);
      });
    const again = isSolo(game) ? words.playAgain : words.rematch;
    const label = this.#isRematchOffered ? words.acceptRematch : next ? words.toRematch : again;
    const mayRematch = table.mySeats.length > 0 && this.#wasJoined && !isCalledOff(game);
    return [
      mayRematch && { name: "rematch", label, style: "primary", run: rematch },
      going("new", words.newGame, ""),
    ];
  }

  /** A game with another person in it can only be hidden. Any other of one's own can be deleted. */
  disposal() {
    const { game, mySeats, path, user } = this.table;
    const isKept = Boolean(this.#rival || game.tournament_id);
    const isMine = mySeats.length > 0 || (game.imported && user !== null);
    if (!isMine || this.table.isGone || (isKept && game.state !== "FINISHED")) return null;
    const dispose = async () => {
      if (!confirm(isKept ? words.confirmHide : words.confirmDeleteGame)) return;
      await (isKept ? once("POST", `${path}/hide`, {}) : change(path, null, "DELETE"));
      location.assign("#/");
    };
    return button("dispose", isKept ? words.hideGame : words.deleteGame, dispose, { class: "danger" });
  }
}
