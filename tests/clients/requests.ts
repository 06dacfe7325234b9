// What the generated types must refuse. It is only compiled.

import type { paths } from "./generated/api.js";

type Post<Path extends keyof paths> = paths[Path]["post"];
type Takes<Path extends keyof paths, Body> =
  Post<Path> extends { requestBody: { content: { "application/json": infer Wanted } } }
    ? Body extends Wanted
      ? "taken"
      : "refused"
    : "the body may be left out";

type Empty = Record<never, never>;
type Solo = { opponent: { solo: Record<string, never> } };

export const whole: Takes<"/v1/games", Solo & { rules: { go: Empty } }> = "taken";
export const nothing: Takes<"/v1/games", Empty> = "refused";
export const noGame: Takes<"/v1/games", Solo & { rules: Empty }> = "refused";
export const noMove: Takes<"/v1/games/{game_id}/moves", { wait_ms: 0 }> = "refused";
export const noPassword: Takes<"/v1/auth/login", { username: "ada" }> = "refused";
export const guest: Takes<"/v1/auth/guest", Empty> = "the body may be left out";
