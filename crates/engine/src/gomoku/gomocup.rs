//! The Gomocup protocol, by which Piskvork and c-gomoku-cli run an engine.

use std::io::{self, BufRead, Write};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use tengen_rules::gomoku::{Action, Game, Opening, Position, Rules, Variant};
use tengen_rules::{Color, Move, Notation, Point, Setup};

use super::search::score;
use super::{Engine, Forced, Report};
use crate::{Level, Limits};

/// Kept back from every turn, for the pipe and the manager.
const LATENCY: Duration = Duration::from_millis(3);
/// The part of the match's remaining time that one move may use.
const MOVES_TO_COME: u32 = 12;

/// Answers commands until `END` or the end of the input.
pub fn serve(input: impl BufRead, output: impl Write, level: Level) -> io::Result<()> {
    serve_with(Engine::new(), input, output, level)
}

/// [`serve`], with an engine of the caller's making.
pub fn serve_with(
    engine: Engine,
    input: impl BufRead,
    mut output: impl Write,
    level: Level,
) -> io::Result<()> {
    let mut brain = Brain::new(engine, level);
    let mut lines = input
        .split(b'\n')
        .map(|line| Ok(String::from_utf8_lossy(&line?).trim().to_ascii_uppercase()));
    while let Some(line) = lines.next() {
        let line: String = (line as io::Result<_>)?;
        let (command, argument) = line.split_once(' ').unwrap_or((&line, ""));
        let mut body = || -> io::Result<Vec<String>> {
            let is_done = |line: &io::Result<String>| matches!(line, Ok(line) if line == "DONE");
            let body = lines.by_ref().take_while(|line| !is_done(line));
            body.filter(|line| !matches!(line, Ok(line) if line.is_empty()))
                .collect()
        };
        let reply = match command {
            "" => continue,
            "END" => break,
            "INFO" => {
                brain.note(argument);
                continue;
            }
            "ABOUT" => Ok(format!(
                r#"name="Tengen", version="{}""#,
                env!("CARGO_PKG_VERSION")
            )),
            "START" | "RECTSTART" => brain.start_square(argument),
            "RESTART" => brain.start(brain.size),
            "BEGIN" => brain.reply(),
            "TURN" => brain.turn(argument),
            "BOARD" => brain.set_board(&body()?).and_then(|()| brain.reply()),
            // Yixin-Board sets a position up with this, and expects no answer.
            "YXBOARD" => match brain.set_board(&body()?) {
                Ok(()) => continue,
                Err(reason) => Err(reason),
            },
            "SWAP2BOARD" => brain.swap2(&body()?),
            "TAKEBACK" => brain.take_back(argument),
            _ => Ok(format!("UNKNOWN {command}")),
        };
        let reply = reply.unwrap_or_else(|reason| format!("ERROR {reason}"));
        if let Some(report) = brain.engine.report.take().filter(|_| brain.shows_detail) {
            writeln!(output, "MESSAGE {}", described(report))?;
        }
        writeln!(output, "{reply}")?;
        output.flush()?;
    }
    Ok(())
}

/// A line to send, or why there is none.
type Reply = Result<String, String>;

#[derive(Clone, Copy)]
struct Stone {
    point: Point,
    is_own: bool,
}

/// The engine, and what the manager has told it.
struct Brain {
    engine: Engine,
    level: Level,
    size: Option<u8>,
    /// The bits of `INFO rule`.
    rule: u64,
    /// The manager has sent the `START` that only Yixin-Board sends.
    is_yixin_board: bool,
    stones: Vec<Stone>,
    turn_time: Duration,
    has_match_limit: bool,
    time_left: Option<Duration>,
    nodes: Option<u64>,
    shows_detail: bool,
    seed: u64,
}

impl Brain {
    fn new(engine: Engine, level: Level) -> Brain {
        Brain {
            engine,
            level,
            size: None,
            rule: 0,
            is_yixin_board: false,
            stones: Vec::new(),
            turn_time: Duration::from_secs(1),
            has_match_limit: true,
            time_left: None,
            nodes: None,
            shows_detail: false,
            seed: 0,
        }
    }

    fn note(&mut self, info: &str) {
        let Some((key, Ok(value))) = info
            .trim()
            .split_once(' ')
            .map(|(key, value)| (key, value.trim().parse::<i64>()))
        else {
            return;
        };
        let amount = value.max(0) as u64;
        match key {
            "TIMEOUT_TURN" => self.turn_time = Duration::from_millis(amount),
            "TIMEOUT_MATCH" => self.has_match_limit = amount > 0,
            "TIME_LEFT" => self.time_left = Some(Duration::from_millis(amount)),
            "MAX_NODE" => self.nodes = (amount > 0).then_some(amount),
            "SHOW_DETAIL" => self.shows_detail = amount > 0,
            "RULE" => self.rule = amount,
            _ => {}
        }
    }

    /// Takes `15`, `15,15`, or Yixin-Board's `15 15`.
    fn start_square(&mut self, sides: &str) -> Reply {
        let sides = sides.trim();
        let (width, height) = sides.split_once([',', ' ']).unwrap_or((sides, sides));
        if width != height.trim_start_matches([',', ' ']) {
            return Err("the board must be square".to_owned());
        }
        self.is_yixin_board = sides.contains(' ') && !sides.contains(',');
        self.start(width.parse().ok())
    }

    fn start(&mut self, size: Option<u8>) -> Reply {
        let size = size.filter(|size| Rules::SIZES.contains(size));
        self.size = Some(size.ok_or("the size must be from 5 to 22")?);
        self.stones.clear();
        Ok("OK".to_owned())
    }

    fn turn(&mut self, point: &str) -> Reply {
        self.add(point, false)?;
        self.reply()
    }

    fn set_board(&mut self, rows: &[String]) -> Result<(), String> {
        self.stones.clear();
        for row in rows {
            match row.rsplit_once(',').map(|(point, who)| (point, who.trim())) {
                Some((point, who @ ("1" | "2"))) => self.add(point, who == "1")?,
                _ => return Err(format!("{row} is not x,y,1 or x,y,2")),
            }
        }
        Ok(())
    }

    fn take_back(&mut self, point: &str) -> Reply {
        let point = self.point(point)?;
        let index = self.stones.iter().position(|stone| stone.point == point);
        self.stones.remove(index.ok_or("the point is empty")?);
        Ok("OK".to_owned())
    }

    fn reply(&mut self) -> Reply {
        let game = Game::new(self.position()?);
        if game.position().outcome().is_some() {
            return Err("the game is over".to_owned());
        }
        // The protocol has no pass: with only fouls left, Black must play one and lose.
        let board = game.position().board();
        let point = self.act(&game, 1).played().and_then(Move::point);
        let point = point.or_else(|| board.points().find(|&point| board.get(point).is_none()));
        let point = point.ok_or("the board is full")?;
        let is_own = true;
        self.stones.push(Stone { point, is_own });
        Ok(written(point))
    }

    /// Plays the engine's part of Swap2 after the 0, 3 or 5 stones given.
    fn swap2(&mut self, rows: &[String]) -> Reply {
        if ![0, 3, 5].contains(&rows.len()) {
            return Err("Swap2 asks after 0, 3 or 5 stones".to_owned());
        }
        let mut game = Game::new(Position::empty(Rules {
            opening: Opening::Swap2,
            ..self.rules()?
        }));
        for (index, row) in rows.iter().enumerate() {
            if index == 3 {
                game.apply(&Action::AddStones);
            }
            let action = Action::Play(Move::Place(self.point(row)?));
            game.check(&action).map_err(|illegal| illegal.to_string())?;
            game.apply(&action);
        }
        let seat = game.awaited();
        while game.awaited() == seat {
            let action = self.act(&game, 3);
            game.apply(&action);
        }

        let points = game.position().moves().iter().filter_map(|m| m.point());
        let is_black = game.holder(Color::Black) == seat;
        let owners = [is_black, !is_black].into_iter().cycle();
        let stones = points.clone().zip(owners);
        self.stones = stones
            .map(|(point, is_own)| Stone { point, is_own })
            .collect();
        let added: Vec<String> = points.skip(rows.len()).map(written).collect();
        Ok(match added[..] {
            [] => "SWAP".to_owned(),
            _ => added.join(" "),
        })
    }

    /// One of at most `actions` that share a turn.
    fn act(&mut self, game: &Game, actions: u32) -> Action {
        let share = self.time_left.filter(|_| self.has_match_limit);
        let share = share.map_or(Duration::MAX, |left| left / MOVES_TO_COME);
        self.seed += 1;
        let limits = Limits {
            time: Some(self.turn_time.min(share).saturating_sub(LATENCY) / actions),
            nodes: self.nodes,
            stop: &AtomicBool::new(false),
            seed: self.seed,
        };
        self.engine.act(game, self.level, limits)
    }

    /// The engine is to move, so it is Black if the stones are even in number. The last two stones
    /// are played as moves where they can be, since the policy looks at them.
    fn position(&self) -> Result<Position, String> {
        let own = Color::BOTH[self.stones.len() % 2];
        let latest = self.stones.iter().rev().zip([false, true]);
        let moves = latest.take_while(|(stone, is_own)| stone.is_own == *is_own);
        let (standing, moves) = self.stones.split_at(self.stones.len() - moves.count());
        let points = |color| {
            let stones = standing.iter().filter(move |s| s.is_own == (color == own));
            stones.map(|stone| stone.point).collect()
        };
        let setup = Setup {
            black: points(Color::Black),
            white: points(Color::White),
            to_move: Color::BOTH[standing.len() % 2],
        };
        let mut position = Position::new(self.rules()?, &setup).map_err(|e| e.to_string())?;
        for stone in moves {
            if position.outcome().is_none() {
                position.put(Move::Place(stone.point));
            }
        }
        Ok(position)
    }

    fn add(&mut self, point: &str, is_own: bool) -> Result<(), String> {
        let point = self.point(point)?;
        if self.stones.iter().any(|stone| stone.point == point) {
            return Err(format!("{} is occupied", written(point)));
        }
        self.stones.push(Stone { point, is_own });
        Ok(())
    }

    fn point(&self, text: &str) -> Result<Point, String> {
        let notation = Notation::gomoku(self.rules()?.size);
        notation.point(text).map_err(|error| error.to_string())
    }

    fn rules(&self) -> Result<Rules, String> {
        let size = self.size.ok_or("START must come first")?;
        let [is_exact, is_renju, is_caro] = [1, 4, 8].map(|bit| self.rule & bit != 0);
        // Yixin-Board numbers Renju 2, which to others is a continuous game.
        let variant = match (is_exact, is_caro) {
            _ if is_renju || self.is_yixin_board && self.rule == 2 => Variant::Renju,
            (false, false) => Variant::Freestyle,
            (true, false) => Variant::Standard,
            (false, true) => Variant::Caro,
            (true, true) => Variant::ExactCaro,
        };
        Ok(Rules::new(variant, size))
    }
}

fn written(point: Point) -> String {
    format!("{},{}", point.x, point.y)
}

fn described(
    Report {
        depth,
        score,
        nodes,
    }: Report,
) -> String {
    let score = match score::forced(score) {
        Some(Forced::WinIn(plies)) => format!("+M{plies}"),
        Some(Forced::LossIn(plies)) => format!("-M{plies}"),
        None => score.to_string(),
    };
    format!("Depth {depth} | Eval {score} | Node {nodes}")
}
