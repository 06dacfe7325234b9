// The real binary on a private database, and Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, afterEach, before } from "node:test";
import { chromium } from "playwright-core";
import { traefik, untilReady } from "./gateways.js";

const TENGEN = process.env.TENGEN ?? join(import.meta.dirname, "../../target/debug/tengen");

export const PASSWORD = "a long password";

function findChromium() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const found = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert(found, "put chromium on PATH, or set CHROMIUM");
  return found;
}

export class Site {
  #faults = [];
  address = "127.0.0.1:0";
  gateways = [];

  /** One service and one browser for the tests of a file. `gateway` starts one, and gives the page's URL. */
  static forTests(gateway = process.env.UNDER_PREFIX ? traefik : null) {
    const site = new Site();
    before(() => site.open(gateway));
    afterEach(() => site.closePages());
    after(() => site.close());
    return site;
  }

  async open(gateway) {
    this.folder = mkdtempSync("/tmp/tengen-web-");
    chmodSync(this.folder, 0o755);
    this.env = {
      PATH: process.env.PATH,
      TENGEN_DATA_DIR: this.folder,
      TENGEN_RATE_LIMITS: "off",
      TENGEN_LOG: "error",
    };
    await this.start();
    this.url = (await gateway?.(this)) ?? `http://${this.address}/`;
    this.browser = await chromium.launch({ executablePath: findChromium() });
  }

  async start(settings = {}) {
    const env = { ...this.env, ...settings, TENGEN_LISTEN: this.address };
    this.service = spawn(TENGEN, { env, stdio: ["ignore", "pipe", "inherit"] });
    const lines = createInterface(this.service.stdout);
    const [banner] = await Promise.race([once(lines, "line"), once(this.service, "exit")]);
    this.address = /http:\/\/([\d.:]+)/.exec(banner)[1];
    if (this.url) await untilReady(`${this.url}readyz`);
  }

  async stop() {
    this.service.kill();
    await once(this.service, "exit");
  }

  async closePages() {
    await Promise.all(this.browser.contexts().map((context) => context.close()));
    assert.deepEqual(this.#faults.splice(0), []);
  }

  async close() {
    await this.browser?.close();
    await Promise.all(this.gateways.map((child) => child.kill() && once(child, "exit")));
    await this.stop();
    rmSync(this.folder, { recursive: true });
  }

  createAdmin(name) {
    execFileSync(TENGEN, ["admin", "create", name], { env: this.env, input: `${PASSWORD}\n` });
  }

  /** A browser of its own. Script errors, breaches of the policy and calls to other hosts fail the test. */
  async visitor(options = {}, url = this.url) {
    const page = await (await this.browser.newContext({ locale: "en-GB", ...options })).newPage();
    page.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 60_000));
    page.on("pageerror", (error) => this.#faults.push(error.stack));
    page.on(
      "console",
      (message) => /Content Security|Trusted/.test(message.text()) && this.#faults.push(message.text()),
    );
    const hosts = [this.address, new URL(this.url).host];
    page.on(
      "request",
      (request) => hosts.some((host) => request.url().includes(host)) || this.#faults.push(request.url()),
    );
    page.on("dialog", (dialog) => dialog.accept());
    await page.goto(url);
    return page;
  }

  async guest(name = "", options = {}, url = undefined) {
    const page = await this.visitor(options, url);
    await page.locator("[name=display_name]").fill(name);
    await page.keyboard.press("Enter");
    await page.locator(".account").waitFor();
    return page;
  }

  /** Two people in one game. The first has created it, and moves first. */
  async pair(choices, names = ["Ada", "Bob"]) {
    const host = await this.guest(names[0]);
    await start(host, { ...choices, opponent: "invite" });
    const friend = await this.guest(names[1], {}, await host.getByLabel("Invite link").inputValue());
    await press(friend, "Join the game");
    await friend.locator(".game").waitFor();
    return [host, friend];
  }
}

/** Fills in the form for a new game, by the names of its fields, and starts it. */
export async function start(page, { game = "gomoku", opponent = "engine", ...options } = {}) {
  await page.locator(`[name=game][value=${game}]`).check();
  await page.locator(`[name=opponent][value=${opponent}]`).check();
  for (const [name, value] of Object.entries(options))
    await page.locator(`[name=${name}]`).selectOption(value);
  await page.locator("form .primary").click();
  await page.locator(".game").waitFor();
}

export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

export function sees(page, text) {
  return page.getByText(text).first().waitFor();
}

export function point(page, name) {
  return page.locator(`.goban [aria-label="${name}"], .goban [aria-label^="${name},"]`);
}

/** Places stones one after another, each when it is this page's turn. */
export async function place(page, points) {
  for (const name of points.split(" ")) {
    await page.locator('.goban:not([data-next=""])').waitFor();
    await point(page, name).click();
    await point(page, name).and(page.locator(":not(.empty)")).waitFor();
  }
}

/** Waits until exactly `count` elements match. */
export async function counts(page, selector, count) {
  if (count > 0)
    await page
      .locator(selector)
      .nth(count - 1)
      .waitFor({ state: "attached" });
  await page.locator(selector).nth(count).waitFor({ state: "detached" });
}

export function stones(page, count) {
  return counts(page, ".goban :is(.black, .white)", count);
}
