// The count at the end of a game of Go: what it is made of, and what a change to it would do.

import { once, sleep } from "../api.js";
import { h } from "../dom.js";
import { word, words } from "../language.js";
import { figureTable } from "../lists.js";
import { isSolo } from "./describe.js";

/** @import { Table } from "./table.js" */

const RETRY_MS = 2000;

export class Count {
  /**
   * The counts of this board, by their dead stones. One that has been asked for is null until it comes.
   * @type {Map<string, Api.Score | null>}
   */
  #scores = new Map();
  #version = 0;
  /**
   * The count of the stones as they are marked. Until that is known, it is the one before.
   * @type {Api.Score | undefined}
   */
  score;
  /** Whether `score` is that of the marks. */
  isKnown = true;

  /**
   * @param {Table} table
   * @param {AbortSignal} signal
   */
  constructor(table, signal) {
    this.table = table;
    this.signal = signal;
  }

  /** Unset in a game that has ended in another way than by its count. */
  get phase() {
    const { position, result, state, imported } = this.table.game;
    const isCounted = state === "ACTIVE" || (result?.reason === "SCORE" && !imported);
    return isCounted ? position.go?.scoring_phase : undefined;
  }

  /** Runs before each drawing. */
  update() {
    const { picks, game } = this.table;
    if (this.#version !== game.position_version) this.#scores = new Map();
    this.#version = game.position_version;
    const proposed = this.phase?.score;
    if (proposed) this.#scores.set(keyOf(proposed.dead), proposed);
    const marked = proposed && picks ? this.#scoreOf([...picks]) : proposed;
    this.isKnown = marked !== null;
    if (marked !== null) this.score = marked;
  }

  /**
   * Gives null while the service is being asked.
   * @param {string[]} dead
   */
  #scoreOf(dead) {
    const [scores, key, { table }] = [this.#scores, keyOf(dead), this];
    if (!scores.has(key)) {
      scores.set(key, null);
      const { rules, setup, position } = table.game;
      once("POST", "positions/score", { rules, setup, moves: position.go?.moves, dead })
        .then(
          (score) => scores.set(key, score),
          () => sleep(RETRY_MS).then(() => scores.delete(key)),
        )
        .then(() => this.signal.aborted || table.onChange());
    }
    return scores.get(key) ?? null;
  }

  /** The other seat, if the proposal on the table is its own and the user has yet to answer it. */
  get counterProposer() {
    const { game, mySeats } = this.table;
    const seat = game.seats[(this.phase?.proposed_by ?? 0) - 1];
    return seat && game.state === "ACTIVE" && !mySeats.includes(seat) ? seat : undefined;
  }

  /** The dead stones as the user or the service last proposed them, however many proposals have come since. */
  get #earlierDead() {
    const proposer = this.counterProposer?.number;
    const earlier = this.table.events.findLast(
      ({ seat, dead_proposed }) => dead_proposed && seat !== proposer,
    );
    return proposer ? earlier?.dead_proposed?.points : undefined;
  }

  get earlierScore() {
    const dead = this.#earlierDead;
    return dead && this.#scoreOf(dead);
  }

  /** The stones that the other seat has marked dead or alive. */
  get changedStones() {
    const [before, now = []] = [this.#earlierDead, this.phase?.dead];
    if (!before || this.table.picks) return [];
    return [...before, ...now].filter((point) => before.includes(point) !== now.includes(point));
  }

  /** The user's lead by the count as it is marked, or Black's if the user has not just one seat. */
  get lead() {
    const { black_score = 0, white_score = 0 } = this.score ?? {};
    const { mySeats } = this.table;
    return (black_score - white_score) * (mySeats.length === 1 && mySeats[0].color === "WHITE" ? -1 : 1);
  }

  /** Who would win, and by how much. */
  get outcome() {
    const { lead } = this;
    if (lead === 0) return words.countIsDraw;
    if (this.table.mySeats.length === 1) return lead > 0 ? words.youWinBy(lead) : words.youLoseBy(-lead);
    return words.winsBy(word(words.colors, lead > 0 ? "BLACK" : "WHITE"), Math.abs(lead));
  }

  /** Whether the engine can no longer play on, so that other dead stones end the game on its own. */
  get isLastDispute() {
    const engine = this.table.game.seats.find((seat) => seat.engine);
    return engine !== undefined && this.phase?.resumes_left[engine.number - 1] === 0;
  }

  /** What asking to play on would do. */
  get resumption() {
    const { game, mySeats } = this.table;
    const hasLeft = (/** @type {Api.Seat} */ seat) => Boolean(this.phase?.resumes_left[seat.number - 1]);
    if (mySeats.some(hasLeft)) return "plays on";
    const isOthersRight = !isSolo(game) && game.seats.some((seat) => seat.user && hasLeft(seat));
    return isOthersRight ? "refused" : "ends";
  }

  /** The totals, and their parts. */
  breakdown() {
    const { rules, position } = this.table.game;
    const { score } = this;
    if (!score || !position.go || !rules.go) return null;
    const [stones, owners] = [position.go.board.join(""), score.owners.join("")];
    const captured = [position.go.captured_by_black, position.go.captured_by_white];
    const totals = [score.black_score, score.white_score];
    const held = (/** @type {(stone: string, mark: string) => boolean} */ counts) =>
      ["X", "O"].map(
        (mark) => [...owners].filter((owner, at) => owner === mark && counts(stones[at], mark)).length,
      );
    const isArea = rules.go.scoring === "AREA";
    const dead = ["O", "X"].map(
      (mark) => score.dead.filter((name) => stoneAt(position.go?.board ?? [], name) === mark).length,
    );
    const territory = held((stone, mark) => stone !== mark);
    const rest = isArea
      ? held((stone, mark) => stone === mark)
      : captured.map((count, side) => count + dead[side]);
    const bonus = totals[1] - territory[1] - rest[1] - rules.go.komi;
    const { countParts: parts } = words;
    /** @type {(title: string, figures: (string | number)[]) => HTMLElement} */
    const row = (title, figures) =>
      h("tr", {}, h("th", { scope: "row" }, title), ...figures.map((figure) => h("td", {}, figure)));
    const body = h(
      "tbody",
      {},
      row(parts.territory, territory),
      row(isArea ? parts.stones : parts.prisoners, rest),
      row(words.komi, ["", rules.go.komi]),
      bonus > 0 && row(words.handicap, ["", bonus]),
      row(parts.total, totals),
    );
    return figureTable([words.counting, words.colors.BLACK, words.colors.WHITE], body);
  }
}

/** @param {string[]} dead */
function keyOf(dead) {
  return dead.toSorted().join();
}

export const GO_COLUMNS = "ABCDEFGHJKLMNOPQRST";

/**
 * @param {string[]} rows
 * @param {string} name
 */
function stoneAt(rows, name) {
  return rows[rows.length - Number(name.slice(1))][GO_COLUMNS.indexOf(name[0])];
}
