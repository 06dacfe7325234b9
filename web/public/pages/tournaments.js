// The list of tournaments, and the form that creates one.

import { change, get } from "../api.js";
import { Conditions } from "../conditions.js";
import { card, dotted, h } from "../dom.js";
import { checkbox, form, input, rememberSettings, select } from "../forms.js";
import { gameTitle, span } from "../game/describe.js";
import { word, words } from "../language.js";
import { linkRow, pagedList } from "../lists.js";
import { termFields, terms } from "./terms.js";
import { progress } from "./tournament.js";

/** @import { Values } from "../forms.js" */

const BREAKS_MS = [0, 60_000, 300_000, 900_000];

/** @param {Api.User} user */
export async function tournamentsPage(user) {
  const list = pagedList(async (token) => {
    /** @type {Api.TournamentPage} */
    const page = await get(`tournaments?page_size=10&page_token=${token}`);
    return { rows: page.tournaments.map(row), next: page.next_page_token };
  }, words.noTournaments);
  await list.reload();
  return h(
    "div",
    { class: "pair" },
    card(words.tournaments, list.element),
    card(words.newTournament, newForm(user)),
  );
}

/** @param {Api.Tournament} tournament */
function row(tournament) {
  const { id, name, format, player_count, state } = tournament;
  const facts = dotted(word(words.formats, format), gameTitle(tournament), words.players(player_count));
  return linkRow(`tournaments/${id}`, name, facts, progress(tournament), state === "WAITING");
}

/** @param {Api.User} user */
function newForm(user) {
  const conditions = new Conditions();
  const element = form(
    (values) => create(values, user),
    words.create,
    input(words.tournamentName, { name: "name", required: true }),
    ...termFields(conditions, true),
    h(
      "div",
      { class: "fields" },
      select(words.format, "format", Object.entries(words.formats)),
      ...conditions.when(
        (values) => values.format === "SWISS",
        input(words.rounds, { name: "rounds", type: "number", min: 1, max: 30, placeholder: words.usual }),
      ),
      conditions.note((values) => word(words.formatNotes, values.format)),
      select(
        words.breakBetweenRounds,
        "break_ms",
        BREAKS_MS.map((ms) => [ms, ms ? span(ms) : words.none]),
      ),
      checkbox(words.iPlayToo, "plays", { checked: true }),
      user.role !== "GUEST" && checkbox(words.rated, "rated"),
    ),
    input(words.optionalStart, { name: "start_time", type: "datetime-local" }),
  );
  rememberSettings(element, "new-tournament");
  return conditions.govern(element);
}

/**
 * @param {Values} values
 * @param {Api.User} user
 */
async function create(values, user) {
  /** @type {Api.Tournament} */
  const { id } = await change("tournaments", {
    ...terms(values),
    name: values.name,
    format: values.format,
    rounds: Number(values.rounds) || undefined,
    break_ms: Number(values.break_ms),
    rated: "rated" in values,
    start_time: values.start_time ? new Date(values.start_time).toISOString() : undefined,
    players: "plays" in values ? [{ user_id: user.id }] : [],
  });
  location.hash = `#/tournaments/${id}`;
}
