// Saving a game as a record, or the position that is shown as a picture.

import { call, showingProgress } from "../api.js";
import { h } from "../dom.js";
import { button } from "../forms.js";
import { words } from "../language.js";

/** @import { Replay } from "./replay.js" */

const PICTURES = ["PNG", "SVG"];

/** @param {Replay} replay */
export function exportRow(replay) {
  const { gomoku, go } = replay.table.game.rules;
  const formats = [...(gomoku ? ["SGF", "PSQ", "CSV"] : go ? ["SGF", "CSV"] : []), ...PICTURES];
  const buttons = formats.map((format) =>
    button(format, format, () => save(replay, format), { class: "plain" }),
  );
  return h("div", { class: "exports" }, h("span", {}, words.export), ...buttons);
}

/**
 * @param {Replay} replay
 * @param {string} format
 */
function save(replay, format) {
  const ply = PICTURES.includes(format) && !replay.isLive ? `&ply=${replay.ply}` : "";
  const { table } = replay;
  return table.unlessGone(download(`${table.path}/export?format=${format}${ply}`));
}

/** @param {string} path */
export async function download(path) {
  const response = await showingProgress(call(path));
  const name = /filename="([^"]+)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1];
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: name ?? true }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
