//! The GTP commands, and what they remember between them.

use std::str::FromStr;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use tengen_rules::go::{Komi, Position, handicap_points, most_handicap};
use tengen_rules::{Color, Move, NotationError, Point};

use super::clock::Clock;
use super::game::Game;
use super::{Failure, Settings};
use crate::go::{Choice, Engine};
use crate::{Lanes, Limits};

const COMMANDS: [&str; 22] = [
    "boardsize",
    "clear_board",
    "final_score",
    "final_status_list",
    "fixed_handicap",
    "genmove",
    "kgs-genmove_cleanup",
    "known_command",
    "komi",
    "list_commands",
    "name",
    "place_free_handicap",
    "play",
    "protocol_version",
    "quit",
    "reg_genmove",
    "set_free_handicap",
    "showboard",
    "time_left",
    "time_settings",
    "undo",
    "version",
];

type Answer = Result<String, Failure>;

pub struct Session {
    settings: Settings,
    engine: Engine,
    game: Game,
    /// What each side's clock shows when a game begins.
    full_clock: Option<Clock>,
    clocks: [Option<Clock>; 2],
    /// GTP has no way to interrupt a command, so this is never set.
    stop: AtomicBool,
}

impl Session {
    pub fn new(settings: Settings) -> Session {
        Session {
            settings,
            engine: Engine::with(settings.network, Lanes::widest()),
            game: Game::new(),
            full_clock: None,
            clocks: [None; 2],
            stop: AtomicBool::new(false),
        }
    }

    pub fn answer(&mut self, command: &str, arguments: &[&str]) -> Answer {
        match (command, arguments) {
            ("protocol_version", []) => Ok("2".to_owned()),
            ("name", []) => Ok("Tengen".to_owned()),
            ("version", []) => Ok(env!("CARGO_PKG_VERSION").to_owned()),
            ("known_command", [name]) => Ok(COMMANDS.contains(name).to_string()),
            ("list_commands", []) => Ok(COMMANDS.join("\n")),
            ("genmove", [side]) => self.play_own_move(color(side)?, self.settings.captures_dead),
            ("kgs-genmove_cleanup", [side]) => self.play_own_move(color(side)?, true),
            ("reg_genmove", [side]) => {
                let choice = self.choose(color(side)?, self.settings.captures_dead)?;
                Ok(self.choice_name(choice))
            }
            ("fixed_handicap", [stones]) => self.place_handicap(number(stones)?),
            ("place_free_handicap", [stones]) => {
                let most = most_handicap(self.game.rules().size);
                self.place_handicap(number::<u32>(stones)?.min(most.into()))
            }
            ("final_score", []) => self.final_score(),
            ("final_status_list", [status]) => self.final_status_list(status),
            ("showboard", []) => Ok(format!(
                "\n{}",
                self.game.current()?.board().rows().join("\n")
            )),
            _ => self.run_command(command, arguments).map(|()| String::new()),
        }
    }

    /// The commands whose answer is empty.
    fn run_command(&mut self, command: &str, arguments: &[&str]) -> Result<(), Failure> {
        let notation = self.game.rules().notation();
        match (command, arguments) {
            ("quit", _) => {}
            ("boardsize", [size]) => {
                self.clear(number::<u32>(size)?.try_into().map_err(|_| Failure::Size)?)?;
            }
            ("clear_board", []) => self.clear(notation.size())?,
            ("komi", [points]) => self.game.set_komi(komi(points)?),
            ("play", [side, name]) => {
                let played = notation.parse_move(name).map_err(|error| match error {
                    NotationError::OffBoard { .. } => Failure::IllegalMove,
                    NotationError::Unreadable { .. } => Failure::Syntax,
                });
                self.game.play(color(side)?, played?)?;
            }
            ("undo", []) => self.game.undo()?,
            ("set_free_handicap", names) => {
                let points = names.iter().map(|name| notation.point(name).ok());
                let points = points.collect::<Option<_>>().ok_or(Failure::VertexList)?;
                self.game.set_handicap(points)?;
            }
            ("time_settings", [main, period, stones]) => {
                self.full_clock = Clock::new(seconds(main)?, seconds(period)?, number(stones)?);
                self.clocks = [self.full_clock; 2];
            }
            ("time_left", [side, time, stones]) => {
                let (time, stones) = (seconds(time)?, number(stones)?);
                if let Some(clock) = &mut self.clocks[color(side)? as usize] {
                    clock.set(time, stones);
                }
            }
            _ if COMMANDS.contains(&command) => return Err(Failure::Syntax),
            _ => return Err(Failure::UnknownCommand),
        }
        Ok(())
    }

    fn clear(&mut self, size: u8) -> Result<(), Failure> {
        self.game.clear(size)?;
        self.clocks = [self.full_clock; 2];
        Ok(())
    }

    fn choose(&mut self, side: Color, captures_dead: bool) -> Result<Choice, Failure> {
        let started = Instant::now();
        let position = self.game.position(side)?;
        let board = position.board();
        let empty_points = board.points().count() - board.stones().count();
        let allowance =
            self.clocks[side as usize].map(|clock| clock.allowance(empty_points as u32));
        self.settings.seed = self.settings.seed.wrapping_add(1);
        let limits = Limits {
            time: allowance.or(self.settings.move_time),
            nodes: self.settings.nodes,
            stop: &self.stop,
            seed: self.settings.seed,
        };
        let choice = self.engine.choose(&position, self.settings.level, limits);
        if !captures_dead || choice != Choice::Play(Move::Pass) {
            return Ok(choice);
        }
        // A search that has used up its time must still get a look at the dead stones.
        let time = limits
            .time
            .map(|time| time.saturating_sub(started.elapsed()).max(time / 4));
        let capture = self
            .engine
            .capture(&position, |_| true, Limits { time, ..limits });
        Ok(capture.map_or(choice, Choice::Play))
    }

    fn play_own_move(&mut self, side: Color, captures_dead: bool) -> Answer {
        let started = Instant::now();
        let choice = self.choose(side, captures_dead)?;
        if let Choice::Play(played) = choice {
            self.game.play(side, played)?;
        }
        if let Some(clock) = &mut self.clocks[side as usize] {
            clock.charge(started.elapsed());
        }
        Ok(self.choice_name(choice))
    }

    fn choice_name(&self, choice: Choice) -> String {
        match choice {
            Choice::Play(played) => self.game.rules().notation().move_name(played),
            Choice::Resign => "resign".to_owned(),
        }
    }

    fn place_handicap(&mut self, stones: u32) -> Answer {
        let stones = stones.try_into().map_err(|_| Failure::StoneCount)?;
        let points = handicap_points(self.game.rules().size, stones);
        if points.is_empty() {
            return Err(Failure::StoneCount);
        }
        self.game.set_handicap(points.clone())?;
        Ok(self.names(&points))
    }

    /// The position and its dead stones, which are the same each time they are asked for.
    fn judge(&mut self) -> Result<(Position, Vec<Point>), Failure> {
        let position = self.game.current()?;
        let limits = Limits {
            time: None,
            nodes: None,
            stop: &self.stop,
            seed: 0,
        };
        let dead = self.engine.dead_stones(&position, limits);
        Ok((position, dead))
    }

    fn final_score(&mut self) -> Answer {
        let (position, dead) = self.judge()?;
        let score = position.score(&dead).map_err(|_| Failure::CannotScore)?;
        let margin = (score.black - score.white).abs();
        Ok(match score.winner() {
            Some(Color::Black) => format!("B+{margin}"),
            Some(Color::White) => format!("W+{margin}"),
            None => "0".to_owned(),
        })
    }

    /// Stones in seki are listed as alive.
    fn final_status_list(&mut self, status: &str) -> Answer {
        let are_dead = match status {
            "dead" => true,
            "alive" => false,
            "seki" => return Ok(String::new()),
            _ => return Err(Failure::Syntax),
        };
        let (position, dead) = self.judge()?;
        let stones = position.board().stones().map(|(point, _)| point);
        let listed = stones.filter(|point| dead.contains(point) == are_dead);
        Ok(self.names(&listed.collect::<Vec<_>>()))
    }

    fn names(&self, points: &[Point]) -> String {
        let notation = self.game.rules().notation();
        let names: Vec<String> = points.iter().map(|&point| notation.name(point)).collect();
        names.join(" ")
    }
}

fn color(word: &str) -> Result<Color, Failure> {
    match word.to_ascii_lowercase().as_str() {
        "b" | "black" => Ok(Color::Black),
        "w" | "white" => Ok(Color::White),
        _ => Err(Failure::Syntax),
    }
}

fn number<T: FromStr>(word: &str) -> Result<T, Failure> {
    word.parse().map_err(|_| Failure::Syntax)
}

/// Controllers send fractions, and a negative time once the flag has fallen.
fn seconds(word: &str) -> Result<Duration, Failure> {
    let seconds = number::<f64>(word)?.clamp(0.0, u32::MAX.into());
    Duration::try_from_secs_f64(seconds).map_err(|_| Failure::Syntax)
}

/// GTP lets no komi be refused, so an odd one becomes the half point that picks the same winner.
fn komi(word: &str) -> Result<Komi, Failure> {
    let points = number::<f64>(word)?.clamp(-Komi::MOST_POINTS, Komi::MOST_POINTS);
    Komi::from_points((points.floor() + points.ceil()) / 2.0).ok_or(Failure::Syntax)
}
