// Refusals and warnings in the page's words. The service's own are English, and meant for programmers.

import { Refusal } from "./api.js";
import { word, words } from "./language.js";

/**
 * The most exact words that there are for a failure.
 * @param {unknown} error
 */
export function explain(error) {
  if (!(error instanceof Refusal)) {
    console.error(error);
    return words.pageFailed;
  }
  const { reason, metadata } = error;
  const { cause = "", field = "", limit = "", foul, points, line, max } = metadata;
  if (foul) return words.foulRefused(word(words.foulKinds, foul));
  if (points) return words.mirrored(...points.split(" "));
  /** @type {Record<string, Record<string, string | undefined>>} */
  const { reasons, causes, fields, limits } = words.errors;
  const exact = limits[limit] ?? fields[field.split(".").at(-1) ?? ""] ?? causes[cause];
  const text = exact ?? reasons[reason] ?? words.refused;
  return [line && words.onLine(line), text, max && limit in limits && words.limitIs(max)]
    .filter(Boolean)
    .join(words.sentenceGap);
}

/** @param {Api.ImportWarning} warning */
export function explainWarning({ cause, game_numbers, line, value }) {
  /** @type {Record<string, ((value: string) => string) | undefined>} */
  const known = words.importWarnings;
  const names = { GOMOKU: words.games.gomoku, GO: words.games.go, ...words.variants };
  return [
    game_numbers.length > 0 && words.inGames(game_numbers),
    line > 0 && words.onLine(String(line)),
    known[cause]?.(word(names, value)) ?? words.otherWarning,
  ]
    .filter(Boolean)
    .join(words.sentenceGap);
}
