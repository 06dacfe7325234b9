// The page in Simplified Chinese.

import { game } from "./game.js";
import { refusals } from "./refusals.js";
import { site } from "./site.js";

export const zh = { ...site, ...game, ...refusals };
