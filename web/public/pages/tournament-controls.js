// What a user can do in a tournament, as a player and as its organiser.

import { change, getAll, once } from "../api.js";
import { card, h, replace } from "../dom.js";
import { button, form, input, select } from "../forms.js";
import { seatName } from "../game/describe.js";
import { download } from "../game/export.js";
import { shareControl } from "../game/links.js";
import { words } from "../language.js";
import { findUser } from "./new-game.js";
import { levels } from "./terms.js";

/**
 * @param {Api.Tournament} first
 * @param {Api.User} user
 * @param {(tournament: Api.Tournament) => unknown} receive Is given the answer to each change.
 */
export function tournamentControls(first, user, receive) {
  const path = `tournaments/${first.id}`;
  const isInCharge = first.organizer?.id === user.id || user.role === "ADMIN";
  /** @type {(route: string, body?: object) => Promise<void>} */
  const act = async (route, body) => void receive(await change(`${path}/${route}`, body));

  /** @type {(route: string, label: string, question: string, style?: string) => HTMLElement} */
  const asking = (route, label, question, style) =>
    button(route, label, () => confirm(question) && act(route), { class: style });
  const remove = async () => {
    if (!confirm(words.confirmDelete(first.name))) return;
    await once("DELETE", path);
    location.hash = "#/tournaments";
  };
  const buttons = {
    join: button("join", words.enter, () => act("join"), { class: "primary" }),
    withdraw: asking("withdraw", words.leaveTournament, words.confirmWithdraw),
    start: asking("start", words.startTournament, words.confirmStart, "primary"),
    cancel: asking("cancel", words.cancelTournament, words.confirmCancel, "danger"),
    save: button("export", words.downloadGames, () => download(`${path}/export?format=SGF`)),
    remove: button("delete", words.delete, remove, { class: "danger" }),
  };
  const myGame = h("a", { class: "button primary", name: "my-game" }, words.playYourGame);

  const bye = h("p");

  const entering = [
    form(
      async (values, element) => {
        await act("join", { user_id: (await findUser(values.player)).id });
        element.reset();
      },
      words.addPlayer,
      input(words.theirUsername, { name: "player", required: true, autocapitalize: "none" }),
    ),
    form(
      (values) => act("join", { engine: { level: Number(values.level) } }),
      words.addEngine,
      select(words.level, "level", levels(), 3),
    ),
  ];
  const entrants = h("div");
  const removing = form(
    (values) => act("withdraw", { entrant_number: Number(values.entrant) }),
    words.removePlayer,
    entrants,
  );
  for (const element of [...entering, removing]) element.className = "inline";

  /** @param {Api.Tournament} tournament */
  async function draw({ state, format, round, rounds, rules }) {
    /** @type {Api.Standing[]} */
    const all = await getAll(`${path}/standings`, "standings");
    const playing = all.filter(({ status }) => status === "PLAYING");
    const mine = all.find((entrant) => entrant.user?.id === user.id);
    const game = state === "ACTIVE" && mine?.rounds.find(({ result }) => result === "UNDECIDED");
    const isOver = state === "FINISHED";
    const takesEntries = state === "WAITING" || (!isOver && format === "SWISS" && round < rounds);
    const mayReturn = !isOver && mine?.status === "WITHDRAWN" && round < rounds;

    const own = mine?.rounds.find((played) => played.round === round);
    bye.hidden =
      state !== "ACTIVE" || mine?.status !== "PLAYING" || (own ? own.result !== "BYE" : format === "SWISS");
    bye.textContent = own ? words.youHaveBye : words.youSitOut;
    myGame.hidden = !game;
    if (game) myGame.href = `#/game/${game.game_id}`;
    buttons.join.hidden = mine ? !mayReturn : !takesEntries;
    buttons.withdraw.hidden = isOver || mine?.status !== "PLAYING";
    buttons.start.hidden = !isInCharge || state !== "WAITING";
    buttons.save.hidden = round === 0 || Boolean(rules.lianliankan);
    buttons.cancel.hidden = isOver;
    buttons.remove.hidden = !isOver;
    for (const element of entering) element.hidden = !takesEntries;
    removing.hidden = isOver || playing.length === 0;
    // The choice survives a redrawing, and starts empty, so that nobody is removed unseen.
    const chosen = Number(entrants.querySelector("select")?.value);
    /** @type {import("../forms.js").Option[]} */
    const names = playing.map((entrant) => [entrant.entrant_number, seatName(entrant)]);
    replace(entrants, select(words.columns.player, "entrant", [["", "–"], ...names], chosen));
    entrants.querySelector("select")?.toggleAttribute("required", true);
  }

  const forOrganizer =
    isInCharge &&
    card(
      words.organizing,
      ...entering,
      removing,
      shareControl(path, "shared-tournament", words.shareTournament),
      h("div", { class: "buttons" }, buttons.cancel, buttons.remove),
    );
  const forPlayer = h(
    "div",
    { class: "buttons" },
    bye,
    myGame,
    buttons.start,
    buttons.join,
    buttons.withdraw,
    buttons.save,
  );
  return { forPlayer, forOrganizer, draw };
}
