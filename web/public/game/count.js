// The count at the end of a game of Go: what it is made of, and what a change to it would do.

import { once } from "../api.js";
import { h } from "../dom.js";
import { word, words } from "../language.js";
import { figureTable } from "../lists.js";
import { isSolo } from "./describe.js";

/** @import { Table } from "./table.js" */

export class Count {
  /**
   * The count with the stones that the user has marked.
   * @type {{ picks: Set<string>, score?: Api.Score } | null}
   */
  #trial = null;
  /**
   * The last two counts that were proposed while this page was open, the later one first.
   * @type {Api.Score[]}
   */
  #proposed = [];

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  /** Unset in a game that has ended in another way than by its count. */
  get phase() {
    const { position, result, state, imported } = this.table.game;
    const isCounted = state === "ACTIVE" || (result?.reason === "SCORE" && !imported);
    return isCounted ? position.go?.scoring_phase : undefined;
  }

  /** The count of the stones as they are marked. Until that is known, it is the one before. */
  get score() {
    return this.#trial?.score ?? this.phase?.score;
  }

  /** Runs before each drawing. */
  update() {
    const { table } = this;
    const score = this.phase?.score;
    if (!score) this.#proposed = [];
    else if (String(score.dead) !== String(this.#proposed[0]?.dead))
      this.#proposed = [score, ...this.#proposed.slice(0, 1)];

    const { picks, game } = table;
    if (!picks || !score) this.#trial = null;
    else if (picks !== this.#trial?.picks) {
      const trial = { picks, score: this.#trial?.score };
      this.#trial = trial;
      const board = { rules: game.rules, setup: game.setup, moves: game.position.go?.moves };
      once("POST", "positions/score", { ...board, dead: [...picks] }).then((counted) => {
        trial.score = counted;
        table.onChange();
      });
    }
  }

  /** The other seat, if the proposal on the table is its own and the user has yet to answer it. */
  get counterProposer() {
    const { game, mySeats } = this.table;
    const seat = game.seats[(this.phase?.proposed_by ?? 0) - 1];
    return seat && game.state === "ACTIVE" && !mySeats.includes(seat) ? seat : undefined;
  }

  get earlierScore() {
    return this.#proposed.at(1);
  }

  /** The stones that the other seat's proposal has marked dead or alive. */
  get changedStones() {
    if (!this.counterProposer || this.table.picks) return [];
    const proposals = this.table.events.flatMap((event) =>
      event.dead_proposed ? [event.dead_proposed.points] : [],
    );
    const [before = [], now = []] = proposals.slice(-2);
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

export const GO_COLUMNS = "ABCDEFGHJKLMNOPQRST";

/**
 * @param {string[]} rows
 * @param {string} name
 */
function stoneAt(rows, name) {
  return rows[rows.length - Number(name.slice(1))][GO_COLUMNS.indexOf(name[0])];
}
