// Calls to the public API, with token refresh and safe retries.

import { currentUser, isVouchedFor, session, setSession, updateUser, vouchFor } from "./session.js";

const RETRY_DELAYS_MS = [300, 1000, 2000, 4000];
const LONGEST_CALL_MS = 20_000;

/** An answer that is an error. A connection that fails counts as `UNAVAILABLE`. */
export class Refusal extends Error {
  /**
   * @param {Partial<Api.Problem>} problem
   * @param {number} retryAfterMs How long the service asks the caller to wait.
   */
  constructor(problem, retryAfterMs = 0) {
    super(problem.detail);
    /** @type {string} */
    this.reason = problem.reason ?? "UNAVAILABLE";
    /** @type {Record<string, string | undefined>} */
    this.metadata = problem.metadata ?? {};
    this.retryAfterMs = retryAfterMs;
  }
}

/**
 * @param {unknown} error
 * @param {string[]} reasons
 */
export function isRefusal(error, ...reasons) {
  return error instanceof Refusal && reasons.includes(error.reason);
}

/**
 * Gives null in place of the refusal `NOT_FOUND`.
 * @template T
 * @param {Promise<T>} read
 */
export function ifFound(read) {
  return read.catch((error) => (isRefusal(error, "NOT_FOUND") ? null : Promise.reject(error)));
}

/** @param {number} ms */
export function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/**
 * @param {string} path
 * @param {RequestInit} request
 * @param {string} [token]
 */
async function send(path, request, token) {
  const headers = new Headers(request.headers);
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const signal = request.signal ?? AbortSignal.timeout(LONGEST_CALL_MS);
  const response = await fetch(`v1/${path}`, { ...request, headers, signal }).catch(() => null);
  if (response?.ok) return response;
  const retryAfterMs = 1000 * (Number(response?.headers.get("Retry-After")) || 0);
  // A gateway's own refusal has no problem in it.
  const bare = response?.status === 401 ? { reason: "UNAUTHENTICATED" } : {};
  throw new Refusal({ ...bare, ...(await response?.json().catch(() => null)) }, retryAfterMs);
}

let hasAskedGateway = false;

/** Finds out, once, whether a gateway signs people in. A call with no token then succeeds. */
export async function askGateway() {
  if (hasAskedGateway) return;
  try {
    vouchFor(await (await send("users/me", {})).json());
  } catch (error) {
    if (!isRefusal(error, "UNAUTHENTICATED") && !session()) throw error;
  }
  hasAskedGateway = true;
}

/** Reads the user again, who may have been renamed or have registered on another device. */
export async function refreshUser() {
  if (currentUser()) updateUser(await (await call("users/me")).json());
}

let callsUnderWay = 0;

/**
 * Has the style sheet show that a call is on its way, until it is answered.
 * @template T
 * @param {Promise<T>} answer
 */
export function showingProgress(answer) {
  const count = (/** @type {number} */ change) => {
    callsUnderWay += change;
    document.body.classList.toggle("busy", callsUnderWay > 0);
  };
  count(1);
  return answer.finally(() => count(-1));
}

/** @param {string} path */
function isShared(path) {
  return path.startsWith("shared/");
}

/** The shared routes have one rate limit, so a `Retry-After` from one holds back calls to all. */
let sharedPausedUntil = 0;

/**
 * A call by a shared link, which never carries the session.
 * @param {string} path
 * @param {RequestInit} request
 */
async function sendShared(path, request) {
  while (Date.now() < sharedPausedUntil) await sleep(sharedPausedUntil - Date.now());
  try {
    return await send(path, request);
  } catch (error) {
    if (error instanceof Refusal)
      sharedPausedUntil = Math.max(sharedPausedUntil, Date.now() + error.retryAfterMs);
    throw error;
  }
}

/** @type {Promise<void> | null} */
let renewal = null;

/** @param {Api.Session} stale */
async function renew(stale) {
  // Another call, or another tab, may have done so already.
  if (session()?.access_token !== stale.access_token) return;
  try {
    const body = JSON.stringify({ refresh_token: stale.refresh_token });
    setSession(await (await send("auth/refresh", { method: "POST", body })).json());
  } catch (error) {
    if (isRefusal(error, "UNAUTHENTICATED", "PERMISSION_DENIED")) setSession(null);
    throw error;
  }
}

/**
 * One call as whoever is signed in, or as nobody if it is by a shared link.
 * @param {string} path
 * @param {RequestInit} request
 */
export async function call(path, request = {}) {
  if (isShared(path)) return sendShared(path, request);
  const current = session();
  try {
    return await send(path, request, current?.access_token);
  } catch (error) {
    // Its sign-in has ended, and the gateway asks for another when the page loads.
    if (isVouchedFor() && isRefusal(error, "UNAUTHENTICATED")) location.reload();
    if (!current || !isRefusal(error, "UNAUTHENTICATED")) throw error;
    renewal ??= renew(current).finally(() => {
      renewal = null;
    });
    await renewal;
    return send(path, request, session()?.access_token);
  }
}

/**
 * Repeats a call that is safe to repeat, for some seconds, while the service cannot be reached.
 * A call by a shared link is also repeated after a 429, which others at the address may have caused.
 * @param {string} path
 * @param {RequestInit} request
 */
async function insist(path, request) {
  const temporary = isShared(path) ? ["UNAVAILABLE", "RATE_LIMITED"] : ["UNAVAILABLE"];
  for (const delay of RETRY_DELAYS_MS) {
    try {
      return await (await call(path, request)).json();
    } catch (error) {
      if (error instanceof Refusal && !temporary.includes(error.reason)) throw error;
      await sleep(delay);
    }
  }
  return (await call(path, request)).json();
}

/**
 * @template T
 * @param {string} path
 * @returns {Promise<T>}
 */
export function get(path) {
  return showingProgress(insist(path, {}));
}

/**
 * Reads every page of a list that the service keeps short, such as a game's moves.
 * @template T
 * @param {string} path
 * @param {string} field The one that holds a page's items.
 */
export async function getAll(path, field) {
  /** @type {T[]} */
  const items = [];
  let token = "";
  do {
    /** @type {Record<string, T[]> & { next_page_token: string }} */
    const page = await get(`${path}?page_size=200&page_token=${encodeURIComponent(token)}`);
    items.push(...page[field]);
    token = page.next_page_token;
  } while (token);
  return items;
}

/**
 * A call with an idempotency key, which makes every retry harmless.
 * @template T
 * @param {string} path
 * @param {object | null} body A message, or a file.
 * @param {"POST" | "DELETE"} method
 * @returns {Promise<T>}
 */
export function change(path, body = {}, method = "POST") {
  // `crypto.randomUUID` is missing over plain HTTP on a LAN.
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const content = body instanceof Blob ? body : body && JSON.stringify(body);
  return showingProgress(insist(path, { method, headers: { "Idempotency-Key": key }, body: content }));
}

/**
 * A call that takes no key, and so is made once.
 * @template T
 * @param {"POST" | "PATCH" | "DELETE"} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<T>}
 */
export async function once(method, path, body) {
  return (await showingProgress(call(path, { method, body: body && JSON.stringify(body) }))).json();
}
