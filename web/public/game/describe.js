// Games, seats and results in words.

import { dotted } from "../dom.js";
import { language, word, words } from "../language.js";

export const BUILT_IN = "tengen";

/** The name that the service gives a guest who chose none. */
const MADE_UP_NAME = /^Guest (\d{4})$/;

/**
 * Both seats in a solo game of stones, and none for somebody who only watches.
 * @param {Api.Game} game
 * @param {Api.User | null} user
 */
export function mySeats(game, user) {
  return user ? game.seats.filter((seat) => seat.user?.id === user.id) : [];
}

/** @param {{ display_name: string }} person */
export function hasMadeUpName({ display_name }) {
  return MADE_UP_NAME.test(display_name);
}

/** @param {{ display_name: string }} person */
export function personName({ display_name }) {
  return display_name.replace(MADE_UP_NAME, `${words.guest} $1`) || words.deletedUser;
}

/** @param {string} name */
export function engineName(name) {
  return name === BUILT_IN ? words.builtInEngine : name;
}

/** @param {Pick<Api.Seat, "user" | "engine"> & Partial<Api.Seat>} seat Or a line of a tournament's table. */
export function seatName({ engine, user, record_name, color = "COLOR_UNSPECIFIED" }) {
  if (engine) return dotted(engine.name !== BUILT_IN && engine.name, words.engine(engine.level));
  if (user) return personName(user);
  if (record_name === undefined) return words.openSeat;
  return record_name || word(words.colors, color);
}

/** @param {Api.Game} game */
export function playerNames(game) {
  return (isSolo(game) ? game.seats.slice(0, 1) : game.seats).map(seatName).join(" – ");
}

/** @param {Api.Game} game */
export function isSolo({ seats: [one, other] }) {
  return !other || (one.user !== undefined && one.user.id === other.user?.id);
}

/**
 * A length of time, in the largest unit that counts it exactly.
 * @param {number} ms
 */
export function span(ms) {
  const units = Object.entries({ day: 86_400_000, hour: 3_600_000, minute: 60_000 });
  const [unit, size] = units.find(([, size]) => ms >= size && ms % size === 0) ?? ["second", 1000];
  return new Intl.NumberFormat(language, { style: "unit", unit }).format(ms / size);
}

/** @param {Api.TimeControl | undefined} clock */
export function clockName({ fischer, byoyomi, per_move } = {}) {
  if (fischer) return `${span(fischer.initial_ms)} + ${span(fischer.increment_ms ?? 0)}`;
  if (byoyomi) return `${span(byoyomi.main_ms ?? 0)} + ${byoyomi.periods} × ${span(byoyomi.period_ms)}`;
  return per_move && words.perMove(span(per_move.limit_ms));
}

/** @param {Pick<Api.Game, "rules" | "rated" | "time_control">} game Or a tournament, or an invitation. */
export function gameTitle({ rules: { gomoku, go, lianliankan: tiles }, rated, time_control }) {
  return dotted(
    gomoku && `${word(words.variantTitles, gomoku.variant)} ${gomoku.size}×${gomoku.size}`,
    gomoku && gomoku.opening !== "FREE" && word(words.openings, gomoku.opening),
    go && `${words.games.go} ${go.size}×${go.size} · ${words.komi} ${go.komi}`,
    go?.handicap && `${words.handicap} ${go.handicap}`,
    tiles && `${words.games.lianliankan} ${tiles.width}×${tiles.height}`,
    tiles?.gravity && words.gravity,
    tiles?.time_limit_ms ? span(tiles.time_limit_ms) : clockName(time_control),
    rated && words.rated,
  );
}

/**
 * What a seat's holder will do at the start.
 * @param {Api.Game["rules"]} rules
 * @param {number} seat
 * @param {string} color
 */
export function sideToCome(rules, seat, color) {
  if (rules.lianliankan) return undefined;
  if (color !== "COLOR_UNSPECIFIED") return words.youWillPlay(word(words.colors, color));
  return seat === 1 ? words.youWillOpen : words.youWillChoose;
}

/** @param {string} pool Such as `gomoku-renju-15`. */
export function poolName(pool) {
  const [game, way = "", size = ""] = pool.split("-");
  const board = size.includes("x") ? size.replace("x", "×") : `${size}×${size}`;
  if (game === "gomoku") return `${word(words.variantTitles, way.toUpperCase())} ${board}`;
  const detail =
    game === "go" ? word(words.countings, way.toUpperCase()) : way === "gravity" && words.gravity;
  return dotted(`${word(words.games, game)} ${board}`, detail);
}

/**
 * Whether a game waits for the user, to move or to answer a challenge.
 * @param {Api.Game} game
 * @param {Api.User | null} user
 */
export function isDue(game, user) {
  return mySeats(game, user).some(
    (seat) => game.to_act.includes(seat.number) || seat.actions.includes("DECLINE"),
  );
}

/** @param {Api.Game} game */
export function isCalledOff({ result }) {
  return ["ABORTED", "DECLINED", "EXPIRED"].includes(result?.reason ?? "");
}

/**
 * Where a game stands, in a word or two.
 * @param {Api.Game} game
 * @param {Api.User | null} user
 */
export function standing(game, user) {
  const mine = mySeats(game, user).map((seat) => seat.number);
  if (game.state === "WAITING") return isDue(game, user) ? words.challengesYou : words.waiting;
  if (game.state === "ACTIVE") return isDue(game, user) ? words.yourTurn : words.playing;
  const { result } = game;
  if (!result) return words.finished;
  if (isCalledOff(game)) return words.calledOff;
  const winner = game.seats[result.winner_seat - 1];
  if (!winner && game.seats.length === 1) return user ? words.youLost : words.finished;
  if (!winner) return words.draw;
  if (mine.length === 1) return mine.includes(winner.number) ? words.youWon : words.youLost;
  return words.wins(
    winner.color === "COLOR_UNSPECIFIED" ? seatName(winner) : word(words.colors, winner.color),
  );
}
