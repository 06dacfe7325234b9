// The page in English. Every other language has this one's type.

import { game } from "./game.js";
import { refusals } from "./refusals.js";
import { site } from "./site.js";

/** @typedef {(...values: string[]) => string} OfText */
/** @typedef {(...values: number[]) => string} OfNumbers */

export const en = { ...site, ...game, ...refusals };
