// One's own account: name, password, ratings and signing out.

import { change, get, isRefusal, once, Refusal } from "../api.js";
import { h } from "../dom.js";
import { button, form, input } from "../forms.js";
import { words } from "../language.js";
import { notify } from "../notices.js";
import { isVouchedFor, session, setSession, vouchFor } from "../session.js";
import { passwordInput, registerForm } from "./sign-in.js";

/** @param {Api.User} user */
export async function accountPage(user) {
  /** @type {Api.User} */
  const { ratings } = await get("users/me");
  const isGuest = user.role === "GUEST";
  return h(
    "div",
    { class: "narrow stack" },
    h("h1", {}, user.display_name),
    ratings.length > 0 && card(words.ratings, h("ul", { class: "rows" }, ...ratings.map(ratingRow))),
    card(words.displayName, nameForm(user)),
    isGuest && card(words.keepYourGames, registerForm()),
    user.username && card(words.changePassword, passwordForm()),
    !isVouchedFor() &&
      button("sign-out", words.signOut, () => (!isGuest || confirm(words.guestSignOut)) && signOut()),
  );
}

/**
 * @param {string} title
 * @param {HTMLElement} content
 */
function card(title, content) {
  return h("section", { class: "card" }, h("h2", {}, title), content);
}

/** @param {Api.User["ratings"][number]} rating */
function ratingRow({ pool, rating, provisional }) {
  return h("li", {}, h("span", {}, pool), h("b", {}, Math.round(rating), provisional && "?"));
}

/** @param {Api.User} user */
function nameForm(user) {
  const name = input(words.displayName, { name: "display_name", value: user.display_name, required: true });
  return form(
    async (values) => {
      /** @type {Api.User} */
      const renamed = await once("PATCH", "users/me", values);
      // A gateway that sends a name with each call has the last word.
      if (isVouchedFor()) return vouchFor(await get("users/me"));
      const current = session();
      setSession(current && { ...current, user: renamed });
    },
    words.save,
    name,
  );
}

function passwordForm() {
  return form(
    async (values, element) => {
      try {
        setSession(await change("auth/password", values));
      } catch (error) {
        throw isRefusal(error, "PERMISSION_DENIED")
          ? new Refusal({ reason: "WRONG_CURRENT_PASSWORD" })
          : error;
      }
      element.reset();
      notify(words.passwordChanged);
    },
    words.changePassword,
    passwordInput(words.currentPassword, "current_password", "current"),
    passwordInput(words.newPassword, "new_password", "new"),
  );
}

async function signOut() {
  try {
    await once("POST", "auth/logout");
  } finally {
    history.replaceState(null, "", "#/");
    setSession(null);
  }
}
