// Where an invite link leads.

import { change, get, isRefusal } from "../api.js";
import { h, replace } from "../dom.js";
import { form } from "../forms.js";
import { mySeats } from "../game/describe.js";
import { words } from "../language.js";
import { registerForm } from "./sign-in.js";

/**
 * Joining starts the clocks, so it takes a click. Somebody who has a seat goes straight to it.
 * @param {string} code
 * @param {string} id The game's.
 * @param {Api.User} user
 */
export async function joinPage(code, id, user) {
  const page = h("section", { class: "welcome narrow" });
  /** @type {Api.Game | null} */
  const known = id ? await get(`games/${id}`).catch(() => null) : null;
  if (known && mySeats(known, user).length > 0) {
    location.replace(`#/game/${known.id}`);
    return page;
  }
  const join = async () => {
    try {
      /** @type {Api.GameUpdate} */
      const { game } = await change(`invites/${code}/join`);
      location.replace(`#/game/${game.id}`);
    } catch (error) {
      if (user.role !== "GUEST" || !isRefusal(error, "NOT_ALLOWED")) throw error;
      replace(page, h("p", {}, words.registerForRated), h("div", { class: "card" }, registerForm()));
    }
  };
  replace(page, h("h1", {}, words.invited), form(join, words.join));
  return page;
}
