// What the user may do now, besides playing on the board. The service says what that is.

import { word, words } from "../language.js";
import { isSolo, seatName } from "./describe.js";

/** @import { Choice } from "./controls.js" */
/** @import { Count } from "./count.js" */
/** @import { Table } from "./table.js" */

/**
 * What the game asks of the user at this moment.
 * @param {Table} table
 * @param {Count} count
 * @returns {(Choice | false)[]}
 */
export function decisions(table, count) {
  if (table.game.state === "WAITING") return seating(table);
  const claim = { name: "claim", label: words.claimFoul, run: () => table.act("claim-foul") };
  const asked = [...opening(table), ...counting(table, count)].filter(Boolean);
  const answers = offerAnswers(table);
  // An offer is answered first, so that its buttons are never mistaken for those of another question.
  if (answers.length > 0) return answers;
  return [...asked, table.may("CLAIM_FOUL") && claim, asked.length === 0 && withdrawal(table)];
}

/**
 * A button that leads to another page.
 * @param {string} name
 * @param {string} label
 * @param {string} route
 * @param {string} [style]
 * @returns {Choice}
 */
export function going(name, label, route, style) {
  return { name, label, style, run: () => location.assign(`#/${route}`) };
}

/** @param {Table} table */
function seating(table) {
  const isOpen =
    table.mySeats.length === 0 &&
    table.game.seats.some((seat) => !seat.user && seat.actions.includes("JOIN"));
  const join =
    table.game.rated && table.user?.role === "GUEST"
      ? going("register", words.registerToJoin, "account", "primary")
      : { name: "join", label: words.join, style: "primary", run: () => table.act("join") };
  if (table.may("DECLINE"))
    return [join, { name: "decline", label: words.decline, run: () => table.act("decline") }];
  return [
    isOpen && join,
    table.may("ABORT") && { name: "cancel", label: words.cancel, run: () => table.act("abort") },
  ];
}

/**
 * Declining comes first, where a press that was meant for something else would land.
 * @param {Table} table
 * @returns {Choice[]}
 */
function offerAnswers(table) {
  const offer = table.game.offers.find(({ seat }) => table.mySeats.every(({ number }) => number !== seat));
  if (!offer || !table.may("ANSWER_OFFER")) return [];
  const { id, kind } = offer;
  return [
    { name: `decline-${id}`, label: words.decline, run: () => table.act(`offers/${id}/decline`) },
    {
      name: `accept-${id}`,
      label: word(words.acceptOffer, kind),
      question: kind === "DRAW" ? words.confirmDraw : undefined,
      run: () => table.act(`offers/${id}/accept`),
    },
  ];
}

/** @param {Table} table */
function withdrawal(table) {
  const offer = table.game.offers.find(({ seat }) => table.mySeats.some(({ number }) => number === seat));
  return (
    !!offer && {
      name: `withdraw-${offer.id}`,
      label: words.withdraw,
      run: () => table.act(`offers/${offer.id}/withdraw`),
    }
  );
}

/**
 * @param {Table} table
 * @param {string} name
 * @param {string} label
 * @param {Api.Move} move
 * @returns {Choice}
 */
function moving(table, name, label, move) {
  const style = JSON.stringify(table.hint) === JSON.stringify(move) ? "hinted" : undefined;
  return { name, label, style, run: () => table.play(move) };
}

/** @param {Table} table */
function opening(table) {
  const step = table.game.position.gomoku?.opening_step;
  if (!step) return [];
  const points = [...(table.picks ?? [])];
  const counts = Array.from(
    { length: table.may("DECLARE_OFFERS") ? step.max_fifths : 0 },
    (_, place) => place + 1,
  );
  const offered = `${words.offerThese} (${points.length}/${step.fifth_count})`;
  return [
    table.may("CHOOSE_COLOR") && moving(table, "black", words.takeBlack, { choose_color: "BLACK" }),
    table.may("CHOOSE_COLOR") && moving(table, "white", words.takeWhite, { choose_color: "WHITE" }),
    table.may("ADD_STONES") && moving(table, "add", words.addStones, { add_stones: {} }),
    ...counts.map((count) => moving(table, `declare-${count}`, String(count), { declare_offers: count })),
    table.may("OFFER_FIFTHS") && {
      ...moving(table, "offer", offered, { offer_fifths: { points } }),
      isOff: points.length !== step.fifth_count,
    },
  ];
}

/**
 * @param {Table} table
 * @param {Count} count
 * @returns {(Choice | false)[]}
 */
function counting(table, count) {
  const { phase, counterProposer, resumption } = count;
  if (!phase?.score) return [];
  const resume = table.may("RESUME") &&
    resumption !== "refused" && {
      ...moving(table, "resume", words.resume, { resume: {} }),
      question: resumption === "ends" ? words.confirmLastResume : undefined,
    };
  if (table.picks) {
    const propose = moving(table, "propose", words.proposeDead, {
      propose_dead: { points: [...table.picks] },
    });
    return [
      { ...propose, style: "primary", question: count.isLastDispute ? words.confirmLastDispute : undefined },
      { name: "unmark", label: words.unmark, run: () => table.pick(new Set(phase.dead)) },
    ];
  }
  // The name has the stones in it, so that each proposal has a new button.
  const accept = moving(table, `accept ${phase.dead}`, words.acceptCount(count.outcome), {
    accept_dead: { points: phase.dead },
  });
  const question =
    counterProposer && count.lead <= 0
      ? words.confirmCounterProposal(seatName(counterProposer), count.outcome)
      : undefined;
  return [table.may("ACCEPT_DEAD") && { ...accept, question }, resume];
}

/**
 * The buttons that keep their places for the whole game, and are off while they do not apply.
 * @param {Table} table
 * @returns {(Choice | false)[]}
 */
export function tools(table) {
  const { game } = table;
  if (game.state !== "ACTIVE" || table.mySeats.length === 0 || table.isGone) return [];
  const { go, gomoku, lianliankan: tiles } = game.rules;
  const isBetweenPeople = !isSolo(game) && game.seats.every((seat) => seat.user);
  /** @type {(action: Api.Action, label: string, run: () => unknown) => Choice} */
  const tool = (action, label, run) => ({ name: action, label, run, isOff: !table.may(action) });
  const hasHints = !game.rated && (!game.tournament_id || Boolean(tiles?.hint_limit));
  const leave =
    isBetweenPeople && table.may("ABORT")
      ? { ...tool("ABORT", words.abort, () => table.act("abort")), question: words.confirmAbort }
      : { ...tool("RESIGN", words.resign, () => table.act("resign")), question: words.confirmResign };
  return [
    Boolean(go || gomoku?.variant === "RENJU") && {
      ...moving(table, "PASS", words.pass, { point: "pass" }),
      isOff: !table.may("PASS"),
    },
    Boolean(tiles) && tool("SHUFFLE", words.shuffle, () => table.play({ shuffle: {} })),
    game.undo !== "OFF" &&
      (isBetweenPeople
        ? tool("OFFER_UNDO", words.askUndo, () => table.undo())
        : tool("UNDO", words.undo, () => table.undo())),
    hasHints && tool("HINT", words.hint, () => table.askForHint()),
    (tiles ? isBetweenPeople : !isSolo(game)) && {
      ...tool("OFFER_DRAW", words.offerDraw, () => table.act("offers", { kind: "DRAW", wait_ms: 0 })),
      question: words.confirmDrawOffer,
    },
    { ...leave, style: "danger" },
  ];
}
