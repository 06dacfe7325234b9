// People are told what has happened, and what is asked of them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { counts, importGame, matchHinted, place, point, press, Site, sees, stones } from "./harness.js";

const site = Site.forTests();

/** Two living groups, and a dead black stone on G4. By area Black has 28 points, and White 21 and komi. */
const SETTLED_GO = {
  rules: { go: { size: 7, komi: 0.5 } },
  setup: {
    black: "B1 B2 B3 B4 B5 B6 B7 A2 A4 A6 D1 D2 D3 D4 D5 D6 D7 C4 G4".split(" "),
    white: "E1 E2 E3 E4 E5 E6 E7 F2 G2 F6 G6".split(" "),
  },
};

async function couple(request) {
  const [ada, bob] = [await site.person("Ada"), await site.person("Bob")];
  const game = await site.meeting(ada, bob, request);
  return { ada, bob, game, page: await site.signedIn(ada, game.route) };
}

function status(page) {
  return page.locator(".status");
}

test("an opening says who swapped, the declared number, who moves next and which offers mirror each other", async () => {
  const { ada, bob, game, page } = await couple({
    rules: { gomoku: { variant: "RENJU", opening: "SOOSYRV_8" } },
  });
  await game.play(ada, "h8", "h9", "h10");
  await sees(page, "They are choosing a colour.");
  await game.play(bob, { choose_color: "WHITE" }, "h7", { declare_offers: 2 });
  const asked =
    "Bob took White, so you are Black. Declared: 2 fifth moves. Black moves next. Choose your colour.";
  await sees(page, asked);
  await page.reload();
  await sees(page, asked);
  await press(page, "Take Black");
  await sees(page, "Mark 2 fifth moves");
  for (const name of ["g8", "i8"]) await point(page, name).click();
  await press(page, "Offer (2/2)");
  await sees(page, "g8 and i8 are mirror images.");
  await counts(page, ".flagged", 2);
  await point(page, "i8").click();
  await counts(page, ".flagged, .status .failure", 0);
});

test("Swap2 says that the other side has added stones", async () => {
  const { ada, bob, game, page } = await couple({ rules: { gomoku: { opening: "SWAP2" } } });
  await game.play(ada, "h8", "h9", "j10");
  await game.play(bob, { add_stones: {} }, "g8", "k11");
  await sees(page, "Bob chose to add two stones. White moves next.");
});

test("a foul's kind is on the board and in the result, and threats are shown on request", async () => {
  const ada = await site.person("Ada");
  const game = await site.game(ada, { rules: { gomoku: { variant: "RENJU", fouls: "LOSE" } } });
  await game.play(ada, ..."g8 c3 i8 d3 h7 a5 h9 e3".split(" "));
  const page = await site.signedIn(ada, game.route);
  await sees(page, "Forbidden to Black: h8 double three.");
  assert.equal(await point(page, "h8").getAttribute("data-foul"), "33");
  await counts(page, ".threat", 0);
  await page.getByLabel("Show threats").check();
  await sees(page, "White has an open three. Stop it at");
  await counts(page, ".threat", 3);
  await point(page, "h8").click();
  await sees(page, "Black's h8 is a foul: double three.");
});

test("a counter-proposal is announced, and accepting a loss by it takes a second yes", async () => {
  const { ada, bob, game, page } = await couple(SETTLED_GO);
  await game.play(ada, "pass");
  await game.play(bob, "pass");
  await page.getByRole("button", { name: "Accept: you win by 6.5" }).waitFor();
  await sees(page, /With no agreement in (10:00|9:\d\d), the first count stands/);

  await point(page, "G4").click();
  await sees(status(page), "Black 29, White 15.5");
  await press(page, "Reset");
  await game.play(bob, { propose_dead: { points: ["B1"] } }, { propose_dead: { points: ["G4", "B1"] } });
  await page.reload();
  await sees(page, "Bob changed the ringed stones. It was Black 28, White 21.5.");
  await counts(page, ".flagged", 18);
  page.refuses = true;
  await press(page, "Accept: you lose by 49.5");
  assert.match(page.questions[0], /^Bob changed the dead stones/);

  await point(page, "B1").click();
  await point(page, "G4").click();
  await press(page, "Propose this");
  await sees(page, "Waiting for your opponent to agree.");
  await game.play(bob, { accept_dead: { points: [] } });
  await sees(page, "By 13.5 points. Black 29, White 15.5.");
  const rows = await page.locator(".count tbody tr").allInnerTexts();
  assert.deepEqual(rows, ["Territory\t10\t4", "Living stones\t19\t11", "Komi\t\t0.5", "Total\t29\t15.5"]);
});

test("the last dispute with the engine is announced before and after it ends the game", async () => {
  const ada = await site.person("Ada");
  const rules = { go: { size: 7, komi: 6 } };
  const game = await site.game(ada, { ...SETTLED_GO, rules, opponent: { engine: { level: 3 } } });
  const untilCounting = async () => {
    while (!(await game.play(ada, "pass")).position.go.scoring_phase);
  };
  for (let dispute = 0; dispute < 2; dispute++) {
    await untilCounting();
    await game.play(ada, { propose_dead: { points: ["E1"] } });
  }
  await untilCounting();
  const page = await site.signedIn(ada, game.route);
  await page.getByRole("button", { name: /^Accept/ }).waitFor();
  await point(page, "E1").click();
  await sees(page, "The engine will not play on again");
  await press(page, "Propose this");
  await sees(page, "By 1 point. Black 28, White 27. There was no agreement, so the first count stands.");
  assert.equal(page.questions.length, 1);
});

test("tiles that differ are refused in words, and fall only after their path has gone", async () => {
  const ada = await site.person("Ada");
  const game = await site.game(ada, { rules: { lianliankan: { width: 6, height: 4, gravity: true } } });
  const page = await site.signedIn(ada, game.route);
  for (const kind of [1, 2]) await page.locator(`[data-kind="${kind}"]`).first().click();
  await sees(page, "Those two tiles are not the same.");
  await page.locator("[aria-pressed=true]").click();
  await counts(page, ".status .failure", 0);

  await page.evaluate(() => {
    window.seen = new Set();
    const count = (selector) => document.querySelectorAll(selector).length;
    const note = () => window.seen.add(`${count(".tile")} tiles, ${count("polyline")} paths`);
    new MutationObserver(note).observe(document.body, { subtree: true, childList: true, attributes: true });
  });
  await matchHinted(page);
  await counts(page, ".tile", 22);
  const frames = await page.evaluate(() => [...window.seen]);
  assert.deepEqual(frames, ["24 tiles, 0 paths", "24 tiles, 1 paths", "22 tiles, 0 paths"]);
});

test("an automatic shuffle is told of until the next match", async () => {
  const ada = await site.person("Ada");
  const rules = { lianliankan: { width: 4, height: 2, kinds: 4 } };
  const game = await site.game(ada, { rules });
  const page = await site.signedIn(ada, game.route);
  // No deal is sure to reach a dead end, so the answer to a real shuffle is marked as one.
  await page.route("**/watch*", () => {});
  await page.reload();
  await page.route(
    "**/moves",
    async (route) => {
      const update = await (await route.fetch()).json();
      update.events[0].shuffled.automatic = true;
      await route.fulfill({ json: update });
    },
    { times: 1 },
  );
  await press(page, "Shuffle");
  await sees(page, "No pair was left, so the tiles were shuffled.");
  await matchHinted(page);
  await sees(page, "Pick two equal tiles");
});

test("a lost race says who cleared the board, and its replay shows each pair", async () => {
  const { bob, game, page } = await couple({ rules: { lianliankan: { width: 4, height: 2 } } });
  for (let pair = 0; pair < 4; pair++) await game.play(bob, (await bob.call(`${game.path}/hint`, {})).move);
  await sees(page, "Bob cleared the board first.");
  await press(page, "To the start");
  await counts(page, '[aria-label="Bob"] .tile', 8);
  await counts(page, '[aria-label="Bob"] .tile.hinted', 2);
});

test("a review leads to the losing move, gives one side's chances, and follows the arrow keys", async () => {
  const page = await site.guest();
  await importGame(page, "h8 h9 i8 i9 j8 k8 a1 j9 a2 g9 k9 f9");
  await press(page, "Review the game");
  const losing = page.getByRole("button", { name: /^The losing move: \d+\. Black/ });
  const ply = Number(/\d+/.exec(await losing.textContent()));
  const showsAsLost = async (shown, color) => {
    await stones(page, shown);
    await sees(page.locator(".verdict"), new RegExp(`^${shown}\\. ${color}`));
    await sees(page.locator(".verdict"), /Black's chance to win: [12]?\d%/);
  };
  await losing.click();
  await showsAsLost(ply, "Black");
  await page.keyboard.press("ArrowRight");
  await showsAsLost(ply + 1, "White");
});

test("an invite page says who invites to what, or that it is dead, before anybody signs in", async () => {
  const ada = await site.person("Ada", "ada");
  const time_control = { fischer: { initial_ms: 180_000, increment_ms: 2000 } };
  const request = { rules: { go: { size: 9 } }, opponent: { invite: {} }, time_control, rated: true };
  const { id, invite_code } = await ada.call("games", request);
  const page = await site.visitor({}, `${site.url}#/join/${invite_code}`);
  await sees(page, "Ada invites you to a game");
  await sees(page, /Go 9×9 · Komi 7.5 · 3 mins? \+ 2 secs? · Rated/);
  await sees(page, "You will play White.");
  await counts(page, "[value=guest]", 0);
  await ada.call(`games/${id}/abort`, {});
  await page.reload();
  await sees(page, "The invitation from Ada is closed");
  await page.goto(`${site.url}#/join/wrong`);
  await sees(page, "The invitation was copied wrongly");
  await counts(page, "form", 0);
});

test("what the other side did is told until it is old", async () => {
  const { ada, bob, game, page } = await couple({ rules: { go: { size: 9 } } });
  await game.play(ada, "E5");
  await press(page, "Offer a draw");
  await sees(page, "You have offered a draw.");
  await bob.call(`${game.path}/offers/${(await bob.call(game.path)).offers[0].id}/decline`, {});
  await sees(page, "Bob declined.");
  await game.play(bob, "pass");
  await sees(page, /Bob passed\.$/);
  await place(page, "C3");
  assert.equal(await status(page).locator("p").textContent(), "");
});

test("an offer during the count is told of, and has the buttons to itself", async () => {
  const { ada, bob, game, page } = await couple(SETTLED_GO);
  await game.play(ada, "pass");
  await game.play(bob, "pass");
  await bob.call(`${game.path}/offers`, { kind: "DRAW" });
  await sees(page, "Bob offers a draw.");
  assert.deepEqual(await page.locator(".decisions button").allTextContents(), ["Decline", "Agree to a draw"]);
  await press(page, "Decline");
  await page.getByRole("button", { name: "Accept: you win by 6.5" }).waitFor();
});

test("a game that starts elsewhere is told of on any page", async () => {
  const [ada, bob] = [await site.person("Ada"), await site.person("Bob")];
  await bob.call("games", { rules: { gomoku: {} }, opponent: { user: { user_id: ada.user.id } } });
  const { id } = await ada.call("games", {
    rules: { gomoku: {} },
    opponent: { user: { user_id: bob.user.id } },
  });
  const page = await site.signedIn(ada, "leaders");
  await page.getByTitle("Waiting for you: 1 game").waitFor();
  await bob.call(`games/${id}/join`, {});
  await sees(page, "One of your games has started.");
  await page.getByTitle("Waiting for you: 2 games").waitFor();
});
