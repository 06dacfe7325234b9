// Games as the rows of a list.

import { get } from "../api.js";
import { dotted } from "../dom.js";
import { gameTitle, isDue, playerNames, standing } from "../game/describe.js";
import { date } from "../language.js";
import { linkRow, pagedList } from "../lists.js";

/**
 * @param {Api.Game} game
 * @param {Api.User | null} user
 */
export function gameRow(game, user) {
  const facts = dotted(gameTitle(game), date(game.create_time));
  return linkRow(`game/${game.id}`, playerNames(game), facts, standing(game, user), isDue(game, user));
}

/**
 * @param {() => string} query The list's route, with a query.
 * @param {(game: Api.Game) => HTMLElement} row
 * @param {string} whenEmpty
 */
export function gameList(query, row, whenEmpty) {
  return pagedList(async (token) => {
    /** @type {Api.GamePage} */
    const page = await get(`${query()}&page_token=${token}`);
    return { rows: page.games.map(row), next: page.next_page_token };
  }, whenEmpty);
}
