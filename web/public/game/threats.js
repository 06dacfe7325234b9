// Gomoku's fours and open threes, shown to those who ask for them.

import { checkbox } from "../forms.js";
import { word, words } from "../language.js";
import { recall, remember } from "../storage.js";

/** @import { Table } from "./table.js" */

/** @param {Table} table */
function hasThreats({ game: { rules, rated }, isReadOnly }) {
  return Boolean(rules.gomoku) && rules.gomoku?.fouls !== "CLAIM" && !rated && !isReadOnly;
}

/** @param {Table} table */
export function threatSwitch(table) {
  const onchange = () => {
    remember("threats", element.querySelector("input")?.checked);
    table.onChange();
  };
  const element = checkbox(words.showThreats, "threats", { checked: Boolean(recall("threats")), onchange });
  return hasThreats(table) && element;
}

/**
 * @param {Table} table
 * @param {Api.Position} position
 */
export function shownThreats(table, { gomoku }) {
  return gomoku && hasThreats(table) && recall("threats") && gomoku.winning_line.length === 0
    ? gomoku.threats
    : [];
}

/**
 * The threat that matters most to the side that is to move.
 * @param {Table} table
 */
export function threatAdvice(table) {
  const { position } = table.game;
  const threats = shownThreats(table, position);
  const isOwn = (/** @type {{ color: string }} */ { color }) => color === position.gomoku?.to_move;
  const fours = threats.filter(({ kind }) => kind !== "OPEN_THREE");
  const threat = fours.find(isOwn) ?? fours[0] ?? threats.find(isOwn) ?? threats[0];
  if (!threat) return undefined;
  const fact = words.hasThreat(word(words.colors, threat.color), word(words.threatKinds, threat.kind));
  const isAnswerable = !isOwn(threat) && threat.answers.length > 0;
  return isAnswerable ? `${fact}${words.sentenceGap}${words.answerAt(threat.answers)}` : fact;
}
