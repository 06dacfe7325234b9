// Slips of the hand and of the network cost nothing.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { counts, PASSWORD, PHONE, point, press, Site, sees, stones, submit } from "./harness.js";

const site = Site.forTests();

/** Two clicks on one spot, the second after the first has been answered. Gives the changes that were asked for. */
async function doubleClick(page, name) {
  const button = page.getByRole("button", { name, exact: true });
  await button.click({ trial: true });
  const { x, y, width, height } = await button.boundingBox();
  const changes = [];
  page.on("request", (request) => request.method() === "POST" && changes.push(request.url()));
  await page.mouse.move(x + width / 2, y + height / 2);
  const click = async (clickCount) => {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
  };
  await Promise.all([page.waitForResponse((response) => response.request().method() === "POST"), click(1)]);
  await click(2);
  await sleep(200);
  assert.deepEqual(page.questions, []);
  return changes;
}

async function soloGame(request, moves, options = {}) {
  const ada = await site.person("Ada");
  const game = await site.game(ada, request);
  if (moves) await game.play(ada, ...moves.split(" "));
  const page = await site.signedIn(ada, game.route, options);
  await page.locator(".game").waitFor();
  return page;
}

async function assertOnScreen(page, selector, count) {
  await counts(page, selector, count);
  const screen = page.viewportSize();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), screen.width);
  for (const element of await page.locator(selector).all()) {
    const { x, y, width, height } = await element.boundingBox();
    assert(
      x >= 0 && x + width <= screen.width && y >= 0 && y + height <= screen.height,
      `${selector} is at ${x}, ${y}`,
    );
  }
}

test("a double click passes once, undoes once and chooses once", async () => {
  const go = await soloGame({ rules: { go: { size: 9 } } }, "C3 D4 E5");
  assert.equal((await doubleClick(go, "Undo")).length, 1);
  await stones(go, 2);
  assert.equal((await doubleClick(go, "Pass")).length, 1);
  const renju = await soloGame({ rules: { gomoku: { variant: "RENJU", opening: "SWAP2" } } }, "h8 h9 i9");
  assert.equal((await doubleClick(renju, "Take Black")).length, 1);
});

test("Pass keeps its place and the focus, and takes no second press while it is on its way", async () => {
  const page = await soloGame({ rules: { go: { size: 9 } } });
  const places = () =>
    page
      .locator(".tools button")
      .evaluateAll((all) => all.map((one) => [one.offsetLeft, one.offsetTop, one.offsetWidth]));
  const before = await places();
  const calls = [];
  await page.route("**/moves", (route) => calls.push(route));
  await page.locator("[name=PASS]").focus();
  await page.keyboard.press("Enter");
  await counts(page, ".busy [name=PASS][aria-busy=true]", 1);
  await page.keyboard.press("Enter");
  while (calls.length === 0) await sleep(20);
  await calls[0].continue();
  await sees(page, "Black passed.");
  await counts(page, "[name=PASS]:focus:not([aria-busy])", 1);
  assert.equal(calls.length, 1);

  await page.unrouteAll();
  await page.locator("[name=PASS]").click({ trial: true });
  await page.locator("[name=HINT]").focus();
  await page.keyboard.down("Enter");
  await counts(page, "[name=HINT][aria-disabled=false]:not([aria-busy])", 1);
  await page.locator("[name=PASS]").focus();
  // The key is still down, so this is a repeat.
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  assert.equal(await page.locator("[name=PASS]").getAttribute("aria-disabled"), "false");
  await press(page, "Pass");
  await page.getByRole("button", { name: /^Accept/ }).waitFor();
  await counts(page, "[name=PASS]:focus", 1);
  assert.deepEqual(await places(), before);
});

for (const locale of ["en-GB", "zh-CN"]) {
  test(`on a phone in ${locale}, the header, the clocks and every button are on the screen`, async () => {
    const [ada, bob] = [
      await site.person("A name that is much too long for any header"),
      await site.person(""),
    ];
    const time_control = { byoyomi: { main_ms: 1_200_000, period_ms: 30_000, periods: 3 } };
    const rules = { gomoku: { variant: "RENJU", opening: "SWAP2" } };
    const opening = await site.meeting(bob, ada, { rules, time_control });
    await opening.play(bob, "h8", "h9", "i9");
    const page = await site.signedIn(ada, opening.route, { ...PHONE, locale });
    await assertOnScreen(page, "nav > *, time, .decisions button, .tools button", 5 + 2 + 3 + 5);
    await page.setViewportSize({ width: 640, height: 360 });
    await assertOnScreen(page, ".goban, time, .decisions button, .tools button", 1 + 2 + 3 + 5);
    await page.setViewportSize(PHONE.viewport);

    const race = await site.meeting(ada, bob, {
      rules: { lianliankan: { width: 8, height: 8, time_limit_ms: 300_000 } },
    });
    await page.goto(`${site.url}#/${race.route}`);
    await assertOnScreen(page, ".tiles.playable, .game:has(.tiles) :is(time, .tools button)", 1 + 2 + 4);
  });
}

test("on a phone the page says that a stone takes two taps", async () => {
  const page = await soloGame({ rules: { gomoku: {} } }, "", PHONE);
  await sees(page, "Tap a point twice to play it.");
  await point(page, "h8").tap();
  await sees(page, "Tap h8 again to play it.");
  await point(page, "h8").tap();
  await stones(page, 1);
});

test("a notice goes when the person moves on", async () => {
  const page = await site.guest("Ada");
  await page.locator(".account").click();
  await submit(page, { display_name: "Ada L" }, "Save");
  await sees(page, "The name is changed.");
  await page.locator(".brand").click();
  assert.equal(await page.locator(".notice").count(), 0);
});

test("registering keeps a guest's chosen name, and a rename reaches another device", async () => {
  const page = await site.guest("Grace H");
  await page.locator(".account").click();
  await submit(page, { username: "grace", password: PASSWORD }, "Register");
  await sees(page, "@grace");
  assert.equal(await page.locator(".account").textContent(), "Grace H");

  const elsewhere = await site.call(null, "auth/login", { username: "grace", password: PASSWORD });
  await site.call(elsewhere, "users/me", { display_name: "Admiral" }, "PATCH");
  await page.locator(".brand").click();
  await page.locator(".account", { hasText: "Admiral" }).waitFor();
});

test("a guest is warned that leaving resigns its games, and can sign in to an account", async () => {
  await site.person("Linus", "linus");
  const [ada, bob] = [await site.person("Ada"), await site.person("Bob")];
  await site.meeting(ada, bob, { rules: { gomoku: {} } });
  const page = await site.signedIn(ada, "account");
  page.refuses = true;
  await Promise.all([page.waitForEvent("dialog"), press(page, "Sign out")]);
  assert.match(page.questions[0], /^This resigns 1 unfinished game\./);

  page.refuses = false;
  await page.getByText("I already have an account").click();
  await submit(page, { username: "linus", password: PASSWORD }, "Sign in");
  await page.locator(".account", { hasText: "Linus" }).waitFor();
  assert.match(page.questions[1], /^This resigns 1 unfinished game\./);
  await assert.rejects(ada.call("auth/refresh", { refresh_token: ada.refresh_token }), /auth\/refresh/);
});

test("after a registration whose answers were all lost, no second account is made", async () => {
  const page = await site.visitor();
  await page.getByRole("radio", { name: "Register" }).check();
  await page.route("**/auth/register", async (route) => {
    await route.fetch();
    await route.fulfill({ status: 504, json: { reason: "DEADLINE_EXCEEDED" } });
  });
  await submit(page, { username: "edsger", password: PASSWORD }, "Register");
  await sees(page, "That took too long.");
  await page.reload();
  await sees(page, "Your registration as edsger got no answer");
  await page.getByRole("radio", { name: "Register" }).check();
  await submit(page, { username: "edsger2", password: PASSWORD }, "Register");
  assert.equal(await page.locator(".account").textContent(), "edsger");
});

test("no form is offered for a way in that is off", async () => {
  const guest = await site.person("Ada");
  await site.restart({ TENGEN_GUESTS: "off", TENGEN_REGISTRATION: "off" });
  const page = await site.visitor();
  await page.locator("form").waitFor();
  assert.deepEqual(await page.locator("main :is(button, [type=radio])").allTextContents(), ["Sign in"]);
  const account = await site.signedIn(guest, "account");
  await sees(account, "I already have an account");
  await counts(account, "[autocomplete=new-password]", 0);
});
