//! Any GTP engine, as the controller speaks to it.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use tengen_engine::go::Choice;
use tengen_rules::go::Rules;
use tengen_rules::{Color, Move, Notation, Point};

use crate::matches::{Effort, Process};

/// One engine for one game.
pub struct Player {
    process: Process,
    notation: Notation,
    patience: Duration,
    pub effort: Effort,
}

impl Player {
    /// Starts the engine and sets the board up. It has `patience` to answer each command.
    pub fn start(command: &str, rules: Rules, patience: Duration) -> Result<Player> {
        let mut player = Player {
            process: Process::spawn(command)?,
            notation: rules.notation(),
            patience,
            effort: Effort::default(),
        };
        player.ask(&format!("boardsize {}", rules.size))?;
        player.set_up(rules)?;
        Ok(player)
    }

    /// Begins a game on the same size of board.
    pub fn set_up(&mut self, rules: Rules) -> Result<()> {
        self.ask("clear_board")?;
        self.ask(&format!("komi {}", rules.komi.points()))?;
        if rules.handicap > 0 {
            self.ask(&format!("fixed_handicap {}", rules.handicap))?;
        }
        Ok(())
    }

    pub fn choose(&mut self, color: Color) -> Result<Choice> {
        let answer = self.ask(&format!("genmove {color}"))?;
        self.effort.moves += 1;
        self.effort.cpu_seconds = self.process.cpu_time()?.as_secs_f64();
        if answer.eq_ignore_ascii_case("resign") {
            return Ok(Choice::Resign);
        }
        Ok(Choice::Play(self.notation.parse_move(&answer)?))
    }

    pub fn tell(&mut self, color: Color, played: Move) -> Result<()> {
        let name = self.notation.move_name(played);
        self.ask(&format!("play {color} {name}")).map(drop)
    }

    pub fn dead_stones(&mut self) -> Result<Vec<Point>> {
        let answer = self.ask("final_status_list dead")?;
        let names = answer.split_whitespace();
        names.map(|name| Ok(self.notation.point(name)?)).collect()
    }

    /// The answer to a command, with its lines joined.
    pub fn ask(&mut self, command: &str) -> Result<String> {
        self.process.send(command)?;
        let deadline = Instant::now() + self.patience;
        let mut lines = Vec::new();
        loop {
            let line = self.process.receive(deadline)?;
            if !line.is_empty() {
                lines.push(line);
            } else if !lines.is_empty() {
                break;
            }
        }
        let answer = lines.join(" ");
        match answer.strip_prefix('=') {
            Some(answer) => Ok(answer.trim().to_owned()),
            None => bail!("{command:?} was answered with {answer:?}"),
        }
    }
}
