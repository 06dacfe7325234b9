// Plays tournaments with mixed results, and holds their tables to those of `tournament-organizer`.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import Manager from "tournament-organizer";
import type { components } from "./generated/api.js";

type Schemas = components["schemas"];
type Line = Schemas["TournamentStanding"];

const [url, key] = process.argv.slice(2);

async function call<T>(path: string, body?: object, person?: string): Promise<T> {
  const response = await fetch(`${url}/v1/${path}`, {
    method: body ? "POST" : "GET",
    headers: { authorization: `Bearer ${key}`, ...(person && { "tengen-user": person }) },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(60_000),
  });
  assert(response.ok, `${path}: ${await response.clone().text()}`);
  return response.json();
}

/** Gives the final table. A quarter of the games are drawn, and one player withdraws in round 2. */
async function play(format: string, count: number, rounds?: number): Promise<Line[]> {
  const { id } = await call<Schemas["Tournament"]>("tournaments", {
    name: "Tie-breaks",
    format,
    rounds,
    rules: { gomoku: {} },
    time_control: { per_move: { limit_ms: 600_000 } },
    players: Array.from({ length: count }, (_, number) => ({ external_id: `${count}-${number}` })),
  });
  const path = `tournaments/${id}`;
  let played = 0;
  let now = await call<Schemas["Tournament"]>(`${path}/start`, {});
  for (; now.state !== "FINISHED"; now = await call(path)) {
    const { games } = await call<Schemas["ListGamesResponse"]>(`${path}/games?state=ACTIVE`);
    if (games[0]?.round === 2) await call(`${path}/withdraw`, { entrant_number: 1 });
    for (const game of games) {
      const people = game.seats.map((seat) => seat.user?.external_id);
      if (++played % 4 !== 0) await call(`games/${game.id}/resign`, {}, people[(played % 3) % 2]);
      else for (const person of people) await call(`games/${game.id}/offers`, { kind: "DRAW" }, person);
    }
    await sleep(100);
  }
  return (await call<Schemas["ListTournamentStandingsResponse"]>(`${path}/standings`)).standings;
}

/** The other program's standings for the same results. */
function theirTable(lines: Line[]) {
  const score = (line: Line | undefined, round: number) => {
    const result = line?.rounds.find((each) => each.round === round)?.result;
    const is = (...results: string[]) => Number(results.includes(result ?? ""));
    return { win: is("WIN", "BYE"), loss: is("LOSS"), draw: is("DRAW") };
  };
  const meetings = lines.flatMap((line) =>
    line.rounds.map(({ round, opponent_number: number }) => ({
      id: `${round}-${Math.min(line.entrant_number, number || Infinity)}`,
      round,
      line,
      other: lines.find((each) => each.entrant_number === number),
    })),
  );
  const name = (line?: Line) => (line ? String(line.entrant_number) : null);
  const tournament = new Manager().loadTournament({
    id: "copy",
    name: "Copy",
    status: "complete",
    round: Math.max(...meetings.map(({ round }) => round)),
    players: lines.map((line) => ({
      id: String(line.entrant_number),
      name: "",
      active: true,
      value: 0,
      meta: {},
      matches: meetings
        .filter((meeting) => meeting.line === line)
        .map(({ id, round, other }) => ({
          ...score(line, round),
          id,
          opponent: name(other),
          bye: !other,
          pairUpDown: false,
          seating: null,
        })),
    })),
    matches: [...new Map(meetings.map((meeting) => [meeting.id, meeting])).values()].map(
      ({ id, round, line, other }, match) => ({
        id,
        round,
        match,
        active: false,
        bye: !other,
        loss: false,
        player1: { id: name(line), ...score(line, round) },
        player2: { id: name(other), ...score(other, round) },
        path: { win: null, loss: null },
        meta: {},
      }),
    ),
    seating: false,
    sorting: "none",
    scoring: { bestOf: 1, win: 1, draw: 0.5, loss: 0, bye: 1, tiebreaks: ["solkoff", "sonneborn berger"] },
    stageOne: { format: "swiss", consolation: false, rounds: 0, initialRound: 1, maxPlayers: 0 },
    stageTwo: { format: null, consolation: false, advance: { value: 0, method: "all" } },
    meta: {},
  });
  return tournament.getStandings().map(({ player, matchPoints, tiebreaks }) => ({
    number: Number(player.getId()),
    figures: [matchPoints, tiebreaks.solkoff, tiebreaks.sonnebornBerger],
  }));
}

const tables = await Promise.all([play("SWISS", 9, 4), play("SWISS", 24), play("ROUND_ROBIN", 5)]);
for (const lines of tables) {
  const ours = lines.map((line) => ({
    number: line.entrant_number,
    figures: [line.points, line.buchholz, line.sonneborn_berger],
  }));
  const theirs = theirTable(lines);
  // Players who are level may come in either order, so the order and the owners are compared apart.
  assert.deepEqual(
    ours.map(({ figures }) => figures),
    theirs.map(({ figures }) => figures),
  );
  assert.deepEqual(new Set(ours), new Set(theirs));
}
console.log(`the tie-breaks of ${tables.flat().length} players agree`);
