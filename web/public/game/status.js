// What is happening in a game, and what is wanted of the user.

import { language, word, words } from "../language.js";
import { ending, seatName, standing } from "./describe.js";

/** @import { Table } from "./table.js" */

/**
 * @param {Table} table
 * @returns {[headline: string, detail: string]}
 */
export function status(table) {
  const { game } = table;
  if (table.isGone) return [words.deletedGame, ""];
  if (game.state === "FINISHED") return [standing(game, table.user), ending(game)];
  if (!table.isConnected) return [words.reconnecting, ""];
  if (game.state === "WAITING" && table.isReadOnly) return [words.waitingForPlayer, ""];
  if (game.state === "WAITING") return [table.may("JOIN") ? words.invited : words.waitingForFriend, ""];

  const { gomoku, go, lianliankan } = game.position;
  if (lianliankan) return [words.playing, table.may("PAIR") ? words.matchTiles : ""];
  if (go?.scoring_phase) {
    const { score } = go.scoring_phase;
    if (!score) return [words.counting, "…"];
    const waiting = table.isReadOnly ? words.awaitingPlayers : words.awaitingAgreement;
    const advice = table.may("ACCEPT_DEAD") || table.picks ? words.markDead : waiting;
    return [table.picks ? words.counting : words.count(score.black_score, score.white_score), advice];
  }

  const awaited = game.seats[game.to_act[0] - 1];
  const position = gomoku ?? go;
  const name = gomoku?.opening_name;
  const opening = name ? `${name.code} ${language === "en" ? name.romaji : name.chinese}` : "";
  const note = position?.moves.at(-1) === "pass" ? words.passed : opening;
  if (!table.mySeats.includes(awaited))
    return [awaited ? words.turnOf(seatName(awaited)) : words.playing, note];
  const color = word(words.colors, position?.to_move ?? "");
  return [table.mySeats.length > 1 ? words.turnOf(color) : words.yourTurn, openingStep(table, color) ?? note];
}

/**
 * @param {Table} table
 * @param {string} color That of the next stone.
 */
function openingStep(table, color) {
  const step = table.game.position.gomoku?.opening_step;
  if (!step) return undefined;
  if (table.may("CHOOSE_COLOR")) {
    if (table.may("OFFER_FIFTHS")) return words.chooseOrOffer(step.fifth_count);
    return table.may("ADD_STONES") ? words.chooseOrAdd : words.chooseColor;
  }
  if (table.may("DECLARE_OFFERS")) return words.declareFifths;
  if (table.may("OFFER_FIFTHS")) return words.offerFifths(step.fifth_count);
  if (table.may("KEEP_FIFTH")) return words.keepFifth;
  return words.placeStone(color, step.inside_square, step.outside_square);
}

/**
 * What to tell the user of an event that leaves no trace on the page.
 * @param {Table} table
 * @param {Api.Event} event
 */
export function remark(table, event) {
  if (table.isReadOnly || table.mySeats.some((seat) => seat.number === event.seat)) return null;
  if (event.resumed) return words.resumed;
  return event.offer_closed?.outcome === "DECLINED" ? words.offerDeclined : null;
}
