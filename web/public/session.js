// Who is signed in. All tabs share one session, which survives a reload.

const KEY = "tengen.session";

/** @returns {Api.Session | null} */
export function session() {
  return JSON.parse(localStorage.getItem(KEY) ?? "null");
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
