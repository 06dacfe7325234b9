// Where a game stands, and what is wanted of the user.

import { language, word, words } from "../language.js";
import { isSolo, seatName, sideToCome, standing } from "./describe.js";
import { news } from "./news.js";
import { threatAdvice } from "./threats.js";

/** @import { Aftermath } from "./aftermath.js" */
/** @import { Count } from "./count.js" */
/** @import { Table } from "./table.js" */
/** @typedef {[headline: string, ...sentences: (string | false | null | undefined)[]]} Status */

/**
 * @param {Table} table
 * @param {Count} count
 * @param {Aftermath} aftermath
 * @returns {Status}
 */
export function status(table, count, aftermath) {
  const { game } = table;
  if (table.isGone) return game.state === "WAITING" ? [words.noLongerOpen] : [words.deletedGame];
  if (game.state === "FINISHED")
    return [standing(game, table.user), ...ending(table, count, aftermath), aftermath.news];
  if (!table.isConnected) return [words.reconnecting];
  if (game.state === "WAITING") return waiting(table);
  const [headline, ...wanted] = count.phase
    ? counting(table, count)
    : game.position.lianliankan
      ? racing(table)
      : playing(table);
  const offers = game.offers.map(({ seat, kind }) => {
    const offerer = game.seats[seat - 1];
    return table.mySeats.includes(offerer)
      ? word(words.myOffers, kind)
      : words.theirOffers[kind === "DRAW" ? "DRAW" : "UNDO"](seatName(offerer));
  });
  return [headline, ...(offers.length > 0 || count.phase ? offers : news(table)), ...wanted];
}

/**
 * @param {Table} table
 * @returns {Status}
 */
function waiting(table) {
  const { game, mySeats } = table;
  const other = game.seats.find((seat) => seat.user && !mySeats.includes(seat));
  const offered = game.seats.find((seat) => seat.actions.includes("JOIN"));
  const seat = mySeats[0] ?? offered;
  const side = seat && sideToCome(game.rules, seat.number, seat.color);
  if (game.start_time && !offered) return [words.notStarted];
  if (table.isReadOnly || !offered) return [words.waitingForPlayer];
  if (other && table.may("JOIN")) return [words.challengedBy(seatName(other)), side];
  if (other && mySeats.length === 0) return [words.seeksOpponent(seatName(other)), side];
  if (other) return [words.waitingFor(seatName(other)), words.challengeSent];
  return game.invite_code ? [words.waitingForFriend, words.sendInvite] : [words.searching, words.keepOpen];
}

/**
 * @param {Table} table
 * @returns {Status}
 */
function racing(table) {
  return [words.playing, table.may("PAIR") && news(table).length === 0 && words.matchTiles];
}

/**
 * @param {Table} table
 * @returns {Status}
 */
function playing(table) {
  const { game } = table;
  const { gomoku, go } = game.position;
  const awaited = game.seats[game.to_act[0] - 1];
  if (!awaited) return [words.playing];
  const color = word(words.colors, (gomoku ?? go)?.to_move ?? "");
  const step = gomoku?.opening_step;
  const declared = Boolean(step?.fifth_count) && awaited.actions.includes("CHOOSE_COLOR");
  const isDeclarable = ["SOOSYRV_8", "YAMAGUCHI"].includes(game.rules.gomoku?.opening ?? "");
  const fifths = step && declared && isDeclarable && words.declared(step.fifth_count);
  const name = gomoku?.opening_name;
  const opening = name && words.openingName(`${name.code} ${language === "en" ? name.romaji : name.chinese}`);
  if (!table.mySeats.includes(awaited)) {
    const task = Object.entries(words.theirSteps).find(([action]) =>
      awaited.actions.some((one) => one === action),
    );
    return [words.turnOf(seatName(awaited)), fifths, task?.[1] ?? (news(table).length === 0 && opening)];
  }

  const isPlacing = table.may("POINT");
  const headline = !isSolo(game) ? words.yourTurn : isPlacing ? words.turnOf(color) : words.opening;
  if (table.aimed) return [headline, words.tapAgain(table.aimed)];
  const fouls = (gomoku?.forbidden ?? []).map(({ point, foul }) => `${point} ${word(words.foulKinds, foul)}`);
  const takesTwoTaps = isPlacing && table.hasSmallPoints && matchMedia("(pointer: coarse)").matches;
  const advice =
    openingStep(table, color) ?? threatAdvice(table) ?? (fouls.length > 0 && words.foulsAt(fouls));
  const isEarly = ((gomoku ?? go)?.moves.length ?? 0) < 2;
  return [
    headline,
    fifths,
    advice || (!takesTwoTaps && opening),
    takesTwoTaps && (!advice || isEarly) && words.tapTwice,
  ];
}

/**
 * @param {Table} table
 * @param {string} color That of the next stone.
 */
function openingStep(table, color) {
  const step = table.game.position.gomoku?.opening_step;
  if (!step) return undefined;
  if (table.may("CHOOSE_COLOR")) {
    const choice = table.may("OFFER_FIFTHS")
      ? words.chooseOrOffer(step.fifth_count)
      : table.may("ADD_STONES")
        ? words.chooseOrAdd
        : words.chooseColor;
    return `${words.movesNext(color)}${words.sentenceGap}${choice}`;
  }
  if (table.may("DECLARE_OFFERS")) return words.declareFifths;
  if (table.may("OFFER_FIFTHS")) return words.offerFifths(step.fifth_count);
  if (table.may("KEEP_FIFTH")) return words.keepFifth;
  return words.placeStone(color, step.inside_square, step.outside_square);
}

/**
 * @param {Table} table
 * @param {Count} count
 * @returns {Status}
 */
function counting(table, count) {
  const { score, counterProposer, earlierScore } = count;
  if (!score) return [words.counting, words.findingDead];
  const totals = (/** @type {Api.Score} */ { black_score, white_score }) =>
    words.count(black_score, white_score);
  if (table.picks)
    return [
      totals(score),
      count.isLastDispute
        ? words.lastDispute
        : count.isKnown
          ? words.markedDead(count.outcome)
          : words.recounting,
    ];
  if (counterProposer)
    return [
      totals(score),
      words.counterProposal(seatName(counterProposer)),
      earlierScore && words.countWas(totals(earlierScore)),
    ];
  if (table.may("ACCEPT_DEAD")) return [totals(score), ...news(table).slice(-1), words.markDead];
  return [totals(score), table.mySeats.length > 0 ? words.awaitingAgreement : words.awaitingPlayers];
}

/**
 * @param {Table} table
 * @param {Count} count
 * @param {Aftermath} aftermath
 */
function ending({ game, mySeats }, count, { foul }) {
  const { result, seats } = game;
  if (!result) return [];
  const { score, phase } = count;
  const winner = seats[result.winner_seat - 1];
  const isRace = Boolean(game.rules.lianliankan) && seats.length > 1;
  if (result.reason === "CLEARED" && isRace)
    return [mySeats.includes(winner) ? words.youCleared : words.clearedFirst(seatName(winner))];
  if (result.reason === "TIMEOUT" && isRace && winner) return [words.raceTimedOut];
  if (foul) return [words.lostByFoul(foul.point, word(words.foulKinds, foul.foul))];
  return [
    result.margin ? words.byPoints(result.margin) : word(words.endings, result.reason),
    score && `${words.count(score.black_score, score.white_score)}${words.fullStop}`,
    score && (phase?.accepted_by.length ?? 0) < 2 && words.countImposed,
  ];
}
