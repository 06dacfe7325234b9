// The form that creates a game.

import { change, get, ifFound, Refusal } from "../api.js";
import { Conditions } from "../conditions.js";
import { h } from "../dom.js";
import { checkbox, form, input, rememberSettings, segments, select } from "../forms.js";
import { BUILT_IN, engineName } from "../game/describe.js";
import { word, words } from "../language.js";
import { hasStones, isRatable, levels, termFields, terms } from "./terms.js";

/** @import { Values } from "../forms.js" */

/**
 * @param {Api.User} user
 * @param {Api.User} [rival] Whom to challenge. The form then offers no other opponent.
 */
export async function newGameForm(user, rival) {
  /** @type {{engines: Api.OfferedEngine[]}} */
  const { engines } = await get("engines");
  const players = engines.filter(({ uses }) => uses.includes("PLAY"));
  const conditions = new Conditions();
  const isAgainst =
    (/** @type {string[]} */ ...kinds) =>
    (/** @type {Values} */ values) =>
      kinds.includes(rival ? "user" : values.opponent);
  const choosesSide = isAgainst("engine", "invite", "user", "anyone");
  const isSwap = (/** @type {Values} */ values) => values.opening === "SWAP" || values.opening === "SWAP2";

  const element = form(
    (values) => create(values, rival),
    rival ? words.challenge : words.start,
    ...termFields(conditions),
    !rival && segments(words.opponent, "opponent", words.opponents),
    h(
      "div",
      { class: "fields" },
      conditions.note((values) => word(words.opponentNotes, values.opponent)),
      ...conditions.when(
        (values) => values.opponent === "user",
        input(words.theirUsername, { name: "rival", required: true, autocapitalize: "none" }),
      ),
      ...engineFields(conditions, players),
      ...conditions.when(
        (values) => choosesSide(values) && hasStones(values) && !isSwap(values),
        select(words.myColor, "color", Object.entries({ ...words.colors, RANDOM: words.sides.RANDOM })),
      ),
      ...conditions.when(
        (values) => choosesSide(values) && isSwap(values),
        select(words.side, "first_mover", Object.entries(words.sides)),
      ),
      conditions.note((values) => (Number(values.handicap) ? words.handicapNote : "")),
      ...conditions.when(
        (values) => user.role !== "GUEST" && !isAgainst("engine", "solo")(values) && isRatable(values),
        checkbox(words.rated, "rated"),
      ),
      // Those who seek a match meet only if all of their terms are the same.
      ...conditions.when(isAgainst("invite", "user", "anyone"), checkbox(words.letOthersWatch, "public")),
    ),
  );
  rememberSettings(element, "new-game");
  return conditions.govern(element);
}

/**
 * @param {Conditions} conditions
 * @param {Api.OfferedEngine[]} engines Those that can be opponents.
 */
function engineFields(conditions, engines) {
  const named = (/** @type {string} */ name) => engines.find((engine) => engine.name === name);
  const usual = engines.findLast(({ default_for }) => default_for.includes("PLAY"));
  const names = select(
    words.whichEngine,
    "engine",
    engines.map(({ name }) => [name, engineName(name)]),
    usual?.name,
  );
  return [
    ...conditions.when(
      (values) => values.opponent === "engine" && engines.length > 1,
      conditions.limited(names, (name, values) => plays(named(name), values)),
    ),
    ...conditions.when(
      (values) => values.opponent === "engine" && Boolean(named(values.engine ?? BUILT_IN)?.has_levels),
      conditions.limited(
        select(words.level, "level", [...levels(), ["adaptive", words.adaptive]], 3),
        (level, values) => level !== "adaptive" || (values.engine ?? BUILT_IN) === BUILT_IN,
      ),
    ),
  ];
}

/**
 * @param {Api.OfferedEngine | undefined} engine
 * @param {Values} values
 */
function plays(engine, values) {
  const size = Number(values.gomoku_size ?? values.go_size);
  const game = engine?.games.find(({ game }) => game.toLowerCase() === values.game);
  if (!game || !hasStones(values)) return Boolean(game);
  const ways = [...game.variants, ...game.scorings];
  return game.sizes.includes(size) && ways.some((way) => way === (values.variant ?? values.scoring));
}

/** @param {string} username */
export async function findUser(username) {
  /** @type {Api.User | null} */
  const user = await ifFound(get(`users?username=${encodeURIComponent(username.trim())}`));
  if (!user) throw new Refusal({ reason: "NO_SUCH_USER" });
  return user;
}

/**
 * @param {Values} values
 * @param {Api.User} [rival]
 */
async function opponent(values, rival) {
  if (rival || values.opponent === "user")
    return { user: { user_id: (rival ?? (await findUser(values.rival))).id } };
  if (values.opponent !== "engine") return { [values.opponent]: {} };
  const strength =
    values.level === "adaptive" ? { adaptive: true } : { level: Number(values.level) || undefined };
  return { engine: { name: values.engine, ...strength } };
}

/**
 * @param {Values} values
 * @param {Api.User} [rival]
 */
async function create(values, rival) {
  const { color, first_mover } = values;
  /** @type {Api.Game} */
  const game = await change("games", {
    ...terms(values),
    ...(color === "RANDOM" ? { first_mover: "RANDOM" } : { color, first_mover }),
    opponent: await opponent(values, rival),
    rated: "rated" in values,
    visibility: "public" in values ? "PUBLIC" : "PRIVATE",
    wait_ms: 0,
  });
  location.hash = `#/game/${game.id}`;
}
