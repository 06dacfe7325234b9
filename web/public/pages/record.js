// A person's ratings, and their wins, losses and draws.

import { get } from "../api.js";
import { card, h } from "../dom.js";
import { poolName } from "../game/describe.js";
import { word, words } from "../language.js";
import { figureTable } from "../lists.js";

/** @param {Api.User["ratings"][number]} rating */
export function ratingText({ rating, provisional }) {
  return `${Math.round(rating)}${provisional ? "?" : ""}`;
}

/** @param {{ wins: number, losses: number, draws: number }} results */
export function tally({ wins, losses, draws }) {
  return `${wins}–${losses}–${draws}`;
}

/** @param {Api.User} user */
export async function recordCard({ id, ratings }) {
  /** @type {Api.UserRecord} */
  const record = await get(`users/${id}/record`);
  if (record.lines.length === 0) return card(words.record, h("p", { class: "quiet" }, words.noRecord));
  const rows = record.lines.map((line) => {
    const rating = line.kind === "RATED" && ratings.find(({ pool }) => pool === line.pool);
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, poolName(line.pool), h("small", {}, word(words.recordKinds, line.kind))),
      h("td", {}, rating && h("a", { href: `#/leaders/${line.pool}` }, ratingText(rating))),
      h("td", {}, tally(line)),
    );
  });
  return card(
    words.record,
    h("p", {}, words.totals(record.wins, record.losses, record.draws)),
    figureTable([words.game, words.columns.rating, words.columns.results], h("tbody", {}, ...rows)),
  );
}
