// The three ways in: as a guest, with a password, or with a new account.

import { change, isRefusal, once, Refusal, refreshUser } from "../api.js";
import { form, input } from "../forms.js";
import { hasMadeUpName } from "../game/describe.js";
import { words } from "../language.js";
import { currentUser, setSession } from "../session.js";
import { recall, remember } from "../storage.js";

/** @import { Values } from "../forms.js" */

/**
 * The username of a registration that was never answered, and so may have made an account.
 * @returns {string | null}
 */
export function unansweredRegistration() {
  return recall("registering");
}

/** @param {Api.Session} session */
function enter(session) {
  if (session.user.role !== "GUEST") remember("registering", null);
  setSession(session);
}

export function guestForm() {
  return form(
    async (values) => enter(await once("POST", "auth/guest", values)),
    words.playAsGuest,
    nameInput(),
  );
}

/**
 * Gives null if the username or the password is wrong.
 * @param {Values} credentials
 * @returns {Promise<Api.Session | null>}
 */
function login(credentials) {
  return once("POST", "auth/login", credentials).catch((error) =>
    isRefusal(error, "UNAUTHENTICATED") ? null : Promise.reject(error),
  );
}

/** @param {() => Promise<boolean>} mayEnter Asked once the password is known to be right. */
export function loginForm(mayEnter = async () => true) {
  return form(
    async (values) => {
      const session = await login(values);
      if (!session) throw new Refusal({ reason: "WRONG_LOGIN" });
      if (await mayEnter()) enter(session);
    },
    words.signIn,
    usernameInput(unansweredRegistration() ?? ""),
    passwordInput(words.password, "password", "current"),
  );
}

/** @param {Api.User} [guest] Who keeps their games, and the name that they chose. */
export function registerForm(guest) {
  return form(
    register,
    words.register,
    usernameInput(),
    passwordInput(words.newPassword, "password", "new"),
    nameInput(guest && !hasMadeUpName(guest) ? guest.display_name : ""),
  );
}

/** @param {Values} values */
async function register(values) {
  const earlier = unansweredRegistration();
  if (earlier) {
    const session = await login({ username: earlier, password: values.password });
    if (session) return enter(session);
    // A guest whom that call did turn into an account must not make a second.
    await refreshUser();
    if (currentUser()?.username) return;
  }
  remember("registering", values.username);
  try {
    enter(await change("auth/register", values));
  } catch (error) {
    if (!isRefusal(error, "UNAVAILABLE", "INTERNAL", "DEADLINE_EXCEEDED")) remember("registering", earlier);
    throw error;
  }
}

export function nameInput(value = "") {
  return input(words.optionalName, { name: "display_name", value });
}

export function usernameInput(value = "") {
  return input(words.username, {
    name: "username",
    value,
    autocomplete: "username",
    autocapitalize: "none",
    required: true,
    pattern: "[A-Za-z0-9_.\\-]{3,32}",
    title: words.errors.fields.username,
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
