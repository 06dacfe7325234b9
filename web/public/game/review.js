// The engine's review of a finished game: its graph, and its word on the move that is shown.

import { get, isRefusal, once, sleep } from "../api.js";
import { h, svg } from "../dom.js";
import { button } from "../forms.js";
import { word, words } from "../language.js";

/** @import { Replay } from "./replay.js" */

const [WIDTH, HEIGHT] = [300, 80];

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
    .map((name) => button(`review-${name}`, words.reviewWith(name), () => start(name)));
  if (!review || review.state === "FAILED") {
    if (table.isReadOnly) return null;
    const first = button("review", review ? words.reviewAgain : words.review, () => start());
    return others.length ? h("div", { class: "review" }, first, ...others) : first;
  }
  const accuracies = review.sides.map(
    ({ color, accuracy, judged_moves }) =>
      `${word(words.colors, color)} ${judged_moves ? `${Math.round(accuracy)}%` : "–"}`,
  );
  const progress =
    review.state === "DONE"
      ? `${words.accuracy}: ${accuracies.join(" · ")}`
      : words.reviewing(review.moves.length, review.total_moves);
  return h(
    "div",
    { class: "review" },
    graph(review, replay),
    verdict(review, replay),
    h("small", {}, `${progress} · ${words.reviewedBy(review.engine)}`),
    review.warning && h("small", { class: "failure" }, words.weakReview),
    ...others,
  );
}

/**
 * Black's chance to win, which is the dark part.
 * @param {Api.Review} review
 * @param {Replay} replay
 */
function graph(review, replay) {
  const x = (/** @type {number} */ ply) => (WIDTH * ply) / review.total_moves;
  const y = (/** @type {Api.Review["moves"][number]} */ move) =>
    HEIGHT * (move.color === "BLACK" ? 1 - move.win_probability : move.win_probability);
  const curve = review.moves.map((move) => `L${x(move.ply)} ${y(move)}`).join("");
  const notable = review.moves.filter((move) => move.judgment !== "GOOD" && move.judgment !== "UNJUDGED");
  /** @param {MouseEvent} event */
  const onclick = ({ clientX }) => {
    const { left, width } = element.getBoundingClientRect();
    return replay.show(Math.round(((clientX - left) / width) * review.total_moves));
  };
  const element = svg(
    "svg",
    { class: "graph", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": words.graph, onclick },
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
 */
function verdict(review, replay) {
  const move = review.moves[replay.ply - 1];
  if (!move) return h("p", { class: "quiet" }, words.graph);
  const named = (/** @type {string} */ point) => (point === "pass" ? words.pass : point);
  const percent = (/** @type {number} */ chance) => `${Math.round(100 * chance)}%`;
  return h(
    "p",
    {},
    `${move.ply}. ${word(words.colors, move.color)} ${named(move.point)} `,
    h("b", { "data-judgment": move.judgment }, word(words.judgments, move.judgment)),
    ` ${percent(move.win_probability)}`,
    move.judgment !== "GOOD" && !!move.points_lost && ` · ${words.pointsLost(move.points_lost.toFixed(1))}`,
    replay.betterPoint && ` · ${words.better(named(move.best_point))} ${percent(move.best_win_probability)}`,
    move.ply === review.losing_ply && ` · ${words.losingMove}`,
  );
}
