// Finding people to play, and what is kept of the games with them.

import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { test } from "node:test";
import { counts, MARKUP, place, press, Site, sees, start, stones, submit } from "./harness.js";

const site = Site.forTests();

const link = (page, name) => page.getByRole("link", { name }).first().click();

test("two who look for an opponent meet, and agree on a rematch", async () => {
  const [ada, bob] = [await site.guest("Ada"), await site.guest("Bob")];
  await start(ada, { opponent: "match", gomoku_size: "11" });
  await sees(ada, "Looking for an opponent");
  await start(bob, { opponent: "match", gomoku_size: "11" });
  await sees(ada, "Bob has joined.");
  // The service deals the seats.
  const [first, second] = (await ada.locator("h1").textContent()) === "Your turn" ? [ada, bob] : [bob, ada];
  await place(first, "f6");
  await place(second, "f7");
  await press(bob, "Resign");
  await press(bob, "Rematch");
  await sees(bob, "Waiting for Ada");
  await sees(ada, "Bob wants a rematch.");
  await press(ada, "Accept the rematch");
  await sees(second, "Your turn");
  await sees(first, " to play");
});

test("a game is joined from the lobby, and watched from it", async () => {
  const [ada, bob, cai] = [await site.guest(MARKUP), await site.guest("Bob"), await site.guest("Cai")];
  await start(ada, { game: "go", go_size: "7", opponent: "anyone", color: "WHITE", public: true });
  await link(bob, "Lobby");
  await link(bob, "Seat open");
  await sees(bob, `${MARKUP} seeks an opponent`);
  await sees(bob, "You will play Black.");
  await press(bob, "Join the game");
  await place(bob, "D4");
  await link(cai, "Lobby");
  await link(cai, "Watch");
  await stones(cai, 1);
  await counts(cai, ":is(.decisions, .tools) button, img[src=x]", 0);
});

test("a challenge by name comes first at home, and a rated game reaches the leaderboard and the record", async () => {
  const [ada, bob] = [await site.person("Ada", "ada"), await site.person("Bob", "bob")];
  const [hers, his] = [await site.signedIn(ada), await site.signedIn(bob)];
  await hers.locator("[name=opponent][value=user]").check();
  await submit(hers, { rival: "nobody" }, "Start");
  await sees(hers, "Nobody has that username.");
  await start(hers, { opponent: "user", variant: "RENJU", clock: "rapid", rated: true, rival: "BOB" });

  const first = his.locator("main .card").first();
  await first.getByRole("heading", { name: "Your turn" }).waitFor();
  await link(first, "Challenges you");
  await press(his, "Join the game");
  await place(hers, "h8");
  await place(his, "h9");
  await counts(his, "[name=threats], [name=HINT]", 0);
  await press(his, "Resign");
  await sees(hers, "1500 +162");

  await link(hers, "Ranks");
  await sees(hers, "1662?");
  assert.deepEqual(await hers.locator("tbody tr").allTextContents(), ["1Ada1662?1–0–0", "2Bob1338?0–1–0"]);
  await link(hers, "Bob");
  await sees(hers, "0 won, 1 lost, 0 drawn");
  await sees(hers, "Renju 15×15");
  await press(hers, "Block");
  await hers.getByRole("button", { name: "Unblock" }).waitFor();
  await link(hers, "Challenge");
  await press(hers, "Challenge");
  await sees(hers, "One of you has blocked the other.");
});

test("a tournament is made, entered and played to its table", async () => {
  const [ada, bob] = [await site.guest("Ada"), await site.guest("Bob")];
  await link(ada, "Tournaments");
  await submit(ada, { name: MARKUP }, "Create");
  await press(ada, "Start the tournament");
  await sees(ada, "It needs at least two players");
  await press(ada, "Add an engine");
  await counts(ada, "tbody tr", 2);
  await ada.locator("[name=entrant]").selectOption({ label: "Engine, level 3" });
  await press(ada, "Remove");
  await counts(ada, "tbody tr", 1);

  await link(bob, "Tournaments");
  await link(bob, MARKUP);
  await press(bob, "Enter");
  await counts(ada, "tbody tr", 2);
  await bob.getByRole("button", { name: "Withdraw" }).waitFor();
  assert.equal(await bob.getByRole("button", { name: "Start the tournament" }).count(), 0);
  await press(ada, "Start the tournament");
  await link(bob, "Play your game");
  await press(bob, "Resign");
  await press(bob, "To the tournament");
  for (const page of [ada, bob]) {
    await sees(page, "Finished");
    assert.deepEqual(await page.locator("tbody tr").allTextContents(), ["1Ada100", "2Bob010"]);
  }
});

test("a game alone is deleted, and one with a person is hidden", async () => {
  const [ada, bob] = [await site.person("Ada"), await site.person("Bob")];
  const shared = await site.meeting(ada, bob, { rules: { gomoku: {} } });
  await ada.call(`${shared.path}/resign`, {});
  const page = await site.signedIn(ada, (await site.game(ada, { rules: { go: {} } })).route);
  await press(page, "Delete this game");
  await link(page, "Ada – Bob");
  await press(page, "Hide this game");
  await sees(page, "Your games will be here.");
  await page.getByLabel("Show hidden games").check();
  await counts(page, ".rows a", 1);
  assert.equal((await bob.call("games")).games.length, 1);
});

test("the form says what each choice is, and remembers the last ones", async () => {
  const page = await site.guest();
  await page.locator("[name=opening]").selectOption("SWAP2");
  await sees(page, "adds two and hands the choice back");
  await start(page, { game: "go", go_size: "5", color: "WHITE", level: "1" });
  await stones(page, 1);
  await link(page, "Home");
  await page.reload();
  assert(await page.locator("[name=game][value=go]").isChecked());
  for (const [name, value] of Object.entries({ go_size: "5", color: "WHITE", level: "1", opening: "SWAP2" }))
    assert.equal(await page.locator(`[name=${name}]`).inputValue(), value);
});

test("an outside engine is offered for the games that it plays", async () => {
  const engines = `${site.folder}/engines.toml`;
  await writeFile(
    engines,
    '[gnugo]\nprotocol = "gtp"\ncommand = ["gnugo", "--mode", "gtp", "--level", "1"]\n',
  );
  await site.restart({ TENGEN_ENGINES: engines });
  const page = await site.guest();
  await counts(page, "[name=engine] [value=gnugo][disabled]", 1);
  await start(page, { game: "go", engine: "gnugo" });
  await place(page, "E5");
  await stones(page, 2);
  await sees(page, "gnugo");
});
