// Who is signed in. All tabs share one session, which survives a reload.

/** Services under different prefixes of one host share the storage, and must not share a token. */
const KEY = `tengen.session${location.pathname.slice(0, -1)}`;

/**
 * The user for whom a gateway vouches. The page then has no session of its own.
 * @type {Api.User | null}
 */
let vouched = null;

export function isVouchedFor() {
  return vouched !== null;
}

/** @param {Api.User} user */
export function vouchFor(user) {
  const earlier = vouched;
  vouched = user;
  if (earlier && earlier.display_name !== user.display_name) onUserChange();
}

export function currentUser() {
  return vouched ?? session()?.user;
}

/** @returns {Api.Session | null} */
export function session() {
  return vouched ? null : JSON.parse(localStorage.getItem(KEY) ?? "null");
}

/** @type {() => void} */
let onUserChange = () => {};

/** @param {Api.Session | null} value */
function identity(value) {
  return JSON.stringify(value && [value.user.id, value.user.role, value.user.display_name]);
}

/** @param {Api.Session | null} next */
export function setSession(next) {
  const earlier = session();
  localStorage.setItem(KEY, JSON.stringify(next));
  if (identity(earlier) !== identity(next)) onUserChange();
}

/** @param {() => void} listener Runs when any tab signs in or out, or changes the user. */
export function watchUser(listener) {
  onUserChange = listener;
  addEventListener("storage", ({ key, oldValue }) => {
    if (key === KEY && identity(JSON.parse(oldValue ?? "null")) !== identity(session())) listener();
  });
}
