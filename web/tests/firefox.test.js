// A game in Firefox. Playwright drives only its own build of it, so this uses Puppeteer.

import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { findBrowser, place, press, Site, sees, start } from "./harness.js";

const site = Site.forTests();

test("somebody in Firefox takes an invitation, wins, and replays the game", async (t) => {
  const firefox = await puppeteer.launch({
    browser: "firefox",
    executablePath: findBrowser("firefox-esr", "FIREFOX"),
  });
  t.after(() => firefox.close());
  const page = await firefox.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page.setDefaultTimeout(60_000);
  const shows = (text) => page.waitForSelector(`::-p-text(${text})`);
  await page.setViewport({ width: 1200, height: 800 });

  const host = await site.guest("Ada");
  await start(host, { opponent: "invite", color: "WHITE", clock: "rapid" });
  await page.goto(await host.getByLabel("Invite link").inputValue());
  await shows("Ada invites you");
  await page.locator("[name=display_name]").fill("Fox");
  await page.keyboard.press("Enter");
  await page.locator("button::-p-text(Join the game)").click();
  for (const [index, name] of ["h8", "i8", "j8", "k8", "l8"].entries()) {
    await page.locator(`.goban[data-next=BLACK] [aria-label="${name}"]`).click();
    if (index === 4) break;
    await place(host, `a${index + 1}`);
    await page.waitForSelector(`[aria-label="a${index + 1}, White"]`);
  }
  await shows("You won");
  await page.keyboard.press("ArrowLeft");
  await shows("8 / 9");
  await sees(host, "You lost");
  await press(host, "Rematch");
  await shows("Ada wants a rematch.");
  assert.deepEqual(faults, []);
});
