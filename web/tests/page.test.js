// The page as people use it.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import {
  counts,
  importGame,
  MARKUP,
  matchHinted,
  PASSWORD,
  place,
  point,
  press,
  Site,
  sees,
  start,
  stones,
  submit,
} from "./harness.js";

const site = Site.forTests();

async function loseAnswer(route) {
  await route.fetch();
  await route.abort();
}

async function signIn(page, username, password) {
  await page.getByRole("radio", { name: "Sign in" }).check();
  await submit(page, { username, password }, "Sign in");
}

test("a guest plays the engine, undoes, takes a hint, replays and reloads", async () => {
  const page = await site.guest();
  await start(page);
  await place(page, "h8 a1");
  await stones(page, 4);
  await press(page, "Undo");
  await stones(page, 2);
  await press(page, "Hint");
  await page.locator(".goban .hinted").click();
  await stones(page, 4);

  await press(page, "To the start");
  await stones(page, 0);
  await press(page, "One move on");
  await stones(page, 1);
  assert.match(await point(page, "h8").getAttribute("class"), /black.*last/);
  await page.reload();
  await stones(page, 4);
  await press(page, "Resign");
  await sees(page, "You lost");
});

test("two browsers play by an invite link, with clocks and offers", async () => {
  const [ada, bob] = await site.pair({ clock: "rapid" });
  await place(ada, "h8");
  await place(bob, "h9");
  await counts(bob, "time.running", 1);
  await press(bob, "Ask to undo");
  await press(ada, "Allow the undo");
  await stones(bob, 1);
  await press(ada, "Offer a draw");
  await press(bob, "Decline");
  for (const [index, name] of "a1 i8 a2 j8 a3 k8 a4 l8".split(" ").entries())
    await place([bob, ada][index % 2], name);
  await sees(ada, "You won");
  await sees(bob, "You lost");
  await counts(bob, ".winning", 5);
});

test("a name made of markup stays text", async () => {
  const [host, friend] = await site.pair({}, [MARKUP, "Bob"]);
  assert.equal(await friend.locator(".seats b").first().textContent(), MARKUP);
  assert.equal(await friend.locator("h1").textContent(), `${MARKUP} to play`);
  assert.equal(await host.locator(".account").textContent(), MARKUP);
  await friend.locator(".brand").click();
  await sees(friend, `${MARKUP} – Bob`);
  for (const page of [host, friend]) assert.equal(await page.locator("img[src=x]").count(), 0);
});

test("Renju shows fouls and refuses them", async () => {
  const page = await site.guest();
  await start(page, { opponent: "solo", variant: "RENJU" });
  await place(page, "g8 a1 i8 a3 h7 a5 h9 a7");
  await page.getByRole("button", { name: "h8, double three" }).click();
  await sees(page, "That point is a foul for Black: double three.");
});

test("an opening's choices are made on the page", async () => {
  const page = await site.guest();
  await start(page, { opponent: "solo", variant: "RENJU", opening: "SOOSYRV_8" });
  await sees(page, "on the centre");
  await place(page, "h8 h9 i9");
  await press(page, "Take White");
  await place(page, "g7");
  await press(page, "2");
  await press(page, "Take Black");
  await sees(page, "Mark 2 fifth moves");
  for (const name of ["i8", "j10"]) await point(page, name).click();
  await press(page, "Offer (2/2)");
  await sees(page, "Pick the fifth move");
  await point(page, "i8").click();
  await stones(page, 5);
});

test("a race shows the rival's board as it changes", async () => {
  const [ada, bob] = await site.pair({ game: "lianliankan", shape: "6×4" });
  await matchHinted(ada);
  await counts(bob, '[aria-label="Ada"] .tile', 22);
  await counts(bob, '[aria-label="Bob"] .tile', 24);
});

test("a record is imported, reviewed and exported", async () => {
  const page = await site.guest();
  await importGame(page, "h8 a1 i8 a2 j8 a3 k8 b9 l8");
  await press(page, "Review the game");
  await sees(page, "Accuracy");
  await page.locator(".graph").click({ position: { x: 72, y: 20 } });
  await stones(page, 2);
  await sees(page, "2. White a1");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "SGF")]);
  assert.match(await readFile(await download.path(), "utf8"), /B\[hh\]/);
});

test("a review of Go names its engine, gives the points lost, and warns only if the service does", async () => {
  const page = await site.guest();
  await importGame(page, "(;GM[1]SZ[7]KM[9]RE[B+R];B[dd];W[aa])");
  await press(page, "Review the game");
  await sees(page, "by Tengen");
  await sees(page, /loses [\d.]+ points?/);
  await counts(page, ".failure", 0);
  await page.route("**/v1/games/*/review*", async (route) => {
    const review = await (await route.fetch()).json();
    await route.fulfill({ json: { ...review, warning: "It had 3 visits." } });
  });
  await page.reload();
  await sees(page, "too weak");
});

test("a review gives an opening's stones no verdict, and a side with no others no accuracy", async () => {
  const page = await site.guest();
  await importGame(page, "(;GM[4]SZ[15]RU[Freestyle]XO[Swap2]XC[black]RE[B+R];B[hh];W[ao];B[hg])");
  await press(page, "Review the game");
  await sees(page, "Black –");
  await counts(page, ".graph circle", 1);
  await page.locator(".graph").click({ position: { x: 100, y: 20 } });
  await sees(page, "Not judged");
});

test("a guest registers, changes the password, and signs in to the same games", async () => {
  const page = await site.guest("Grace");
  await start(page);
  await page.locator(".account").click();
  await submit(page, { username: "grace", password: PASSWORD }, "Register");
  await submit(page, { current_password: PASSWORD, new_password: "另一个很长的密码啊" }, "Change password");
  await sees(page, "The password is changed");
  await press(page, "Sign out");
  await signIn(page, "grace", PASSWORD);
  await sees(page, "The username or the password is wrong.");
  await signIn(page, "grace", "另一个很长的密码啊");
  await sees(page, "Engine, level 3");
});

test("an administrator adds and deletes a user", async () => {
  site.createAdmin("root");
  const page = await site.visitor();
  await signIn(page, "root", PASSWORD);
  await page.getByRole("link", { name: "Users" }).click();
  await submit(page, { username: "linus", password: PASSWORD, display_name: MARKUP }, "Add a user");
  const row = page.getByRole("listitem").filter({ hasText: "linus" });
  assert.equal(await row.locator("b").textContent(), MARKUP);
  await row.getByRole("button", { name: "Delete" }).click();
  await row.waitFor({ state: "detached" });
});

test("the board is played from the keyboard", async () => {
  const page = await site.guest();
  await start(page, { opponent: "solo" });
  for (const key of ["Tab", "ArrowRight", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await page.getByRole("button", { name: "i9, Black" }).waitFor();
});

test("a game goes on after the service restarts, and after its tokens expire", async () => {
  const [ada, bob] = await site.pair({});
  await place(ada, "h8");
  await sees(bob, "Your turn");
  await site.stop();
  await sees(ada, "Reconnecting");
  await ada.evaluate(() => {
    const key = Object.keys(localStorage).find((key) => key.startsWith("tengen.session"));
    const session = JSON.parse(localStorage.getItem(key));
    localStorage.setItem(key, JSON.stringify({ ...session, access_token: "expired" }));
  });
  await site.start();
  await place(bob, "h9");
  await place(ada, "i9");
  await stones(bob, 3);
});

test("a move whose answer is lost is played once", async () => {
  const page = await site.guest();
  await start(page, { game: "go", opponent: "solo" });
  await page.route("**/moves", loseAnswer, { times: 1 });
  const [repeat] = await Promise.all([page.waitForResponse("**/moves"), press(page, "Pass")]);
  assert.deepEqual((await repeat.json()).game.position.go.moves, ["pass"]);
});

test("registering and changing the password succeed though their answers are lost", async () => {
  const page = await site.guest();
  await page.locator(".account").click();
  for (const path of ["**/auth/register", "**/auth/password"])
    await page.route(path, loseAnswer, { times: 1 });
  await submit(page, { username: "edsger", password: PASSWORD }, "Register");
  await submit(page, { current_password: PASSWORD, new_password: "another password" }, "Change password");
  await sees(page, "The password is changed");
});

test("an invite link leads a player back to the game", async () => {
  const host = await site.guest();
  await start(host, { opponent: "invite" });
  const link = await host.getByLabel("Invite link").inputValue();
  await host.goto(link);
  await host.waitForURL(/#\/game\//);
  await sees(host, "Waiting for your opponent");
});

test("handicap stones go to the one who asks for them", async () => {
  const page = await site.guest("Ada");
  await start(page, { game: "go", handicap: "4", level: "1" });
  await page.getByRole("listitem").filter({ hasText: "Ada" }).getByRole("img", { name: "Black" }).waitFor();
});

test("a move is shown though reading it fails at first, also to somebody who is looking back", async () => {
  const [ada, bob] = await site.pair({});
  await place(ada, "h8");
  await place(bob, "h9");
  await press(bob, "To the start");
  await stones(bob, 0);
  await bob.route(/games\/[\w-]+$/, (route) => route.fulfill({ status: 500, json: { reason: "INTERNAL" } }), {
    times: 1,
  });
  await place(ada, "i9");
  await stones(bob, 3);
});
