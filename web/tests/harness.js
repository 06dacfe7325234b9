// The real binary on a private database, and Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, afterEach, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { traefik, untilReady } from "./gateways.js";

const TENGEN = process.env.TENGEN ?? join(import.meta.dirname, "../../target/debug/tengen");
/** Holds each of the page's calls back for up to this long, which fails a test that does not wait for one. */
const LAG_MS = Number(process.env.LAG_MS ?? 0);

export const PASSWORD = "a long password";
export const MARKUP = '<img src=x onerror="alert(1)"><b>&amp;';
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** A browser, by the variable that may name it or else by its name on the path. */
export function findBrowser(name, variable) {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, name));
  const found = process.env[variable] ?? onPath.find(existsSync);
  assert(found, `put ${name} on PATH, or set ${variable}`);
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
    this.browser = await chromium.launch({ executablePath: findBrowser("chromium", "CHROMIUM") });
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
    if (LAG_MS) await page.context().route("**/v1/**", lag);
    page.on("pageerror", (error) => this.#faults.push(error.stack));
    page.on(
      "console",
      (message) =>
        /Content Security|Trusted|TypeError/.test(message.text()) && this.#faults.push(message.text()),
    );
    const hosts = [this.address, new URL(this.url).host];
    page.on(
      "request",
      (request) => hosts.some((host) => request.url().includes(host)) || this.#faults.push(request.url()),
    );
    // Each question is kept, and accepted unless the test has set `page.refuses`.
    page.questions = [];
    page.on("dialog", (dialog) => {
      page.questions.push(dialog.message());
      return page.refuses ? dialog.dismiss() : dialog.accept();
    });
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

  /** A call to the API, past the page. */
  async call(session, path, body, method = body ? "POST" : "GET") {
    const headers = session ? { authorization: `Bearer ${session.access_token}` } : {};
    const url = `http://${this.address}/v1/${path}`;
    const response = await fetch(url, { method, headers, body: JSON.stringify(body) });
    const answer = await response.json();
    assert(response.ok, `${path}: ${answer.detail}`);
    return answer;
  }

  /** A new guest, or with `username` an account, for whom `call` acts. */
  async person(display_name, username = undefined) {
    const credentials = username && { username, password: PASSWORD };
    const session = await this.call(null, `auth/${username ? "register" : "guest"}`, {
      display_name,
      ...credentials,
    });
    return { ...session, call: (...request) => this.call(session, ...request) };
  }

  /** A browser in which that person is signed in. */
  signedIn(person, route = "", options = {}) {
    const { origin, pathname } = new URL(this.url);
    const localStorage = [{ name: `tengen.session${pathname.slice(0, -1)}`, value: JSON.stringify(person) }];
    const storageState = { cookies: [], origins: [{ origin, localStorage }] };
    return this.visitor({ ...options, storageState }, `${this.url}#/${route}`);
  }

  /** A game between two people, made past the page. `play(person, ...moves)` moves in it. */
  async meeting(host, guest, request) {
    const { id } = await host.call("games", { ...request, opponent: { user: { user_id: guest.user.id } } });
    await guest.call(`games/${id}/join`, {});
    return played(id);
  }

  /** The same for a game alone, or against the engine. */
  async game(person, request) {
    return played((await person.call("games", { opponent: { solo: {} }, ...request })).id);
  }

  async restart(settings = {}) {
    await this.stop();
    await this.start(settings);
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

async function lag(route) {
  await sleep(Math.random() * LAG_MS);
  await route.continue();
}

function played(id) {
  const play = async (person, ...moves) => {
    let update;
    for (const move of moves)
      update = await person.call(`games/${id}/moves`, typeof move === "string" ? { point: move } : move);
    return update.game;
  };
  return { path: `games/${id}`, route: `game/${id}`, play };
}

export async function submit(page, fields, button) {
  const form = page.locator("form").filter({ has: page.getByRole("button", { name: button, exact: true }) });
  for (const [name, value] of Object.entries(fields)) await form.locator(`[name=${name}]`).fill(value);
  await press(form, button);
}

export async function chooseFile(page, text) {
  await page
    .locator("[type=file]")
    .setInputFiles({ name: "game.txt", mimeType: "text/plain", buffer: Buffer.from(text) });
}

/** Imports a record from the home page, and opens its game. */
export async function importGame(page, text) {
  await page.getByRole("link", { name: "Import a record" }).click();
  await chooseFile(page, text);
  await page.locator("[role=status] .rows a").click();
  await page.locator(".game").waitFor();
}

/** Picks the two tiles that a hint shows. */
export async function matchHinted(page) {
  await page.locator("[name=HINT]").click();
  await counts(page, ".tile.hinted", 2);
  for (const tile of await page.locator(".tile.hinted").elementHandles()) await tile.click();
}

/** Fills in the form for a new game, by the names of its fields, and starts it. */
export async function start(page, { game = "gomoku", opponent = "engine", ...options } = {}) {
  await page.locator(`[name=game][value=${game}]`).check();
  await page.locator(`[name=opponent][value=${opponent}]`).check();
  for (const [name, value] of Object.entries(options)) {
    const field = page.locator(`[name=${name}]`);
    await (value === true ? field.check() : name === "rival" ? field.fill(value) : field.selectOption(value));
  }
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
    await counts(page, ".busy", 0);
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
