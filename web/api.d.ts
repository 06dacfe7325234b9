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
    type GameSummary = Schemas["GameSummary"];
    type GameUpdate = Schemas["GameUpdate"];
    type Imported = Schemas["ImportGamesResponse"];
    type ImportWarning = Schemas["ImportWarning"];
    type Invitation = Schemas["Invitation"];
    type Leaderboard = Schemas["ListLeaderboardResponse"];
    type OfferedEngine = Schemas["OfferedEngine"];
    type PlayedMove = Schemas["PlayedMove"];
    type Player = Schemas["Player"];
    type Position = Schemas["Position"];
    type Review = Schemas["Review"];
    type ReviewedMove = Schemas["ReviewedMove"];
    type Score = Schemas["Score"];
    type Seat = Schemas["Seat"];
    type Session = Schemas["Session"];
    type SharedLink = Schemas["SharedLink"];
    type SignInOptions = Schemas["SignInOptions"];
    type Standing = Schemas["TournamentStanding"];
    type StandingPage = Schemas["ListTournamentStandingsResponse"];
    type Tournament = Schemas["Tournament"];
    type TournamentPage = Schemas["ListTournamentsResponse"];
    type TileBoard = Schemas["TileBoard"];
    type User = Schemas["User"];
    type UserRecord = Schemas["UserRecord"];
    type UserPage = Schemas["ListUsersResponse"];
  }
}
