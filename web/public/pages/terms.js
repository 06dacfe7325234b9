// The fields for a game's rules and clock, which the forms for a game and for a tournament share.

import { h } from "../dom.js";
import { checkbox, input, segments, select } from "../forms.js";
import { clockName, span } from "../game/describe.js";
import { word, words } from "../language.js";

/** @import { Conditions } from "../conditions.js" */
/** @import { Option, Values } from "../forms.js" */

const MINUTE = 60_000;

export const GOMOKU_SIZES = [9, 11, 13, 15, 17, 19, 20];
export const GO_SIZES = [5, 7, 9, 13, 19];
export const TILE_SHAPES = ["6×4", "8×8", "14×8", "18×10"];

/** The openings that need no centre point, and so suit an even size. */
const UNCENTRED_OPENINGS = ["FREE", "SWAP", "SWAP2"];

/** @type {Record<string, Api.TimeControl | undefined>} */
const CLOCKS = {
  none: undefined,
  blitz: { fischer: { initial_ms: 3 * MINUTE, increment_ms: 2000 } },
  rapid: { fischer: { initial_ms: 10 * MINUTE, increment_ms: 5000 } },
  byoyomi: { byoyomi: { main_ms: 20 * MINUTE, period_ms: 30_000, periods: 3 } },
  move: { per_move: { limit_ms: 30_000 } },
  daily: { per_move: { limit_ms: 24 * 60 * MINUTE } },
};

/**
 * @param {Conditions} conditions
 * @param {boolean} isTournament Its games have a clock, and no handicap.
 */
export function termFields(conditions, isTournament = false) {
  const clocks = Object.entries(CLOCKS).filter(([, clock]) => clock || !isTournament);
  const limits = isTournament ? [2, 5, 10] : [0, 2, 5, 10];
  const isPhone = Math.min(innerWidth, innerHeight) < 600;
  const fields = h(
    "div",
    { class: "fields" },
    ...conditions.when(
      (values) => values.game === "gomoku",
      select(words.rules, "variant", Object.entries(words.variants)),
      select(words.board, "gomoku_size", squares(GOMOKU_SIZES), 15),
      conditions.note((values) => word(words.variantNotes, values.variant)),
      conditions.limited(
        select(words.opening, "opening", Object.entries(words.openings)),
        (opening, values) => Number(values.gomoku_size) % 2 !== 0 || UNCENTRED_OPENINGS.includes(opening),
      ),
    ),
    conditions.note((values) => word(words.openingNotes, values.opening)),
    ...conditions.when(
      (values) => values.variant === "RENJU",
      select(words.fouls, "fouls", Object.entries(words.foulRules)),
    ),
    ...conditions.when(
      (values) => values.game === "go",
      select(words.board, "go_size", squares(GO_SIZES), 9),
      select(words.counting, "scoring", Object.entries(words.countings)),
      conditions.note((values) => word(words.countingNotes, values.scoring)),
      input(words.komi, { name: "komi", type: "number", step: 0.5, placeholder: words.usual }),
    ),
    ...conditions.when(
      (values) => values.game === "go" && !isTournament,
      conditions.limited(
        select(words.handicap, "handicap", [0, 2, 3, 4, 5, 6, 7, 8, 9].map(handicap)),
        (stones, values) => Number(stones) <= mostHandicap(Number(values.go_size)),
      ),
    ),
    ...conditions.when(
      (values) => !hasStones(values),
      select(words.board, "shape", TILE_SHAPES.map(itself), isPhone ? "8×8" : "14×8"),
      select(words.timeLimit, "minutes", limits.map(timeLimit), 5),
      checkbox(words.gravity, "gravity"),
      conditions.note((values) => ("gravity" in values ? words.gravityNote : words.matchTiles)),
    ),
    ...conditions.when(
      hasStones,
      select(
        words.clock,
        "clock",
        clocks.map(([name, clock]) => [name, clockName(clock) ?? words.none]),
        isTournament ? "rapid" : "none",
      ),
    ),
  );
  return [segments(words.game, "game", words.games), fields];
}

/**
 * The `rules` and `time_control` of a request.
 * @param {Values} values
 */
export function terms(values) {
  return { rules: rules(values), time_control: CLOCKS[values.clock] };
}

/** @param {Values} values */
export function hasStones(values) {
  return values.game !== "lianliankan";
}

/** @param {Values} values */
export function isRatable(values) {
  const hasClock = hasStones(values) ? values.clock !== "none" : values.minutes !== "0";
  return hasClock && !Number(values.handicap);
}

/** @param {Values} values */
function rules(values) {
  const { variant, opening, fouls, scoring } = values;
  if (values.game === "gomoku")
    return { gomoku: { variant, opening, fouls, size: Number(values.gomoku_size) } };
  if (values.game === "go") {
    const komi = values.komi ? Number(values.komi) : undefined;
    return { go: { scoring, komi, size: Number(values.go_size), handicap: Number(values.handicap ?? 0) } };
  }
  const [width, height] = values.shape.split("×").map(Number);
  const limit = Number(values.minutes) * MINUTE;
  const timing = limit ? { time_limit_ms: limit, match_bonus_ms: 1000 } : {};
  return { lianliankan: { width, height, gravity: "gravity" in values, ...timing } };
}

/** @param {number} size An odd one. */
function mostHandicap(size) {
  if (size < 7) return 0;
  return size === 7 ? 4 : 9;
}

/**
 * @param {number[]} sizes
 * @returns {Option[]}
 */
export function squares(sizes) {
  return sizes.map((size) => [size, `${size}×${size}`]);
}

/** @returns {Option[]} */
export function levels() {
  return words.levels.map((name, place) => [place + 1, `${place + 1} · ${name}`]);
}

/** @type {(text: string) => Option} */
const itself = (text) => [text, text];

/** @type {(stones: number) => Option} */
const handicap = (stones) => [stones, stones ? String(stones) : words.none];

/** @type {(minutes: number) => Option} */
const timeLimit = (minutes) => [minutes, minutes ? span(minutes * MINUTE) : words.none];
