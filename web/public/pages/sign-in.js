// The three ways in: as a guest, with a password, or with a new account.

import { change, isRefusal, once, Refusal } from "../api.js";
import { h, replace } from "../dom.js";
import { form, input, segments } from "../forms.js";
import { words } from "../language.js";
import { setSession } from "../session.js";

/** @import { Values } from "../forms.js" */

/** @param {boolean} isInvited */
export function signInPage(isInvited) {
  /** @type {Record<string, () => HTMLElement>} */
  const forms = { guest: guestForm, login: loginForm, register: registerForm };
  const slot = h("div", {}, guestForm());
  const ways = segments(words.signIn, "way", {
    guest: words.guest,
    login: words.signIn,
    register: words.register,
  });
  ways.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement) replace(slot, forms[target.value]());
  });
  return h(
    "section",
    { class: "welcome narrow" },
    h("h1", {}, isInvited ? words.invited : words.welcome),
    h("p", { class: "quiet" }, words.tagline),
    h("div", { class: "card" }, ways, slot),
  );
}

/** @param {string} route */
function enter(route) {
  return async (/** @type {Values} */ values) => setSession(await once("POST", `auth/${route}`, values));
}

function guestForm() {
  return form(enter("guest"), words.playAsGuest, input(words.optionalName, { name: "display_name" }));
}

function loginForm() {
  /** @param {Values} values */
  const login = (values) =>
    enter("login")(values).catch((error) => {
      throw isRefusal(error, "UNAUTHENTICATED") ? new Refusal({ reason: "WRONG_PASSWORD" }) : error;
    });
  return form(login, words.signIn, usernameInput(), passwordInput(words.password, "password", "current"));
}

/** Sent by a guest, it keeps the guest's games. */
export function registerForm() {
  return form(
    async (values) => setSession(await change("auth/register", values)),
    words.register,
    usernameInput(),
    passwordInput(words.newPassword, "password", "new"),
    input(words.optionalName, { name: "display_name" }),
  );
}

export function usernameInput() {
  return input(words.username, {
    name: "username",
    autocomplete: "username",
    autocapitalize: "none",
    required: true,
    pattern: "[A-Za-z0-9_.\\-]{3,32}",
    title: words.usernameRule,
  });
}

/**
 * @param {string} label
 * @param {string} name
 * @param {"current" | "new"} age
 */
export function passwordInput(label, name, age) {
  const autocomplete = `${age}-password`;
  return input(label, {
    name,
    type: "password",
    autocomplete,
    required: true,
    minlength: age === "new" && 8,
  });
}
