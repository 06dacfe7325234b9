// The board of Gomoku and Go.

import { h, svg } from "../dom.js";
import { word, words } from "../language.js";
import { GO_COLUMNS } from "./count.js";
import { classes, grid, measure } from "./grid.js";
import { shownThreats } from "./threats.js";

/** @import { Count } from "./count.js" */
/** @import { Table } from "./table.js" */
/** @import { Replay } from "./replay.js" */

/** On smaller points than this, in pixels, a finger aims with one tap and plays with a second. */
const SAFE_TOUCH = 36;

/** What a foul's point shows. */
const FOUL_SIGNS = { OVERLINE: "6+", DOUBLE_FOUR: "44", DOUBLE_THREE: "33" };

export class Goban {
  /**
   * @param {Table} table
   * @param {Replay} replay
   * @param {Count} count
   */
  constructor(table, replay, count) {
    const { go, gomoku } = table.game.rules;
    this.table = table;
    this.replay = replay;
    this.count = count;
    const size = (go ?? gomoku)?.size ?? 0;
    this.size = size;
    const columns = go ? GO_COLUMNS : "abcdefghijklmnopqrstuv";
    this.names = Array.from(
      { length: size ** 2 },
      (_, at) => columns[at % size] + (size - Math.floor(at / size)),
    );
    this.grid = grid(size, size, (index, isTouch) => this.#press(index, isTouch));
    const frame = h("div", { class: "goban", role: "group", "aria-label": words.board });
    frame.append(lines(size, columns), this.grid.element);
    this.element = measure(frame, size, size);
    new ResizeObserver(([{ contentRect }]) => {
      table.hasSmallPoints = contentRect.width < SAFE_TOUCH;
      if (frame.isConnected) table.onChange();
    }).observe(this.grid.cells[0]);
  }

  draw() {
    const { table, replay } = this;
    const { gomoku, go } = replay.position ?? {};
    const position = gomoku ?? go;
    if (!position) return;
    const stones = position.board.join("");
    const scoring = go?.scoring_phase;
    const picks = replay.isLive ? table.picks : null;
    const dead = picks ?? new Set(scoring?.dead);
    const owners = (replay.isLive && this.count.score?.owners.join("")) || "";
    const mirrored = table.refusal?.metadata.points?.split(" ") ?? [];
    const changed = replay.isLive ? this.count.changedStones : [];
    const threats = shownThreats(table, replay.position);
    const fifths = [...(gomoku?.opening_step?.offered_fifths ?? []), ...(gomoku && picks ? picks : [])];
    const hinted = replay.isLive ? (table.hint?.point ?? table.hint?.keep_fifth) : undefined;
    const mayPlace = replay.isLive && (table.may("POINT") || table.may("OFFER_FIFTHS"));

    this.element.dataset.next = mayPlace ? position.to_move : "";
    this.grid.cells.forEach((cell, index) => {
      const name = this.names[index];
      const stone = { X: "BLACK", O: "WHITE" }[stones[index]];
      const foul = gomoku?.forbidden.find(({ point }) => point === name)?.foul;
      const isDead = go && dead.has(name);
      cell.className = classes({
        black: stone === "BLACK",
        white: stone === "WHITE",
        empty: !stone,
        last: name === position.moves.at(-1) && stone,
        winning: gomoku?.winning_line.includes(name),
        foul,
        ko: go?.ko_points.includes(name),
        dead: isDead,
        "owned-black": owners[index] === "X" && stone !== "BLACK",
        "owned-white": owners[index] === "O" && stone !== "WHITE",
        fifth: fifths.includes(name),
        hinted: name === (hinted ?? replay.betterPoint),
        barred: mayPlace && this.#isBarred(index, gomoku?.opening_step),
        aimed: replay.isLive && name === table.aimed,
        sending: !stone && name === table.sending?.point,
        flagged: mirrored.includes(name) || changed.includes(name),
        threat: threats.some(({ stones }) => stones.includes(name)),
        answer: threats.some(({ color, answers }) => color !== position.to_move && answers.includes(name)),
      });
      const state = stone ? word(words.colors, stone) : foul && word(words.foulKinds, foul);
      cell.ariaLabel = [name, state, isDead && words.dead].filter(Boolean).join(", ");
      cell.dataset.foul = foul ? word(FOUL_SIGNS, foul) : "";
    });
  }

  /**
   * @param {number} index
   * @param {{ inside_square: number, outside_square: number }} [step]
   */
  #isBarred(index, step) {
    const [x, y] = [index % this.size, Math.floor(index / this.size)];
    const square = Math.max(Math.abs(2 * x + 1 - this.size), Math.abs(2 * y + 1 - this.size)) + 1;
    return step && (square > (step.inside_square || Infinity) || square <= step.outside_square);
  }

  /**
   * @param {number} index
   * @param {boolean} isTouch
   */
  #press(index, isTouch) {
    const { table } = this;
    const [name, cell] = [this.names[index], this.grid.cells[index]];
    const isEmpty = cell.classList.contains("empty");
    if (!this.replay.isLive || table.sending) return;
    if (table.may("PROPOSE_DEAD") && !isEmpty) {
      const dead = table.picks ?? new Set(table.game.position.go?.scoring_phase?.dead);
      return table.pick(toggled(dead, this.#chain(index)));
    }
    if (!isEmpty) return;
    if (table.may("OFFER_FIFTHS")) return table.pick(toggled(table.picks ?? new Set(), [name]));
    const isKeeping = table.may("KEEP_FIFTH") && cell.classList.contains("fifth");
    if (!isKeeping && !table.may("POINT")) return;
    const isAiming = isTouch && table.hasSmallPoints && table.aimed !== name;
    table.aimed = isAiming ? name : null;
    if (isAiming) return table.refuse(null);
    return table.play(isKeeping ? { keep_fifth: name } : { point: name });
  }

  /**
   * The names of the stones that are joined to one.
   * @param {number} start
   */
  #chain(start) {
    const { size } = this;
    const stones = this.table.game.position.go?.board.join("") ?? "";
    const chain = new Set([start]);
    for (const at of chain) {
      const beside = [at - size, at + size, at % size > 0 ? at - 1 : -1, at % size < size - 1 ? at + 1 : -1];
      for (const next of beside) if (stones[next] === stones[start]) chain.add(next);
    }
    return [...chain].map((at) => this.names[at]);
  }
}

/**
 * @param {Set<string>} set
 * @param {string[]} names
 */
function toggled(set, names) {
  return new Set(set.has(names[0]) ? [...set].filter((name) => !names.includes(name)) : [...set, ...names]);
}

/**
 * The lines, star points and coordinates. One unit is one point, and the margin is half of one.
 * @param {number} size
 * @param {string} columns
 */
function lines(size, columns) {
  const places = Array.from({ length: size }, (_, place) => place + 1);
  const near = size < 13 ? 3 : 4;
  const centre = size % 2 ? [(size + 1) / 2] : [];
  const lanes = [near, size + 1 - near, ...(size > 15 ? centre : [])];
  const stars = [
    ...(size < 9 ? [] : lanes.flatMap((x) => lanes.map((y) => [x, y]))),
    ...centre.map((at) => [at, at]),
  ];
  return svg(
    "svg",
    { viewBox: `0 0 ${size + 1} ${size + 1}`, "aria-hidden": "true", "font-size": 0.2 + size / 150 },
    svg("path", { d: places.map((at) => `M1 ${at}H${size}M${at} 1V${size}`).join("") }),
    svg("path", { class: "edge", d: `M1 1H${size}V${size}H1Z` }),
    ...stars.map(([cx, cy]) => svg("circle", { cx, cy, r: 0.05 + size / 300 })),
    ...places.map((at) => svg("text", { x: at, y: size + 0.72 }, columns[at - 1])),
    ...places.map((at) => svg("text", { x: 0.29, y: at }, size + 1 - at)),
  );
}
