// The form that creates a game.

import { change } from "../api.js";
import { h } from "../dom.js";
import { checkbox, form, input, segments, select, valuesOf } from "../forms.js";
import { words } from "../language.js";

/** @import { Values } from "../forms.js" */

const MINUTE = 60_000;

/** @type {Record<keyof typeof words.clocks, Api.TimeControl | undefined>} */
const CLOCKS = {
  none: undefined,
  blitz: { fischer: { initial_ms: 3 * MINUTE, increment_ms: 2000 } },
  rapid: { fischer: { initial_ms: 10 * MINUTE, increment_ms: 5000 } },
  byoyomi: { byoyomi: { main_ms: 20 * MINUTE, period_ms: 30_000, periods: 3 } },
  move: { per_move: { limit_ms: 30_000 } },
  daily: { per_move: { limit_ms: 24 * 60 * MINUTE } },
};

/** @param {Api.User} user */
export function newGameForm(user) {
  /** @type {[HTMLElement, (values: Values) => boolean][]} */
  const conditional = [];
  /**
   * @param {(values: Values) => boolean} isShown
   * @param {HTMLElement[]} fields
   */
  const when = (isShown, ...fields) => {
    for (const field of fields) conditional.push([field, isShown]);
    return fields;
  };
  const hasStones = (/** @type {Values} */ values) => values.game !== "lianliankan";

  const hasHandicap = (/** @type {Values} */ values) => Number(values.handicap) > 0;

  const element = form(
    create,
    words.start,
    segments(words.game, "game", words.games),
    h(
      "div",
      { class: "fields" },
      ...when(
        (values) => values.game === "gomoku",
        select(words.rules, "variant", Object.entries(words.variants)),
        select(words.board, "gomoku_size", squares([9, 11, 13, 15, 17, 19, 20]), 15),
        select(words.opening, "opening", Object.entries(words.openings)),
      ),
      ...when(
        (values) => values.game === "gomoku" && values.variant === "RENJU",
        select(words.fouls, "fouls", Object.entries(words.foulRules)),
      ),
      ...when(
        (values) => values.game === "go",
        select(words.board, "go_size", squares([9, 13, 19])),
        select(words.counting, "scoring", Object.entries(words.countings)),
        select(words.handicap, "handicap", [[0, words.none], ...numbers(2, 9)]),
        input(words.komi, { name: "komi", type: "number", step: 0.5, placeholder: words.usual }),
      ),
      ...when(
        (values) => !hasStones(values),
        select(words.board, "shape", shapes(), Math.min(innerWidth, innerHeight) < 600 ? "8×8" : "14×8"),
        select(words.timeLimit, "minutes", [[0, words.none], ...[2, 5, 10].map(minutes)], 5),
        checkbox(words.gravity, "gravity"),
      ),
    ),
    segments(words.opponent, "opponent", words.opponents),
    h(
      "div",
      { class: "fields" },
      ...when((values) => values.opponent === "engine", select(words.level, "level", levels(), 3)),
      ...when(
        (values) => hasStones(values) && values.opponent !== "solo" && !hasHandicap(values),
        select(words.side, "first_mover", Object.entries(words.sides)),
      ),
      // White moves first under a handicap, so the stones go to whoever does not.
      ...when(
        (values) => values.opponent !== "solo" && hasHandicap(values),
        select(words.handicapFor, "first_mover", [
          ["OPPONENT", words.sides.ME],
          ["ME", words.sides.OPPONENT],
        ]),
      ),
      ...when(hasStones, select(words.clock, "clock", Object.entries(words.clocks))),
      ...when(
        (values) =>
          user.role !== "GUEST" &&
          values.opponent === "invite" &&
          !hasHandicap(values) &&
          (hasStones(values) ? values.clock !== "none" : values.minutes !== "0"),
        checkbox(words.rated, "rated"),
      ),
    ),
  );

  const arrange = () => {
    for (const [field, isShown] of conditional) {
      field.hidden = !isShown(valuesOf(element));
      // What is hidden is then not submitted.
      field.querySelector("input, select")?.toggleAttribute("disabled", field.hidden);
    }
    // Only these openings need no centre point.
    const isEven = Number(valuesOf(element).gomoku_size) % 2 === 0;
    for (const option of element.querySelectorAll("[name=opening] option")) {
      if (!(option instanceof HTMLOptionElement)) continue;
      option.disabled = isEven && !["FREE", "SWAP", "SWAP2"].includes(option.value);
      if (option.disabled) option.selected = false;
    }
  };
  element.addEventListener("change", arrange);
  arrange();
  return element;
}

/** @param {Values} values */
async function create(values) {
  const opponent = { [values.opponent]: values.level ? { level: Number(values.level) } : {} };
  /** @type {Api.Game} */
  const game = await change("games", {
    rules: rules(values),
    opponent,
    first_mover: values.first_mover,
    time_control: CLOCKS[/** @type {keyof typeof CLOCKS} */ (values.clock)],
    rated: "rated" in values,
    wait_ms: 0,
  });
  location.hash = `#/game/${game.id}`;
}

/** @param {Values} values */
function rules(values) {
  const { variant, opening, fouls, scoring } = values;
  if (values.game === "gomoku")
    return { gomoku: { variant, opening, fouls, size: Number(values.gomoku_size) } };
  if (values.game === "go") {
    const komi = values.komi ? Number(values.komi) : undefined;
    return { go: { scoring, komi, size: Number(values.go_size), handicap: Number(values.handicap) } };
  }
  const [width, height] = values.shape.split("×").map(Number);
  const limit = Number(values.minutes) * MINUTE;
  const timing = limit ? { time_limit_ms: limit, match_bonus_ms: 1000 } : {};
  return { lianliankan: { width, height, gravity: "gravity" in values, ...timing } };
}

/** @typedef {[string | number, string]} Option */

/**
 * @param {number[]} sizes
 * @returns {Option[]}
 */
function squares(sizes) {
  return sizes.map((size) => [size, `${size}×${size}`]);
}

/** @returns {Option[]} */
function shapes() {
  return ["6×4", "8×8", "14×8", "18×10"].map((shape) => [shape, shape]);
}

/**
 * @param {number} count
 * @returns {Option}
 */
function minutes(count) {
  return [count, words.minutes(count)];
}

/**
 * @param {number} first
 * @param {number} last
 * @returns {Option[]}
 */
function numbers(first, last) {
  return Array.from({ length: last - first + 1 }, (_, place) => [first + place, String(first + place)]);
}

/** @returns {Option[]} */
function levels() {
  return words.levels.map((name, place) => [place + 1, `${place + 1} · ${name}`]);
}
