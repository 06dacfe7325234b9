// What the page keeps in the browser. All tabs share it, and it survives a reload.

/**
 * Services under different prefixes of one host share the storage, and must not share a token.
 * @param {string} name
 */
export function storageKey(name) {
  return `tengen.${name}${location.pathname.slice(0, -1)}`;
}

/** @param {string} name */
export function recall(name) {
  return JSON.parse(localStorage.getItem(storageKey(name)) ?? "null");
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  localStorage.setItem(storageKey(name), JSON.stringify(value));
}
