// The API's shapes, from the OpenAPI document.

import type { components } from "./openapi.js";

type Schemas = components["schemas"];

/** The fields that an answer may leave out, besides messages: those of a `oneof`, and `optional` ones. */
type Unsettable = "margin" | "hints_left" | "shuffles_left" | "record_name";

type IsAlwaysWritten<T, K extends keyof T> = K extends Unsettable
  ? false
  : NonNullable<T[K]> extends string | number | boolean | unknown[]
    ? true
    : false;

/** A message as the service writes it, with its default values. */
type Answer<T> = T extends (infer Item)[]
  ? Answer<Item>[]
  : T extends object
    ? { [K in keyof T as IsAlwaysWritten<T, K> extends true ? K : never]-?: Answer<NonNullable<T[K]>> } & {
        [K in keyof T as IsAlwaysWritten<T, K> extends true ? never : K]?: Answer<NonNullable<T[K]>>;
      }
    : T;

declare global {
  namespace Api {
    type Action = Schemas["Seat.Action"];
    type Move = Schemas["Move"];
    type Opponent = Schemas["Opponent"];
    type Problem = Schemas["Problem"];
    type Rules = Schemas["Rules"];
    type TimeControl = Schemas["TimeControl"];

    type Cell = Answer<Schemas["Cell"]>;
    type Event = Answer<Schemas["Event"]>;
    type Game = Answer<Schemas["Game"]>;
    type GamePage = Answer<Schemas["ListGamesResponse"]>;
    type GameUpdate = Required<Answer<Schemas["GameUpdate"]>>;
    type Imported = Answer<Schemas["ImportGamesResponse"]>;
    type MovePage = Answer<Schemas["ListMovesResponse"]>;
    type Position = Answer<Schemas["Position"]>;
    type Review = Answer<Schemas["Review"]>;
    type Seat = Answer<Schemas["Seat"]>;
    type Session = Required<Answer<Schemas["Session"]>>;
    type SharedLink = Answer<Schemas["SharedLink"]>;
    type TileBoard = Answer<Schemas["TileBoard"]>;
    type User = Answer<Schemas["User"]>;
    type UserPage = Answer<Schemas["ListUsersResponse"]>;
  }
}
