// The page of somebody who has not signed in.

import { get } from "../api.js";
import { h, replace } from "../dom.js";
import { segments } from "../forms.js";
import { words } from "../language.js";
import { guestForm, loginForm, registerForm, unansweredRegistration } from "./sign-in-forms.js";

export async function signInPage() {
  return h(
    "section",
    { class: "welcome narrow" },
    h("h1", {}, words.welcome),
    h("p", { class: "quiet" }, words.tagline),
    await waysIn(),
  );
}

/** The forms that the operator allows, one at a time. */
export async function waysIn(suitsGuests = true) {
  /** @type {Api.SignInOptions} */
  const { guests, registration } = await get("auth/options");
  const unanswered = unansweredRegistration();
  const guest = guests && suitsGuests && { name: "guest", label: words.guest, form: guestForm };
  const login = { name: "login", label: words.signIn, form: () => loginForm() };
  const register = registration && { name: "register", label: words.register, form: () => registerForm() };
  const ways = (unanswered ? [login, guest, register] : [guest, login, register]).filter(
    (way) => way !== false,
  );

  const slot = h("div", {}, ways[0].form());
  const choice = segments(
    words.signIn,
    "way",
    Object.fromEntries(ways.map(({ name, label }) => [name, label])),
  );
  choice.addEventListener("change", ({ target }) => {
    const way = ways.find(({ name }) => target instanceof HTMLInputElement && name === target.value);
    replace(slot, way?.form());
  });
  const advice = unanswered && h("p", { role: "status" }, words.mayHaveRegistered(unanswered));
  return h("div", { class: "card" }, advice, ways.length > 1 && choice, slot);
}
