//! A tournament as pure data: who has met whom, the standings, and the pairing of the next round.

mod round_robin;
mod standings;
mod swiss;

#[cfg(test)]
mod tests;

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use tengen_rules::{BySeat, Seat};

pub use self::standings::Standing;
use crate::lifecycle::{EnginePlayer, GameId, Millis, Rules, TimeControl, UserId};

/// A player is dropped on failing to turn up this often.
const MOST_NO_SHOWS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    RoundRobin,
    Swiss,
}

impl Format {
    pub fn most_players(self) -> u32 {
        match self {
            Format::RoundRobin => 100,
            Format::Swiss => 2000,
        }
    }

    pub fn most_rounds(self) -> u32 {
        match self {
            Format::RoundRobin => self.possible_rounds(self.most_players()),
            Format::Swiss => 30,
        }
    }

    /// The rounds in which so many players can each meet every other.
    pub fn possible_rounds(self, players: u32) -> u32 {
        match self {
            Format::RoundRobin if players % 2 == 1 => players,
            _ => players.saturating_sub(1),
        }
    }

    pub fn usual_rounds(self, players: u32) -> u32 {
        match self {
            Format::RoundRobin => self.possible_rounds(players),
            Format::Swiss => players.next_power_of_two().ilog2(),
        }
    }
}

/// What holds for the whole of a tournament. It is stored for good, so fields may only be added.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Conditions {
    pub format: Format,
    pub rules: Rules,
    pub time_control: TimeControl,
    pub rated: bool,
    pub pause: Millis,
    pub no_show_limit: Option<Millis>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contender {
    Person(UserId),
    Engine(EnteredEngine),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EnteredEngine {
    pub player: EnginePlayer,
    /// `None` for the built-in engine.
    pub name: Option<String>,
}

impl Contender {
    pub fn user(&self) -> Option<UserId> {
        match *self {
            Contender::Person(user) => Some(user),
            Contender::Engine(_) => None,
        }
    }
}

/// Counts from 1 in each tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntrantNumber(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Playing,
    Withdrawn,
    Removed,
    Dropped,
}

#[derive(Clone, Debug)]
pub struct Entrant {
    pub number: EntrantNumber,
    pub contender: Contender,
    pub status: Status,
}

/// What a round has brought one entrant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    Win,
    Draw,
    Loss,
    NoShow,
    Bye,
}

impl Mark {
    pub fn half_points(self) -> u32 {
        match self {
            Mark::Win | Mark::Bye => 2,
            Mark::Draw => 1,
            Mark::Loss | Mark::NoShow => 0,
        }
    }
}

/// One pairing of a round.
#[derive(Clone, Debug)]
pub struct Board {
    pub round: u32,
    /// By seat. A bye has one.
    pub entrants: Vec<EntrantNumber>,
    /// Empty until the game has ended.
    pub marks: Vec<Mark>,
    pub game: Option<GameId>,
}

/// A board as one of its entrants sees it.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub round: u32,
    pub opponent: Option<EntrantNumber>,
    pub game: Option<(GameId, Seat)>,
    pub mark: Option<Mark>,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub entrant: Entrant,
    pub cells: Vec<Cell>,
}

impl Row {
    pub fn half_points(&self) -> u32 {
        self.marks().map(Mark::half_points).sum()
    }

    pub fn count(&self, mark: Mark) -> usize {
        self.marks().filter(|&each| each == mark).count()
    }

    fn marks(&self) -> impl Iterator<Item = Mark> {
        self.cells.iter().filter_map(|cell| cell.mark)
    }

    fn is_playing(&self) -> bool {
        self.entrant.status == Status::Playing
    }
}

/// Who meets whom in one round, the top board first.
#[derive(Clone, Debug, Default)]
pub struct Round {
    pub pairs: Vec<BySeat<EntrantNumber>>,
    pub bye: Option<EntrantNumber>,
}

/// A row for each entrant, the top seed first.
pub struct Crosstable(Vec<Row>);

impl Crosstable {
    /// `entrants` come top seed first, and `boards` first round first.
    pub fn new(entrants: Vec<Entrant>, boards: &[Board]) -> Crosstable {
        let mut cells: HashMap<EntrantNumber, Vec<Cell>> = HashMap::new();
        for board in boards {
            for (index, (&number, seat)) in board.entrants.iter().zip(Seat::BOTH).enumerate() {
                cells.entry(number).or_default().push(Cell {
                    round: board.round,
                    opponent: board.entrants.get(1 - index).copied(),
                    game: board.game.map(|game| (game, seat)),
                    mark: board.marks.get(index).copied(),
                });
            }
        }
        let row = |entrant: Entrant| Row {
            cells: cells.remove(&entrant.number).unwrap_or_default(),
            entrant,
        };
        Crosstable(entrants.into_iter().map(row).collect())
    }

    /// Pairs `round` of `rounds`. `None` if the format's rules allow no pairing.
    ///
    /// A round robin keeps to its schedule, and so also pairs those who have left.
    pub fn pair(&self, format: Format, round: u32, rounds: u32) -> Option<Round> {
        match format {
            Format::RoundRobin => round_robin::pair(&self.0, round),
            Format::Swiss => swiss::pair(&self.0, rounds.saturating_sub(round)),
        }
    }

    /// Those who have failed to turn up once too often, the last time in `round`.
    pub fn absentees(&self, round: u32) -> Vec<EntrantNumber> {
        let missed = |cell: &Cell| cell.round == round && cell.mark == Some(Mark::NoShow);
        let is_absentee = |row: &&Row| {
            row.is_playing()
                && row.count(Mark::NoShow) >= MOST_NO_SHOWS
                && row.cells.last().is_some_and(missed)
        };
        let rows = self.0.iter().filter(is_absentee);
        rows.map(|row| row.entrant.number).collect()
    }
}
