// The API's shapes, from the OpenAPI document.

import type { components } from "./openapi.js";

type Schemas = components["schemas"];

declare global {
  namespace Api {
    type Action = Schemas["Seat.Action"];
    type Move = Schemas["Move"];
    type Problem = Schemas["Problem"];
    type Rules = Schemas["Rules"];
    type TimeControl = Schemas["TimeControl"];

    type Cell = Schemas["Cell"];
    type Event = Schemas["Event"];
    type Game = Schemas["Game"];
    type GamePage = Schemas["ListGamesResponse"];
    type GameUpdate = Schemas["GameUpdate"];
    type Imported = Schemas["ImportGamesResponse"];
    type MovePage = Schemas["ListMovesResponse"];
    type OfferedEngine = Schemas["OfferedEngine"];
    type Position = Schemas["Position"];
    type Review = Schemas["Review"];
    type Seat = Schemas["Seat"];
    type Session = Schemas["Session"];
    type SharedLink = Schemas["SharedLink"];
    type Standing = Schemas["TournamentStanding"];
    type StandingPage = Schemas["ListTournamentStandingsResponse"];
    type Tournament = Schemas["Tournament"];
    type TileBoard = Schemas["TileBoard"];
    type User = Schemas["User"];
    type UserPage = Schemas["ListUsersResponse"];
  }
}
