// Who is signed in.

import { recall, remember, storageKey } from "./storage.js";

/**
 * The user for whom a gateway vouches. The page then has no session of its own.
 * @type {Api.User | undefined}
 */
let vouched;

/** @type {(earlier: Api.User | undefined) => void} */
let announce = () => {};

export function isVouchedFor() {
  return vouched !== undefined;
}

/** @param {Api.User} user */
export function vouchFor(user) {
  const earlier = vouched;
  vouched = user;
  if (earlier) announce(earlier);
}

export function currentUser() {
  return vouched ?? session()?.user;
}

/** @returns {Api.Session | null} */
export function session() {
  return vouched ? null : recall("session");
}

/** @param {Api.Session | null} next */
export function setSession(next) {
  const earlier = currentUser();
  remember("session", next);
  announce(earlier);
}

/** @param {Api.User} user The signed-in one, as the service now has it. */
export function updateUser(user) {
  if (vouched) return vouchFor(user);
  const current = session();
  if (current?.user.id !== user.id) return;
  const isChanged = current.user.display_name !== user.display_name || current.user.role !== user.role;
  if (isChanged) setSession({ ...current, user });
}

/**
 * @param {() => void} onChange Runs when any tab signs in or out, or the user's role changes.
 * @param {() => void} onRename Runs when only the name has changed.
 */
export function watchUser(onChange, onRename) {
  announce = (earlier) => {
    const user = currentUser();
    if (user?.id !== earlier?.id || user?.role !== earlier?.role) onChange();
    else if (user?.display_name !== earlier?.display_name) onRename();
  };
  addEventListener("storage", ({ key, oldValue }) => {
    if (key === storageKey("session") && !vouched) announce(JSON.parse(oldValue ?? "null")?.user);
  });
}
