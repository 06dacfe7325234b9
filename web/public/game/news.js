// What has happened since the user last acted, where the board does not show it.

import { word, words } from "../language.js";
import { isSolo, seatName } from "./describe.js";

/** @import { Table } from "./table.js" */

const MOST_SENTENCES = 2;

/**
 * It is worked out from the events each time, so it goes when its cause does, and survives a reload.
 * @param {Table} table
 */
export function news(table) {
  const mine = table.mySeats.map((seat) => seat.number);
  /** @type {{ text: string, outlivesMove: boolean }[]} */
  let items = [];
  for (const event of table.events) {
    const isMine = mine.includes(event.seat);
    // In a race, the rival's board is no news.
    if (!isMine && (event.matched || event.shuffled || event.hinted)) continue;
    if (isMine || event.dead_proposed || event.resumed || event.undone) items = [];
    else if (event.moved) items = table.isReadOnly ? [] : items.filter((item) => item.outlivesMove);
    const text = isMine ? ofMine(table, event) : ofTheirs(table, event);
    // The engine chooses or resumes, and moves, at one stroke.
    if (text) items.push({ text, outlivesMove: Boolean(event.opening_chosen || event.resumed) });
  }
  return items.slice(-MOST_SENTENCES).map((item) => item.text);
}

/**
 * @param {Table} table
 * @param {Api.Event} event
 */
function ofMine(table, { shuffled, opening_chosen, moved, undone }) {
  if (shuffled?.automatic) return words.shuffledItself;
  if (moved?.point === "pass") return words.passed(word(words.colors, moved.color));
  if (isSolo(table.game)) return null;
  if (undone) return words.undone;
  const color = opening_chosen?.choice.choose_color;
  return color && words.youTook(word(words.colors, color));
}

/**
 * @param {Table} table
 * @param {Api.Event} event
 */
function ofTheirs(table, event) {
  const seat = table.game.seats[event.seat - 1];
  if (event.clocks_adjusted) return words.clocksAdjusted;
  if (!seat) return null;
  const name = seat.engine ? words.theEngine : seatName(seat);
  const choice = event.opening_chosen?.choice;
  if (choice?.choose_color) {
    const [taken, left] = choice.choose_color === "BLACK" ? ["BLACK", "WHITE"] : ["WHITE", "BLACK"];
    return words.took(name, word(words.colors, taken), table.mySeats.length ? word(words.colors, left) : "");
  }
  if (choice?.add_stones) return words.addedStones(name);
  if (choice?.keep_fifth) return words.keptFifth(name, choice.keep_fifth);
  if (event.moved?.point === "pass") return words.passed(name);
  if (event.joined) return words.joined(name);
  if (event.resumed) return words.resumed(name);
  if (event.dead_accepted) return words.acceptedCount(name);
  if (event.undone) return words.undone;
  return event.offer_closed?.outcome === "DECLINED" ? words.declinedOffer(name) : null;
}
