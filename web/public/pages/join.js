// Where an invite link leads. It says who invites to what before anybody has to sign in.

import { change, get, ifFound } from "../api.js";
import { card, h } from "../dom.js";
import { form } from "../forms.js";
import { gameTitle, mySeats, personName, sideToCome } from "../game/describe.js";
import { words } from "../language.js";
import { deadLink } from "./shared.js";
import { waysIn } from "./sign-in.js";
import { registerForm } from "./sign-in-forms.js";

/**
 * Somebody who has a seat goes straight to it.
 * @param {string} code
 * @param {Api.User | undefined} user
 */
export async function joinPage(code, user) {
  /** @type {Api.Invitation | null} */
  const invitation = code ? await ifFound(get(`invites/${code}`)) : null;
  if (!invitation) return deadLink(words.unknownInvite);
  const { game_id, inviter, color } = invitation;
  /** @type {Api.Game | null} */
  const game = user ? await ifFound(get(`games/${game_id}`)) : null;
  if (user && game && mySeats(game, user).length > 0) {
    location.replace(`#/game/${game_id}`);
    return h("div");
  }
  if (!invitation.open) return deadLink(words.closedInvite(personName(inviter)));

  return h(
    "section",
    { class: "welcome narrow" },
    h("h1", {}, words.invitedBy(personName(inviter))),
    h("p", {}, gameTitle(invitation), h("br"), sideToCome(invitation.rules, invitation.seat, color)),
    invitation.rated &&
      (!user || user.role === "GUEST") &&
      h("p", { class: "quiet" }, words.registerForRated),
    await nextStep(code, invitation, user),
  );
}

/**
 * Joining starts the clocks, so it takes a click of its own.
 * @param {string} code
 * @param {Api.Invitation} invitation
 * @param {Api.User | undefined} user
 */
async function nextStep(code, { rated, game_id }, user) {
  if (!user) return waysIn(!rated);
  if (rated && user.role === "GUEST") {
    /** @type {Api.SignInOptions} */
    const { registration } = await get("auth/options");
    const signIn = h("a", { href: "#/account" }, words.haveAnAccount);
    return registration ? card(words.register, registerForm(user), signIn) : signIn;
  }
  const join = async () => {
    await change(`invites/${code}/join`);
    location.replace(`#/game/${game_id}`);
  };
  return form(join, words.join);
}
