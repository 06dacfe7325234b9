// The page behind a gateway that signs people in itself.

import assert from "node:assert/strict";
import { test } from "node:test";
import { signingIn } from "./gateways.js";
import { counts, PASSWORD, place, point, press, Site, sees, start, stones } from "./harness.js";

const site = Site.forTests(async (site) => {
  const post = async (path, body, token) => {
    const headers = token && { authorization: `Bearer ${token}` };
    const url = `http://${site.address}/v1/${path}`;
    return (await fetch(url, { method: "POST", headers, body: JSON.stringify(body) })).json();
  };
  site.createAdmin("root");
  const root = await post("auth/login", { username: "root", password: PASSWORD });
  const { key } = await post("admin/apps", { name: "Gateway" }, root.access_token);
  return signingIn(site, key, { ada: PASSWORD, bob: PASSWORD });
});

async function signIn(name, url = site.url) {
  const page = await site.visitor({}, url);
  await page.locator("[name=username]").fill(name);
  await page.locator("[name=password]").fill(PASSWORD);
  await page.keyboard.press("Enter");
  await page.locator(".account").waitFor();
  return page;
}

test("two people play by an invite link, with no sign-in or token of the page's", async () => {
  const ada = await signIn("ada");
  await ada.locator(".account").click();
  await ada.locator("[name=display_name]").fill("Ada");
  await press(ada, "Save");
  await ada.locator(".account", { hasText: "Ada" }).waitFor();
  await counts(ada, "[name=sign-out], [type=password]", 0);
  await ada.locator(".brand").click();
  await start(ada, { opponent: "invite" });

  const bob = await signIn("bob", await ada.getByLabel("Invite link").inputValue());
  await press(bob, "Join the game");
  await sees(bob, "Ada to play");
  await place(ada, "h8");
  await place(bob, "h9");
  await stones(ada, 2);
  assert.equal(await ada.evaluate(() => localStorage.getItem("tengen.session")), null);
});

test("when the gateway's sign-in ends, the gateway asks for another", async () => {
  const page = await signIn("ada");
  await start(page, { opponent: "solo" });
  // Any sooner, and one of the page's own reads could lead away from the board before the click.
  await page.route("**/moves", async (route) => {
    await page.context().clearCookies();
    await route.continue();
  });
  await point(page, "h8").click();
  await page.waitForURL(/\/oauth2\/sign_in/);
});

test("a page of another origin cannot play with the visitor's cookie", async () => {
  const page = await signIn("bob");
  const games = async () => (await (await page.request.get(`${site.url}v1/games`)).json()).games.length;
  const before = await games();
  // Another port of the same host, to which the browser sends even a SameSite cookie.
  const other = `http://${site.address}/livez`;
  await page.goto(other);
  const body = JSON.stringify({ rules: { gomoku: {} }, opponent: { solo: {} } });
  const [answer] = await Promise.all([
    page.waitForResponse(`${site.url}v1/games`),
    page.evaluate(
      ([url, body]) =>
        fetch(url, { method: "POST", mode: "no-cors", credentials: "include", body }).catch(() => {}),
      [`${site.url}v1/games`, body],
    ),
  ]);
  assert.equal(answer.status(), 403);
  assert.equal(await games(), before);
});
