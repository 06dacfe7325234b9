// The buttons for what the user may do now. The service says what that is.

import { h } from "../dom.js";
import { button } from "../forms.js";
import { word, words } from "../language.js";
import { copyableLink, pageLink } from "./links.js";

/** @import { Child } from "../dom.js" */
/** @import { Table } from "./table.js" */

/** @param {Table} table */
export function controls(table) {
  return [invitation(table), ...offers(table), row(...decisions(table)), row(...always(table))];
}

/** @param {Child[]} buttons */
function row(...buttons) {
  return buttons.some(Boolean) && h("div", { class: "buttons" }, ...buttons);
}

/** @param {Table} table */
function invitation({ game }) {
  if (game.state !== "WAITING" || !game.invite_code) return null;
  const value = pageLink(`join/${game.invite_code}/${game.id}`);
  return copyableLink("invite", words.inviteLink, value, { class: "primary" });
}

/** @param {Table} table */
function offers(table) {
  return table.game.offers.map((offer) => {
    const isMine = table.mySeats.some((seat) => seat.number === offer.seat);
    /** @param {"accept" | "decline" | "withdraw"} answer */
    const choice = (answer) =>
      button(`${answer}-${offer.id}`, words[answer], () => table.act(`offers/${offer.id}/${answer}`), {
        class: answer === "accept" && "primary",
      });
    return h(
      "div",
      { class: "offer", role: "alert" },
      h("p", {}, word(isMine ? words.myOffers : words.theirOffers, offer.kind)),
      isMine
        ? row(choice("withdraw"))
        : table.may("ANSWER_OFFER") && row(choice("accept"), choice("decline")),
    );
  });
}

/**
 * The moves that are not made on the board.
 * @param {Table} table
 */
function decisions(table) {
  const { gomoku, go } = table.game.position;
  const step = gomoku?.opening_step;
  const picks = [...(table.picks ?? [])];
  const dead = go?.scoring_phase?.dead ?? [];
  const isMarked = table.picks !== null;

  /**
   * @param {Api.Action} action
   * @param {string} label
   * @param {Api.Move} move
   */
  const moving = (action, label, move, disabled = false) => {
    const isHinted = JSON.stringify(table.hint) === JSON.stringify(move);
    const attributes = { class: isHinted && "hinted", disabled };
    return table.may(action) && button(`${action}-${label}`, label, () => table.play(move), attributes);
  };
  const counts = Array.from({ length: step?.max_fifths ?? 0 }, (_, place) => place + 1);
  const offered = `${words.offerThese} (${picks.length}/${step?.fifth_count})`;
  return [
    moving("CHOOSE_COLOR", words.takeBlack, { choose_color: "BLACK" }),
    moving("CHOOSE_COLOR", words.takeWhite, { choose_color: "WHITE" }),
    moving("ADD_STONES", words.addStones, { add_stones: {} }),
    ...counts.map((count) => moving("DECLARE_OFFERS", String(count), { declare_offers: count })),
    moving("OFFER_FIFTHS", offered, { offer_fifths: { points: picks } }, picks.length !== step?.fifth_count),
    !isMarked && moving("ACCEPT_DEAD", words.acceptCount, { accept_dead: { points: dead } }),
    isMarked && moving("PROPOSE_DEAD", words.proposeDead, { propose_dead: { points: picks } }),
    moving("RESUME", words.resume, { resume: {} }),
    moving("PASS", words.pass, { point: "pass" }),
    moving("SHUFFLE", words.shuffle, { shuffle: {} }),
  ];
}

/** @param {Table} table */
function always(table) {
  /**
   * @param {Api.Action} action
   * @param {string} label
   * @param {() => unknown} onclick
   */
  const acting = (action, label, onclick, style = "") =>
    table.may(action) && button(action, label, onclick, { class: style });
  return [
    acting("JOIN", words.join, () => table.act("join"), "primary"),
    acting("DECLINE", words.decline, () => table.act("decline")),
    acting("CLAIM_FOUL", words.claimFoul, () => table.act("claim-foul")),
    acting("UNDO", words.undo, () => table.undo()),
    acting("OFFER_UNDO", words.askUndo, () => table.undo()),
    acting("HINT", words.hint, () => table.askForHint()),
    acting("OFFER_DRAW", words.offerDraw, () => table.act("offers", { kind: "DRAW" })),
    acting("ABORT", words.abort, () => table.act("abort")),
    acting("RESIGN", words.resign, () => confirm(words.confirmResign) && table.act("resign"), "danger"),
  ];
}
