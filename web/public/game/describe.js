// Games, seats and results in words.

import { word, words } from "../language.js";

/**
 * Both seats in a solo game of stones, and none for somebody who only watches.
 * @param {Api.Game} game
 * @param {Api.User | null} user
 */
export function mySeats(game, user) {
  return user ? game.seats.filter((seat) => seat.user?.id === user.id) : [];
}

/** @param {Pick<Api.Seat, "user" | "engine"> & Partial<Api.Seat>} seat Or a line of a tournament's table. */
export function seatName(seat) {
  if (seat.engine?.name === "tengen") return words.engine(seat.engine.level);
  if (seat.engine) return `${seat.engine.name} · ${words.engine(seat.engine.level)}`;
  if (seat.user) return seat.user.display_name || words.deletedUser;
  if (seat.record_name === undefined) return words.openSeat;
  return seat.record_name || word(words.colors, seat.color ?? "");
}

/** @param {Api.Game | Api.Tournament} game */
export function gameTitle({ rules, rated }) {
  const { gomoku, go, lianliankan: tiles } = rules ?? {};
  const parts = [
    gomoku && `${word(words.variants, gomoku.variant)} ${gomoku.size}×${gomoku.size}`,
    gomoku && gomoku.opening !== "FREE" && word(words.openings, gomoku.opening),
    go && `${words.games.go} ${go.size}×${go.size} · ${words.komi} ${go.komi}`,
    tiles && `${words.games.lianliankan} ${tiles.width}×${tiles.height}`,
    tiles?.gravity && words.gravity,
    rated && words.rated,
  ];
  return parts.filter(Boolean).join(" · ");
}

/**
 * Where a game stands, in a word or two.
 * @param {Api.Game} game
 * @param {Api.User | null} user
 */
export function standing(game, user) {
  const mine = mySeats(game, user).map((seat) => seat.number);
  if (game.state === "WAITING") return words.waiting;
  if (game.state === "ACTIVE") {
    return mine.some((seat) => game.to_act.includes(seat)) ? words.yourTurn : words.playing;
  }
  const { result } = game;
  if (!result) return words.finished;
  if (["ABORTED", "DECLINED", "EXPIRED"].includes(result.reason)) return words.calledOff;
  const winner = game.seats[result.winner_seat - 1];
  if (!winner && game.seats.length === 1) return user ? words.youLost : words.finished;
  if (!winner) return words.draw;
  if (mine.length === 1) return mine.includes(winner.number) ? words.youWon : words.youLost;
  return words.wins(
    winner.color === "COLOR_UNSPECIFIED" ? seatName(winner) : word(words.colors, winner.color),
  );
}

/** @param {Api.Game} game */
export function ending({ result }) {
  if (result?.margin) return words.byPoints(result.margin);
  return result ? word(words.endings, result.reason) : "";
}
