// The engine's review of a finished game: its summary, its graph, and its word on the move that is shown.

import { get, isRefusal, once, sleep } from "../api.js";
import { dotted, h, svg } from "../dom.js";
import { button } from "../forms.js";
import { word, words } from "../language.js";
import { engineName } from "./describe.js";

/** @import { Replay } from "./replay.js" */

const [WIDTH, HEIGHT] = [300, 80];
const ERRORS = ["MISTAKE", "BLUNDER", "MISSED_WIN"];
const MOST_LISTED_ERRORS = 3;

/**
 * Reads the review, if there is one, until it is complete.
 * @param {Replay} replay
 * @param {AbortSignal} signal
 */
export async function followReview(replay, signal) {
  while (!signal.aborted) {
    try {
      replay.review = await get(`${replay.table.path}/review`);
      if (replay.review?.state !== "RUNNING") replay.reviewers = await reviewers(replay);
      replay.table.onChange();
      if (replay.review?.state !== "RUNNING") return;
    } catch (error) {
      if (isRefusal(error, "NOT_FOUND")) return;
    }
    await sleep(replay.table.pace.review);
  }
}

/**
 * The names of the engines that could review this game. Only Go has a choice.
 * @param {Replay} replay
 */
async function reviewers({ table }) {
  if (table.isReadOnly || !table.game.rules.go) return [];
  /** @type {{engines: Api.OfferedEngine[]}} */
  const { engines } = await get("engines");
  return engines.filter(({ uses }) => uses.includes("REVIEW")).map(({ name }) => name);
}

/**
 * @param {Replay} replay
 * @param {AbortSignal} signal
 */
export function reviewPanel(replay, signal) {
  const { review, table } = replay;
  const start = async (engine = "") => {
    await once("POST", `${table.path}/review`, { engine });
    await followReview(replay, signal);
  };
  const others = replay.reviewers
    .filter((name) => review?.state !== "RUNNING" && name !== review?.engine)
    .map((name) => button(`review-${name}`, words.reviewWith(engineName(name)), () => start(name)));
  if (!review || review.state === "FAILED") {
    if (table.isReadOnly) return null;
    const first = button("review", review ? words.reviewAgain : words.review, () => start());
    return h("div", { class: "review" }, first, ...others);
  }
  // Every chance is that of one side: the user's own, if there is just one.
  const side = table.mySeats.length === 1 && table.mySeats[0].color === "WHITE" ? "WHITE" : "BLACK";
  const accuracies = review.sides.map(
    ({ color, accuracy, judged_moves }) =>
      `${word(words.colors, color)} ${judged_moves ? percent(accuracy / 100) : "–"}`,
  );
  const isDone = review.state === "DONE";
  const progress = isDone
    ? words.accuracy(dotted(...accuracies))
    : words.reviewing(review.moves.length, review.total_moves);
  return h(
    "div",
    { class: "review" },
    isDone && summary(review, replay),
    graph(review, replay, side),
    verdict(review, replay, side),
    h("small", {}, dotted(progress, words.reviewedBy(engineName(review.engine)))),
    review.warning && h("small", { class: "failure" }, words.weakReview),
    ...others,
  );
}

/** @param {number} chance */
function percent(chance) {
  return `${Math.round(100 * chance)}%`;
}

/**
 * @param {string} side
 * @param {Api.ReviewedMove} move
 * @param {number} chance That of the move's own colour.
 */
function chanceOf(side, move, chance = move.win_probability) {
  return move.color === side ? chance : 1 - chance;
}

/** @param {Api.ReviewedMove} move */
function moveName({ ply, color, point }) {
  return `${ply}. ${word(words.colors, color)} ${pointName(point)}`;
}

/** @param {string} point */
function pointName(point) {
  return point === "pass" ? words.pass : point;
}

/**
 * The move that lost the game, and the worst of the other errors. Each leads to its position.
 * @param {Api.Review} review
 * @param {Replay} replay
 */
function summary({ moves, losing_ply }, replay) {
  const loss = (/** @type {Api.ReviewedMove} */ move) => move.best_win_probability - move.win_probability;
  const errors = moves
    .filter((move) => ERRORS.includes(move.judgment) && move.ply !== losing_ply)
    .sort((one, other) => loss(other) - loss(one))
    .slice(0, MOST_LISTED_ERRORS)
    .sort((one, other) => one.ply - other.ply);
  /** @type {(move: Api.ReviewedMove, label: string) => HTMLElement} */
  const leadTo = (move, label) =>
    button(`ply-${move.ply}`, label, () => replay.show(move.ply), {
      class: move.ply !== losing_ply && "lesser",
      "data-judgment": move.judgment,
    });
  const losing = moves[losing_ply - 1];
  return h(
    "div",
    { class: "summary" },
    losing ? leadTo(losing, words.losingMove(moveName(losing))) : h("p", {}, words.noLosingMove),
    errors.length > 0 &&
      h(
        "div",
        { class: "buttons" },
        h("small", {}, words.worstErrors),
        ...errors.map((move) => leadTo(move, moveName(move))),
      ),
  );
}

/**
 * One side's chance to win, which rises from the bottom in that side's colour.
 * @param {Api.Review} review
 * @param {Replay} replay
 * @param {string} side
 */
function graph(review, replay, side) {
  const x = (/** @type {number} */ ply) => (WIDTH * ply) / review.total_moves;
  const y = (/** @type {Api.ReviewedMove} */ move) => HEIGHT * (1 - chanceOf(side, move));
  const label = words.chanceOf(word(words.colors, side));
  const curve = review.moves.map((move) => `L${x(move.ply)} ${y(move)}`).join("");
  const notable = review.moves.filter((move) => move.judgment !== "GOOD" && move.judgment !== "UNJUDGED");
  /** @param {MouseEvent} event */
  const onclick = ({ clientX }) => {
    const { left, width } = element.getBoundingClientRect();
    return replay.show(Math.round(((clientX - left) / width) * review.total_moves));
  };
  const element = svg(
    "svg",
    {
      class: "graph",
      "data-side": side,
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": label,
      onclick,
    },
    svg("rect", { width: WIDTH, height: HEIGHT }),
    svg("path", { class: "chance", d: `M0 ${HEIGHT}V${HEIGHT / 2}${curve}V${HEIGHT}Z` }),
    svg("path", { class: "even", d: `M0 ${HEIGHT / 2}H${WIDTH}` }),
    svg("path", { class: "shown", d: `M${x(replay.ply)} 0V${HEIGHT}` }),
    ...notable.map((move) =>
      svg("circle", { "data-judgment": move.judgment, cx: x(move.ply), cy: y(move), r: 3 }),
    ),
  );
  return element;
}

/**
 * @param {Api.Review} review
 * @param {Replay} replay
 * @param {string} side
 */
function verdict(review, replay, side) {
  const move = review.moves[replay.ply - 1];
  const label = words.chanceOf(word(words.colors, side));
  if (!move) return h("div", { class: "verdict" }, h("p", {}, label), h("small", {}, words.arrowKeys));
  const better = percent(chanceOf(side, move, move.best_win_probability));
  const cost =
    move.judgment !== "GOOD" && !!move.points_lost && words.pointsLost(Number(move.points_lost.toFixed(1)));
  return h(
    "div",
    { class: "verdict" },
    h(
      "p",
      {},
      `${moveName(move)} `,
      h("b", { "data-judgment": move.judgment }, word(words.judgments, move.judgment)),
      cost && ` · ${cost}`,
    ),
    h("p", {}, words.labelled(label, percent(chanceOf(side, move)))),
    replay.betterPoint && h("p", {}, words.better(pointName(move.best_point), better)),
  );
}
