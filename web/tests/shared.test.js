// Watching a game by its shared link.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import {
  counts,
  importGame,
  MARKUP,
  matchHinted,
  place,
  point,
  press,
  Site,
  sees,
  start,
  stones,
} from "./harness.js";

const site = Site.forTests();

const DEAD_LINK = "This link does not work";

async function share(player) {
  await press(player, "Share this game");
  return player.getByLabel("Link for watching").inputValue();
}

/** Opens a link in `page`, or in a new browser, and notes the calls to the API that follow. */
async function watch(link, page = undefined) {
  const watcher = page ?? (await site.visitor({}, "about:blank"));
  const calls = [];
  watcher.on("request", (request) => request.url().includes("/v1/") && calls.push(request));
  await watcher.goto(link);
  return [watcher, calls];
}

async function assertAnonymous(calls) {
  assert(calls.length > 0);
  for (const call of calls) {
    assert(`${call.method()} ${call.url()}`.startsWith(`GET ${site.url}v1/shared/`), call.url());
    assert.equal(await call.headerValue("authorization"), null);
  }
}

/** The replay and the downloads are no actions. */
function offersNoAction(page) {
  return counts(page, "aside :is(button, a, input):not(.replay *, .exports *)", 0);
}

async function importedGame() {
  const page = await site.guest();
  await importGame(page, "h8 a1 i8 a2 j8 a3 k8 b9 l8");
  return page;
}

test("a visitor watches to the end, replays and downloads, as nobody", async () => {
  const [ada, bob] = await site.pair({ clock: "rapid" }, [MARKUP, "Bob"]);
  const [page, calls] = await watch(await share(bob));
  await sees(page, `${MARKUP} to play`);
  await place(ada, "h8");
  await place(bob, "h9");
  await stones(page, 2);
  await counts(page, "time.running", 1);
  await press(ada, "Resign");
  await sees(page, "White won");
  await offersNoAction(page);
  await press(page, "One move back");
  await stones(page, 1);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "SGF")]);
  assert.match(await readFile(await download.path(), "utf8"), /B\[hh\]/);

  await assertAnonymous(calls);
  assert.equal(calls.filter((call) => call.url().includes("/watch")).length, 1);
  assert.equal(await page.locator("img[src=x]").count(), 0);
  assert.equal(await page.evaluate(() => localStorage.length), 0);
});

test("a player who opens the link is offered nothing, and sends no token", async () => {
  const [ada, bob] = await site.pair({ game: "go" });
  const [page, calls] = await watch(await share(ada), await ada.context().newPage());
  await sees(page, "Ada to play");
  await point(page, "E5").click();
  await offersNoAction(page);
  await place(ada, "C3");
  await press(bob, "Pass");
  await press(ada, "Pass");
  await sees(page, "Waiting for the players to agree.");
  await stones(page, 1);
  await offersNoAction(page);
  await assertAnonymous(calls);
});

test("a game of tiles is watched, and replayed once it is over", async () => {
  const player = await site.guest();
  await start(player, { game: "lianliankan", opponent: "solo", shape: "6×4" });
  const [page, calls] = await watch(await share(player));
  await counts(page, ".tile", 24);
  await matchHinted(player);
  await counts(page, ".tile", 22);
  await press(player, "Resign");
  await sees(page, "Finished");
  await press(page, "To the start");
  await counts(page, ".tile", 24);
  await assertAnonymous(calls);
});

test("the link is copied, and revoking it ends the watching", async () => {
  const player = await site.guest("Ada", { permissions: ["clipboard-read", "clipboard-write"] });
  await start(player, { opponent: "solo" });
  const link = await share(player);
  await press(player, "Copy link");
  await sees(player, "The link is copied");
  assert.equal(await player.evaluate(() => navigator.clipboard.readText()), link);

  const [page, calls] = await watch(link);
  await page.locator(".goban").waitFor();
  await place(player, "h8");
  await stones(page, 1);
  const before = calls.length;
  await press(player, "Revoke link");
  await sees(page, DEAD_LINK);
  await counts(page, ".game", 0);
  assert.equal(calls.length, before, "the stream's last event is enough");
  await page.reload();
  await sees(page, DEAD_LINK);
  assert.notEqual(await share(player), link);
});

test("a wrong link says so, in both languages", async () => {
  for (const token of ["", "wrong", "a%20b?c", "A".repeat(43)])
    await sees(await site.visitor({}, `${site.url}#/shared/${token}`), DEAD_LINK);
  await sees(await site.visitor({ locale: "zh-CN" }, `${site.url}#/shared/x`), "此链接无效");
});

test("a finished game shows its review, reads a position once, and notices a revoked link", async () => {
  const player = await importedGame();
  await press(player, "Review the game");
  await player.locator(".graph").waitFor();
  const [page, calls] = await watch(await share(player));
  await sees(page, "Accuracy");
  for (let round = 0; round < 2; round++) {
    await press(page, "One move back");
    await sees(page, "8. White b9");
    await press(page, "To the end");
    await stones(page, 9);
  }
  assert.equal(calls.filter((call) => call.url().includes("/positions/")).length, 1);
  await press(player, "Revoke link");
  await sees(player, "The link is revoked");
  await press(page, "To the start");
  await sees(page, DEAD_LINK);
});

test("after a 429 no call is made until its Retry-After has passed", async () => {
  const [page] = await watch(await share(await importedGame()));
  await stones(page, 9);
  const times = [];
  await page.route("**/positions/*", (route) => {
    times.push(Date.now());
    if (times.length > 1) return route.continue();
    return route.fulfill({ status: 429, headers: { "Retry-After": "3" }, json: { reason: "RATE_LIMITED" } });
  });
  for (let step = 0; step < 4; step++) await press(page, "One move back");
  await stones(page, 5);
  assert(times[1] - times[0] >= 3000);
  assert(times.length <= 3, "the positions that were passed over are not read");
});

test("a link works where guests are off", async () => {
  const link = await share(await importedGame());
  await site.restart({ TENGEN_GUESTS: "off" });
  try {
    const [page, calls] = await watch(link);
    await stones(page, 9);
    await assertAnonymous(calls);
  } finally {
    await site.restart();
  }
});

test("a tournament's link shows its table and leads to its live games, as nobody", async () => {
  const host = await site.person(MARKUP);
  const { id } = await host.call("tournaments", {
    name: `Club ${MARKUP}`,
    format: "SWISS",
    rules: { gomoku: {} },
    time_control: { per_move: { limit_ms: 600000 } },
    players: [{ user_id: host.user.id }, { engine: { level: 1 } }],
  });
  const [page, calls] = await watch((await host.call(`tournaments/${id}/share`, {})).page_url);
  await sees(page, `Club ${MARKUP}`);
  await sees(page, "No round has been paired yet.");

  await host.call(`tournaments/${id}/start`, {});
  await sees(page, "Round 1 of 1");
  await page.locator(".rows a").click();
  await page.locator(".goban").waitFor();
  const { games } = await host.call(`tournaments/${id}/games`);
  await host.call(`games/${games[0].id}/resign`, {});
  await sees(page, " won");
  await page.goBack();
  await sees(page, "Finished");
  const rows = await page.locator("tbody tr").allTextContents();
  assert.deepEqual(rows, ["1Engine, level 1100", `2${MARKUP}010`]);
  await assertAnonymous(calls);

  await host.call(`tournaments/${id}/share`, undefined, "DELETE");
  await page.reload();
  await sees(page, DEAD_LINK);
});
