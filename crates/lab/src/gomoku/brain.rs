//! The manager's side of the Gomocup protocol.

use std::fmt::Write;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tengen_rules::Point;
use tengen_rules::gomoku::{Position, Rules, Variant};

use crate::matches::{Effort, Process};

/// Some engines drop a command that follows their move at once.
const PAUSE: Duration = Duration::from_millis(3);
/// On a busy machine that is not always enough. They then complain of its arguments, and are told
/// everything again after this long.
const LONG_PAUSE: Duration = Duration::from_millis(100);
/// How far an engine may overrun before it forfeits. Its CPU time shows any lesser overrun.
const GRACE: Duration = Duration::from_secs(30);
/// The turn of an engine that is limited by nodes alone.
const UNHURRIED: Duration = Duration::from_secs(60);

/// An engine, and what it may spend on a move.
#[derive(Clone, Debug)]
pub struct Entrant {
    pub command: String,
    pub millis: Option<u64>,
    pub nodes: Option<u64>,
    /// Whether it is asked to report on its searches.
    pub shows_detail: bool,
}

/// A running [`Entrant`].
pub struct Brain {
    process: Process,
    turn: Duration,
    entrant: Entrant,
    knows_position: bool,
    last_spoke: Instant,
    /// In the current game.
    pub effort: Effort,
    /// What it said besides its move, when last asked for one.
    pub messages: Vec<String>,
}

impl Brain {
    pub fn spawn(entrant: &Entrant) -> Result<Brain> {
        Ok(Brain {
            process: Process::spawn(&entrant.command)?,
            turn: entrant.millis.map_or(UNHURRIED, Duration::from_millis),
            entrant: entrant.clone(),
            knows_position: false,
            last_spoke: Instant::now(),
            effort: Effort::default(),
            messages: Vec::new(),
        })
    }

    pub fn start(&mut self, rules: Rules) -> Result<()> {
        let rule = match rules.variant {
            Variant::Freestyle => 0,
            Variant::Standard => 1,
            Variant::Renju => 4,
            Variant::Caro => 8,
            Variant::ExactCaro => 9,
        };
        let (turn, size) = (self.turn.as_millis(), rules.size);
        let mut text =
            format!("INFO rule {rule}\nINFO timeout_match 0\nINFO timeout_turn {turn}\n");
        if let Some(nodes) = self.entrant.nodes {
            writeln!(text, "INFO max_node {nodes}")?;
        }
        if self.entrant.shows_detail {
            text.push_str("INFO show_detail 1\n");
        }
        write!(text, "START {size}")?;
        let reply = self.ask(&text, &text)?;
        ensure!(reply == "OK", "the engine answered START with {reply:?}");
        self.knows_position = false;
        self.effort = Effort::default();
        Ok(())
    }

    /// The engine's move. It is told the whole position only once a game.
    pub fn play(&mut self, position: &Position) -> Result<Point> {
        let points: Vec<Point> = position.moves().iter().filter_map(|m| m.point()).collect();
        let mut board = "BOARD\n".to_owned();
        for (index, Point { x, y }) in points.iter().enumerate() {
            writeln!(board, "{x},{y},{}", 1 + (points.len() - index) % 2)?;
        }
        board.push_str("DONE");
        let text = match points.last() {
            Some(Point { x, y }) if self.knows_position => format!("TURN {x},{y}"),
            _ => board.clone(),
        };
        self.knows_position = true;
        let before = self.process.cpu_time()?;
        let reply = self.ask(&text, &board)?;
        self.effort.moves += 1;
        self.effort.cpu_seconds += (self.process.cpu_time()? - before).as_secs_f64();
        let point = position.rules().notation().point(&reply);
        point.with_context(|| format!("the engine played {reply:?}"))
    }

    /// Sends `text`, and after a complaint `in_full`.
    fn ask(&mut self, text: &str, in_full: &str) -> Result<String> {
        let is_complaint = |line: &str| line.starts_with("ERROR") || line.starts_with("UNKNOWN");
        let mut reply = self.exchange(text)?;
        if is_complaint(&reply) {
            while self.process.receive(Instant::now() + LONG_PAUSE).is_ok() {}
            reply = self.exchange(in_full)?;
        }
        ensure!(!is_complaint(&reply), "the engine said {reply:?}");
        Ok(reply)
    }

    fn exchange(&mut self, text: &str) -> Result<String> {
        thread::sleep(PAUSE.saturating_sub(self.last_spoke.elapsed()));
        self.process.send(text)?;
        self.messages.clear();
        let deadline = Instant::now() + self.turn + GRACE;
        loop {
            let line = self.process.receive(deadline)?;
            self.last_spoke = Instant::now();
            match line.split(' ').next() {
                Some("" | "MESSAGE" | "DEBUG") => self.messages.push(line),

                _ => return Ok(line),
            }
        }
    }
}
