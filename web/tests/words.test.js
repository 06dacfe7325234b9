// The page's own words, in place of the service's English.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { en } from "../public/words/en/index.js";
import { zh } from "../public/words/zh/index.js";
import { chooseFile, counts, PASSWORD, place, point, press, Site, sees, start, submit } from "./harness.js";

const site = Site.forTests();

/** Names that Chinese text has in Latin letters too, and the switch to English. */
const NAMES = /\b(Tengen|English|API|SGF|PSQ|CSV|PNG|SVG|RIF|XML|GIB|NGF|UGF|UTF|MB)\b/g;

function assertChinese(text) {
  assert.deepEqual(text.replace(NAMES, "").match(/[A-Za-z]{2,}|`/g), null, text);
}

/** Checks all that a person or a screen reader can get from the page, once it shows `text`. */
async function readsInChinese(page, text) {
  await sees(page, text);
  const all = await page.evaluate(() => {
    const attributes = ["aria-label", "title", "placeholder", "alt"];
    const labels = [...document.body.querySelectorAll("*")].flatMap((element) =>
      attributes.map((name) => element.getAttribute(name) ?? ""),
    );
    const texts = [...document.body.querySelectorAll("*")]
      .flatMap((element) => [...element.childNodes])
      .filter((node) => node instanceof Text);
    return [...texts.map((node) => node.data), ...labels].join("\n");
  });
  assertChinese([all, ...page.questions].join("\n"));
}

function leaves(words) {
  return Object.values(words).flatMap((entry) => (typeof entry === "object" ? leaves(entry) : [entry]));
}

test("no fixed Chinese word is English, and no English one names a field", () => {
  const fixed = (words) => leaves(words).filter((entry) => typeof entry === "string");
  assertChinese(fixed(zh).join("\n"));
  assert.doesNotMatch(fixed(en).join("\n"), /`|\w_\w/);
  assert.deepEqual([en.byPoints(1), en.byPoints(0.5)], ["By 1 point.", "By 0.5 points."]);
});

test("every reason, cause and import warning has words", async () => {
  const read = (path) => readFile(new URL(`../../${path}`, import.meta.url), "utf8");
  const { schemas } = JSON.parse(await read("openapi/openapi.json")).components;
  const causes = [...(await read("src/error/cause.rs")).matchAll(/ = "([A-Z_]+)",/g)].map(([, name]) => name);
  const lacking = (names, words) => names.filter((name) => !(name in words));
  assert.deepEqual(Object.keys(en.errors.causes), causes);
  // The page has no event cursor, and never uses a key twice.
  assert.deepEqual(lacking(schemas.Reason.enum, en.errors.reasons), ["CURSOR_EXPIRED", "REQUEST_ID_REUSED"]);
  assert.deepEqual(lacking(schemas["ImportWarning.Cause"].enum, en.importWarnings), ["CAUSE_UNSPECIFIED"]);
});

test("the Chinese flows have no English", async () => {
  const page = await site.visitor({ locale: "zh-CN" });
  const visit = (route) => page.goto(`${site.url}#/${route}`);
  await readsInChinese(page, "请入座");
  await press(page, "以游客身份开始");
  await readsInChinese(page, /^游客 \d{4}$/);
  await readsInChinese(page, "没有等你行动的对局");

  await page.locator("[name=game][value=go]").check();
  await submit(page, { komi: "9999" }, "开始");
  await readsInChinese(page, "贴目须为整目或半目");
  await page.locator("[name=komi]").fill("");
  await start(page, { game: "go", go_size: "5", opponent: "solo" });
  await place(page, "A2 E5 B1");
  await point(page, "A1").click();
  await readsInChinese(page, "此处落子后没有气");
  await press(page, "停一手");
  await press(page, "停一手");
  await readsInChinese(page, /^同意：/);
  await page.getByRole("button", { name: /^同意：/ }).click();
  await press(page, "复盘");
  await readsInChinese(page, "准确度");

  await visit("");
  await start(page, { variant: "RENJU", opening: "TARAGUCHI_10", opponent: "invite", clock: "byoyomi" });
  await readsInChinese(page, "把这个链接发给朋友");
  const friend = await site.visitor({ locale: "zh-CN" }, await page.getByLabel("邀请链接").inputValue());
  await readsInChinese(friend, /游客 \d{4} 邀请你对局/);
  await friend.getByRole("radio", { name: "注册" }).check();
  await submit(friend, { username: "001", password: PASSWORD, display_name: "长".repeat(65) }, "注册");
  await readsInChinese(friend, "昵称须为");
  await submit(friend, { display_name: "小明" }, "注册");
  await press(friend, "加入对局");
  await sees(page, "轮到你了");
  await point(page, "a1").click();
  await readsInChinese(page, "请下在浅色区域内");
  await place(page, "h8");
  await press(friend, "执黑");
  await readsInChinese(page, "小明选了黑方，你是白方");
  await place(page, "h9");
  await press(page, "认输");
  await readsInChinese(friend, "你赢了");

  await visit("tournaments");
  await submit(page, { name: "周末赛" }, "创建");
  await press(page, "开始比赛");
  await readsInChinese(page, "至少需要两位选手");
  for (const [route, text] of Object.entries({
    lobby: "暂时没有人在等",
    leaders: "还没有人上榜",
    account: "连珠 15×15",
    "game/x": "内容不存在",
    import: "选择文件",
  })) {
    await visit(route);
    await readsInChinese(page, text);
  }
  await chooseFile(page, "(;GM[3];B[aa])");
  await readsInChinese(page, "第 1 行：这不像五子棋或围棋的棋谱");
  await chooseFile(page, "h8 i9 h8");
  await readsInChinese(page, "文件未注明游戏种类");
});

test("an import says what it assumed, and is corrected in place", async () => {
  const ada = await site.person("Ada");
  const page = await site.signedIn(ada, "import");
  await chooseFile(page, "e5 c3 g7");
  await sees(page, "The file gives no size, so 15×15 was assumed.");
  await page.locator("[name=variant]").selectOption("RENJU");
  await submit(page, { size: "13" }, "Import again");
  await sees(page, "Renju 13×13");
  await counts(page, ".warnings", 0);
  await page.locator("[name=game]").selectOption("GO");
  await submit(page, { size: "22" }, "Import again");
  await sees(page, "The board's size or its starting stones cannot be played here.");
  await submit(page, { size: "9" }, "Import again");
  await sees(page, "Go 9×9");
  const { games } = await ada.call("games");
  assert.deepEqual(
    games.map((game) => game.rules.go?.size),
    [9],
  );
});
