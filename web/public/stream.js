// Following a stream of server-sent events. `EventSource` cannot send a token, so this uses `fetch`.

import { call, isRefusal, sleep } from "./api.js";

/** Heartbeats come every 10 s, so a stream that is silent for this long is dead. */
const SILENCE_MS = 25_000;
const LONGEST_PAUSE_MS = 4000;

/**
 * @template T
 * @typedef {object} Follower
 * @property {() => string | null} path Where to resume, or null once there is nothing more to come.
 * @property {(message: T) => void} receive
 * @property {(isConnected: boolean) => void} connection
 * @property {() => void} [gone] What was followed no longer exists.
 * @property {() => boolean} [isNeededWhileHidden]
 */

/**
 * Reads a stream, and resumes it whenever it breaks, until `signal` aborts. A hidden tab lets go of
 * its stream, since a browser keeps only six connections to a host.
 * @template T
 * @param {Follower<T>} follower
 * @param {AbortSignal} signal
 */
export async function follow(follower, signal) {
  const isResting = () => document.hidden && !follower.isNeededWhileHidden?.();
  let pause = 250;
  for (let path = follower.path(); path && !signal.aborted; path = follower.path()) {
    while (isResting())
      await new Promise((wake) => document.addEventListener("visibilitychange", wake, { once: true }));
    if (signal.aborted) return;
    const attempt = new AbortController();
    const abandon = () => attempt.abort();
    signal.addEventListener("abort", abandon);
    addEventListener("offline", abandon, { signal: attempt.signal });
    document.addEventListener("visibilitychange", () => isResting() && abandon(), { signal: attempt.signal });
    let watchdog = setTimeout(abandon, SILENCE_MS);
    try {
      const response = await call(path, { signal: attempt.signal });
      follower.connection(true);
      pause = 250;
      for await (const block of blocks(response)) {
        clearTimeout(watchdog);
        watchdog = setTimeout(abandon, SILENCE_MS);
        const data = /^data: ?(.*)$/m.exec(block)?.[1];
        if (!data) continue;
        const message = JSON.parse(data);
        if (!/^event: ?error$/m.test(block)) follower.receive(message);
        else if (message.reason === "NOT_FOUND") return follower.gone?.();
        else if (message.reason === "RATE_LIMITED") pause = LONGEST_PAUSE_MS;
      }
    } catch (error) {
      if (isRefusal(error, "NOT_FOUND")) return follower.gone?.();
      if (!signal.aborted && !document.hidden) follower.connection(false);
    } finally {
      clearTimeout(watchdog);
      signal.removeEventListener("abort", abandon);
      abandon();
    }
    await sleep(pause);
    pause = Math.min(2 * pause, LONGEST_PAUSE_MS);
  }
}

/** @param {Response} response */
async function* blocks(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let read = await reader?.read(); read && !read.done; read = await reader?.read()) {
    const parts = (rest + read.value).split("\n\n");
    rest = parts.pop() ?? "";
    yield* parts;
  }
}
