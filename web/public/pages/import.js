// Importing a record, and importing it again if something was assumed wrongly.

import { change, ifFound } from "../api.js";
import { Conditions } from "../conditions.js";
import { card, h, replace } from "../dom.js";
import { button, form, input, select } from "../forms.js";
import { words } from "../language.js";
import { explain, explainWarning } from "../refusals.js";
import { gameRow } from "./game-list.js";

/** @import { Option, Values } from "../forms.js" */

export function importPage() {
  const outcome = h("div", { class: "stack" });
  const picker = h("input", { type: "file", hidden: true });
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    picker.value = "";
    if (file) await importFile(file, outcome);
  });
  const choose = button("import", words.chooseFile, () => picker.click(), { class: "primary" });
  return h(
    "div",
    { class: "medium stack" },
    card(words.import, h("p", { class: "quiet" }, words.importFormats), choose, picker),
    outcome,
  );
}

/**
 * @param {File} file
 * @param {HTMLElement} outcome Shows the games and their warnings, and a form to correct them.
 */
async function importFile(file, outcome) {
  const result = h("section", { class: "card", role: "status" });
  /** @type {Api.Game[]} */
  let stored = [];

  /** @param {Values} corrections */
  async function send(corrections) {
    const query = new URLSearchParams(Object.entries(corrections).filter(([, value]) => value));
    /** @type {Api.Imported} */
    const { games, warning_details: warnings } = await change(`games/import?${query}`, file);
    // The earlier games go only now, so that a refused correction loses nothing.
    const outdated = stored;
    stored = games;
    for (const { id } of outdated) await ifFound(change(`games/${id}`, null, "DELETE"));
    const items = [...new Set(warnings.map(explainWarning))].map((text) => h("li", {}, text));
    replace(
      result,
      h("h2", {}, words.imported(games.length)),
      items.length > 0 && h("ul", { class: "warnings" }, ...items),
      h("ul", { class: "rows" }, ...games.map((game) => gameRow(game, null))),
    );
  }

  replace(outcome);
  await send({}).catch((error) => replace(result, h("p", { class: "failure" }, explain(error))));
  replace(outcome, result, card(words.correctImport, correctionForm(send)));
}

/** @param {(corrections: Values) => Promise<void>} send */
function correctionForm(send) {
  /** @type {(options: Record<string, string>) => Option[]} */
  const orUnchanged = (options) => [["", words.asInFile], ...Object.entries(options)];
  const conditions = new Conditions();
  const fields = h(
    "div",
    { class: "fields" },
    select(words.game, "game", orUnchanged({ GOMOKU: words.games.gomoku, GO: words.games.go })),
    input(words.boardSize, { name: "size", type: "number", min: 5, max: 22, placeholder: words.asInFile }),
    ...conditions.when(
      (values) => values.game !== "GO",
      select(words.rules, "variant", orUnchanged(words.variants)),
    ),
    select(words.charset, "charset", orUnchanged(words.charsets)),
  );
  return conditions.govern(form(send, words.importAgain, fields));
}
