// The reference at `/docs`, as a newcomer tries it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { press, Site, sees } from "./harness.js";

const site = Site.forTests();

/** Sends an operation's example, and gives the answer. */
async function tryOut(page, name, path) {
  const operation = page.locator(`.opblock[id$="-${name}"]`);
  await operation.locator(".opblock-summary-control").click();
  await press(operation, "Try it out");
  const [response] = await Promise.all([page.waitForResponse(site.url + path), press(operation, "Execute")]);
  assert.equal(response.status(), 200, await response.text());
  await operation.locator(".live-responses-table").waitFor();
  return response.json();
}

test("the examples sign in, refresh the session and create a game", async () => {
  const page = await site.visitor({}, `${site.url}docs`);
  const guest = await tryOut(page, "CreateGuest", "v1/auth/guest");
  assert.equal((await tryOut(page, "Refresh", "v1/auth/refresh")).user.id, guest.user.id);
  assert.equal((await tryOut(page, "CreateGame", "v1/games")).seats[0].user.id, guest.user.id);
});

test("what is typed into Authorize is a user's token", async () => {
  const page = await site.visitor({}, `${site.url}docs/`);
  const { access_token, user } = await (await page.request.post(`${site.url}v1/auth/guest`)).json();
  await press(page, "Authorize");
  await page.locator(".auth-container", { hasText: "access_token" }).locator("input:focus").waitFor();
  await page.keyboard.insertText(access_token);
  await page.keyboard.press("Enter");
  await press(page.locator(".auth-container").first(), "Close");
  assert.equal((await tryOut(page, "GetMe", "v1/users/me")).id, user.id);
});

test("the page and the reference lead to each other, from an address with no slash at its end", async () => {
  const page = await site.guest("Ada", {}, site.url.slice(0, -1));
  assert.equal(page.url(), site.url);
  await page.getByRole("link", { name: "API" }).click();
  await sees(page, "Creates a guest");
});
