// Another person's page, and challenging them from it.

import { get, getAll, once } from "../api.js";
import { card, dotted, h } from "../dom.js";
import { button } from "../forms.js";
import { personName } from "../game/describe.js";
import { words } from "../language.js";
import { newGameForm } from "./new-game.js";
import { recordCard } from "./record.js";

/**
 * @param {string} id
 * @param {Api.User} user Who is looking.
 */
export async function playerPage(id, user) {
  /** @type {[Api.User, Api.User[]]} */
  const [player, blocked] = await Promise.all([get(`users/${id}`), getAll("users/me/blocks", "users")]);
  let isBlocked = blocked.some((other) => other.id === player.id);
  const label = () => (isBlocked ? words.unblock : words.block);
  const blocking = button("block", label(), async () => {
    if (!isBlocked && !confirm(words.confirmBlock(personName(player)))) return;
    await (isBlocked ? once("DELETE", `users/me/blocks/${id}`) : once("POST", `users/me/blocks/${id}`, {}));
    isBlocked = !isBlocked;
    blocking.textContent = label();
  });
  const challenge = h("a", { class: "button primary", href: `#/challenge/${id}` }, words.challenge);
  return h(
    "div",
    { class: "narrow stack" },
    personHeading(player),
    player.id !== user.id && h("div", { class: "buttons" }, challenge, blocking),
    await recordCard(player),
  );
}

/** @param {Api.User} person */
export function personHeading(person) {
  const facts = dotted(person.username && `@${person.username}`, person.role === "GUEST" && words.guest);
  return h("div", {}, h("h1", {}, personName(person)), h("small", {}, facts));
}

/**
 * @param {string} id
 * @param {Api.User} user Who challenges.
 */
export async function challengePage(id, user) {
  /** @type {Api.User} */
  const rival = await get(`users/${id}`);
  return h(
    "div",
    { class: "narrow" },
    card(words.challengeTo(personName(rival)), await newGameForm(user, rival)),
  );
}
