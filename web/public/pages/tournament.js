// A tournament's page: its table and its games, for a user or by a shared link.

import { get, ifFound, isRefusal, sleep } from "../api.js";
import { card, dotted, h, replace } from "../dom.js";
import { gameTitle, personName, playerNames, seatName, standing } from "../game/describe.js";
import { date, word, words } from "../language.js";
import { figureTable, linkRow, pagedList } from "../lists.js";
import { follow } from "../stream.js";
import { gameList } from "./game-list.js";
import { deadLink } from "./shared.js";
import { tournamentControls } from "./tournament-controls.js";

/** The least time between two readings. By a link, everybody at one address shares a rate limit. */
const PAUSE_MS = { signedIn: 500, shared: 3000 };

/**
 * @param {string} id The tournament's, or with no user its link's token.
 * @param {Api.User | null} user
 * @param {AbortSignal} signal
 */
export async function tournamentPage(id, user, signal) {
  const path = user ? `tournaments/${id}` : `shared/${id}/tournament`;
  const missing = () => deadLink(user ? words.errors.reasons.NOT_FOUND : undefined);
  /** @type {Api.Tournament | null} */
  const first = await ifFound(get(path));
  if (!first) return missing();
  let latest = first;

  /** @param {Api.Game} game */
  const row = (game) => {
    const route = user ? `game/${game.id}` : `shared/${id}.${game.id}`;
    return linkRow(route, playerNames(game), words.round(game.round), score(game), game.state === "ACTIVE");
  };
  const heading = h("div", { class: "status" });
  const table = standings(path, user);
  const games = gameList(() => `${path}/games?page_size=20`, row, words.noRoundYet);
  const controls = user && tournamentControls(first, user, receive);
  const page = h(
    "div",
    { class: "pair" },
    h("section", { class: "card wide" }, heading, controls?.forPlayer),
    card(words.standings, table.element),
    card(words.tournamentGames, games.element),
    controls?.forOrganizer,
  );
  const gone = () => page.replaceWith(missing());

  let isReading = false;
  /** The `seq` that the lists have caught up with. */
  let shown = 0;
  async function catchUp() {
    const tournament = latest;
    await Promise.all([table.reload(), games.reload(), controls?.draw(tournament)]);
    replace(heading, ...summary(tournament));
    shown = tournament.seq;
  }
  /** @param {Api.Tournament} tournament */
  async function receive(tournament) {
    if (tournament.seq > latest.seq) latest = tournament;
    if (isReading) return;
    isReading = true;
    while (shown < latest.seq && !signal.aborted) {
      await catchUp().catch((error) => isRefusal(error, "NOT_FOUND") && gone());
      await sleep(user ? PAUSE_MS.signedIn : PAUSE_MS.shared);
      if (!page.isConnected) break;
    }
    isReading = false;
  }

  await catchUp();
  const resume = () => (latest.state === "FINISHED" ? null : `${path}/watch?after_seq=${latest.seq}`);
  follow({ path: resume, receive, connection: () => {}, gone }, signal);
  return page;
}

/** @param {Api.Tournament} tournament */
function summary(tournament) {
  const { name, format, organizer, state, start_time, next_round_time } = tournament;
  const host = organizer && words.organizedBy(personName(organizer));
  const start = state === "WAITING" && start_time && words.startsAt(date(start_time));
  const next = next_round_time && words.nextRoundAt(date(next_round_time));
  return [
    h("h1", {}, name),
    h("p", { class: "quiet" }, dotted(word(words.formats, format), gameTitle(tournament), host)),
    h("p", { role: "status" }, dotted(progress(tournament), start, next)),
  ];
}

/** @param {Api.Tournament} tournament */
export function progress({ state, cancelled, round, rounds }) {
  if (state === "FINISHED") return cancelled ? words.calledOff : words.finished;
  return state === "WAITING" ? words.notStarted : words.roundOf(Math.max(round, 1), rounds);
}

/**
 * @param {string} path
 * @param {Api.User | null} viewer
 */
function standings(path, viewer) {
  /** @param {Api.Standing} entrant */
  const line = ({ rank, user, engine, status, points, buchholz, sonneborn_berger }) => {
    const name = seatName({ user, engine });
    const remark = status !== "PLAYING" && h("small", {}, word(words.entrantStatuses, status));
    return h(
      "tr",
      { class: Boolean(viewer && user?.id === viewer.id) && "mine" },
      h("td", {}, rank),
      h(
        "th",
        { scope: "row" },
        viewer && user ? h("a", { href: `#/player/${user.id}` }, name) : name,
        remark,
      ),
      ...[points, buchholz, sonneborn_berger].map((figure) => h("td", {}, figure)),
    );
  };
  const read = async (/** @type {string} */ token) => {
    /** @type {Api.StandingPage} */
    const page = await get(`${path}/standings?page_token=${token}`);
    return { rows: page.standings.map(line), next: page.next_page_token };
  };
  const { rank, player, points, buchholz, sonnebornBerger } = words.columns;
  const body = h("tbody");
  const table = figureTable([rank, player, points, buchholz, sonnebornBerger], body);
  table.append(h("caption", {}, words.tieBreaks));
  return pagedList(read, words.noEntrants, body, table);
}

/** @param {Api.Game} game */
function score(game) {
  return [null, "1 – 0", "0 – 1"][game.result?.winner_seat ?? 0] ?? standing(game, null);
}
