// Plays a game and saves its picture, by the types generated from the OpenAPI document.

import { writeFile } from "node:fs/promises";
import createClient from "openapi-fetch";
import type { components, paths } from "./generated/api.js";

type Schemas = components["schemas"];

const [baseUrl, picturePath] = process.argv.slice(2);
if (!baseUrl || !picturePath) throw new Error("usage: play.js URL PICTURE");

const api = createClient<paths>({ baseUrl, signal: AbortSignal.timeout(120_000) });

function succeeded<T>(answer: { data?: T; error?: Schemas["Problem"] }): T {
  if (answer.data === undefined) throw new Error(answer.error?.detail);
  return answer.data;
}

const session = succeeded(await api.POST("/v1/auth/guest", { body: { display_name: "TypeScript" } }));
api.use({
  onRequest: ({ request }) => request.headers.set("Authorization", `Bearer ${session.access_token}`),
});

let game = succeeded(
  await api.POST("/v1/games", {
    body: { rules: { gomoku: { size: 9 } }, opponent: { engine: { level: 1 } } },
  }),
);
const params = { path: { game_id: game.id } };

const { error } = await api.POST("/v1/games/{game_id}/moves", { params, body: { point: "o15" } });
const offBoard: Schemas["Reason"] = "POINT_OFF_BOARD";
if (error?.reason !== offBoard) throw new Error("a point off the board was not refused");

while (game.state === "ACTIVE") {
  const hint = succeeded(await api.POST("/v1/games/{game_id}/hint", { params, body: { think_ms: 20 } }));
  game = succeeded(await api.POST("/v1/games/{game_id}/moves", { params, body: hint.move })).game;
}

const stream = succeeded(await api.GET("/v1/games/{game_id}/watch", { params, parseAs: "text" }));
type Streamed = paths["/v1/games/{game_id}/watch"]["get"]["responses"][200]["content"]["text/event-stream"];
const lines = stream.split("\n").filter((line) => line.startsWith("data:"));
const events: Streamed[] = lines.map((line) => JSON.parse(line.slice("data:".length)));
if (events.at(-1)?.seq !== game.seq) throw new Error("the stream ended early");

const picture = await api.GET("/v1/games/{game_id}/export", {
  params: { ...params, query: { format: "PNG" } },
  parseAs: "arrayBuffer",
});
await writeFile(picturePath, new Uint8Array(succeeded(picture)));
console.log(session.user.display_name, game.state, game.rules.gomoku?.size.toFixed());
