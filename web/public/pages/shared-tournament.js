// Where a tournament's shared link leads: its table and its games, with no sign-in.

import { get, isRefusal, sleep } from "../api.js";
import { h, replace } from "../dom.js";
import { gameTitle, seatName, standing } from "../game/describe.js";
import { date, word, words } from "../language.js";
import { follow } from "../stream.js";
import { pagedList } from "./paged-list.js";
import { deadLink } from "./shared.js";

/** The least time between two readings, since everybody at one address shares a rate limit. */
const PAUSE_MS = 3000;

/**
 * @param {string} token
 * @param {AbortSignal} signal
 */
export async function sharedTournamentPage(token, signal) {
  const path = `shared/${token}/tournament`;
  const heading = h("section", { class: "card" });
  const [table, games] = [standings(path), gameList(path, token)];
  const page = h(
    "div",
    { class: "tournament" },
    heading,
    h("section", { class: "card" }, h("h2", {}, words.standings), table.element),
    h("section", { class: "card" }, h("h2", {}, words.tournamentGames), games.element),
  );
  const gone = () => page.replaceWith(deadLink());

  /** @type {Api.Tournament} */
  let latest;
  let isReading = false;
  /** The `seq` that the lists have caught up with. */
  let shown = 0;
  async function catchUp() {
    const { seq } = latest;
    replace(heading, ...summary(latest));
    await Promise.all([table.reload(), games.reload()]);
    shown = seq;
  }
  /** @param {Api.Tournament} tournament */
  async function receive(tournament) {
    latest = tournament;
    if (isReading) return;
    isReading = true;
    while (shown < latest.seq && !signal.aborted) {
      await catchUp().catch((error) => isRefusal(error, "NOT_FOUND") && gone());
      await sleep(PAUSE_MS);
      if (!page.isConnected) break;
    }
    isReading = false;
  }

  try {
    latest = await get(path);
    await catchUp();
  } catch (error) {
    if (isRefusal(error, "NOT_FOUND")) return deadLink();
    throw error;
  }
  const resume = () => (latest.state === "FINISHED" ? null : `${path}/watch?after_seq=${latest.seq}`);
  follow({ path: resume, receive, connection: () => {}, gone }, signal);
  return page;
}

/** @param {Api.Tournament} tournament */
function summary(tournament) {
  const facts = [word(words.formats, tournament.format), gameTitle(tournament)];
  return [
    h("h1", {}, tournament.name),
    h("p", { class: "quiet" }, facts.join(" · ")),
    h("p", { role: "status" }, progress(tournament)),
  ];
}

/** @param {Api.Tournament} tournament */
function progress({ state, cancelled, round, rounds, start_time, next_round_time }) {
  if (state === "FINISHED") return cancelled ? words.calledOff : words.finished;
  if (state === "WAITING") return start_time ? words.startsAt(date(start_time)) : words.notStarted;
  const next = next_round_time && words.nextRoundAt(date(next_round_time));
  return [round > 0 && words.roundOf(round, rounds), next].filter(Boolean).join(" · ");
}

/** @param {string} path */
function standings(path) {
  const { rank, player, points, buchholz, sonnebornBerger } = words.columns;
  const titles = [rank, player, points, buchholz, sonnebornBerger];
  const body = h("tbody");
  const head = h("thead", {}, h("tr", {}, ...titles.map((title) => h("th", { scope: "col" }, title))));
  const read = async (/** @type {string} */ token) => {
    /** @type {Api.StandingPage} */
    const page = await get(`${path}/standings?page_token=${token}`);
    return { rows: page.standings.map(line), next: page.next_page_token };
  };
  return pagedList(read, words.noEntrants, body, h("table", {}, head, body));
}

/** @param {Api.Standing} entrant */
function line({ rank, user, engine, status, points, buchholz, sonneborn_berger }) {
  const remark = status !== "PLAYING" && h("small", {}, word(words.entrantStatuses, status));
  return h(
    "tr",
    {},
    h("td", {}, rank),
    h("th", { scope: "row" }, seatName({ user, engine }), remark),
    ...[points, buchholz, sonneborn_berger].map((figure) => h("td", {}, figure)),
  );
}

/**
 * @param {string} path
 * @param {string} link The tournament's token.
 */
function gameList(path, link) {
  /** @param {Api.Game} game */
  const row = (game) =>
    h(
      "li",
      {},
      h(
        "a",
        { href: `#/shared/${link}.${game.id}`, name: game.id },
        h(
          "div",
          {},
          h("b", {}, game.seats.map(seatName).join(" – ")),
          h("small", {}, words.round(game.round)),
        ),
        h("span", { class: game.state === "ACTIVE" ? "badge due" : "badge" }, score(game)),
      ),
    );
  return pagedList(async (token) => {
    /** @type {Api.GamePage} */
    const page = await get(`${path}/games?page_size=20&page_token=${token}`);
    return { rows: page.games.map(row), next: page.next_page_token };
  }, words.noRoundYet);
}

/** @param {Api.Game} game */
function score(game) {
  return [null, "1 – 0", "0 – 1"][game.result?.winner_seat ?? 0] ?? standing(game, null);
}
