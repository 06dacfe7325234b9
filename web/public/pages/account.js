// One's own account: name, password, record and signing out.

import { change, get, once, refreshUser } from "../api.js";
import { card, h, replace } from "../dom.js";
import { button, form, input } from "../forms.js";
import { personName } from "../game/describe.js";
import { words } from "../language.js";
import { notify } from "../notices.js";
import { currentUser, isVouchedFor, setSession } from "../session.js";
import { personHeading } from "./player.js";
import { recordCard } from "./record.js";
import { loginForm, passwordInput, registerForm } from "./sign-in-forms.js";

export async function accountPage() {
  /** @type {Api.User} */
  const user = await get("users/me");
  const isGuest = user.role === "GUEST";
  /** @type {Api.SignInOptions | null} */
  const options = isGuest ? await get("auth/options") : null;
  const [heading, registering] = [h("div"), h("div")];
  /** @param {Api.User} named */
  const showName = (named) => {
    replace(heading, personHeading(named));
    replace(registering, registerForm(named));
  };
  showName(user);

  const signOut = async () => {
    if (isGuest && !(await confirmLeaving(words.guestSignOut))) return;
    try {
      await once("POST", "auth/logout");
    } finally {
      history.replaceState(null, "", "#/");
      setSession(null);
    }
  };
  return h(
    "div",
    { class: "narrow stack" },
    heading,
    options?.registration && card(words.keepYourGames, registering),
    await recordCard(user),
    card(words.displayName, nameForm(user, showName)),
    isGuest && h("details", { class: "card" }, h("summary", {}, words.haveAnAccount), loginForm(leaveGuest)),
    user.username && card(words.changePassword, passwordForm()),
    !isVouchedFor() && button("sign-out", words.signOut, signOut),
  );
}

/**
 * A guest who signs out is deleted, which resigns its games.
 * @param {string} question
 */
async function confirmLeaving(question) {
  /** @type {Api.GamePage} */
  const { games } = await get("games?state=ACTIVE&page_size=200");
  return confirm([games.length > 0 && words.willResign(games.length), question].filter(Boolean).join("\n"));
}

/** Signs the guest out on the way into an account, so that nobody waits for its moves. */
async function leaveGuest() {
  if (!(await confirmLeaving(words.guestSignIn))) return false;
  await once("POST", "auth/logout");
  history.replaceState(null, "", "#/");
  return true;
}

/**
 * @param {Api.User} user
 * @param {(user: Api.User) => void} onRename
 */
function nameForm(user, onRename) {
  return form(
    async (values) => {
      await once("PATCH", "users/me", values);
      // A gateway that sends a name with each call has the last word, so the name is read back.
      await refreshUser();
      onRename(currentUser() ?? user);
      notify(words.nameChanged);
    },
    words.save,
    input(words.displayName, { name: "display_name", value: personName(user), required: true }),
  );
}

function passwordForm() {
  return form(
    async (values, element) => {
      setSession(await change("auth/password", values));
      element.reset();
      notify(words.passwordChanged);
    },
    words.changePassword,
    passwordInput(words.currentPassword, "current_password", "current"),
    passwordInput(words.newPassword, "new_password", "new"),
  );
}
