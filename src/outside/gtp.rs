//! The controller's side of GTP 2.

use std::time::Duration;

use tengen_engine::go::Choice;
use tengen_rules::Color;
use tengen_rules::go::{Ko, Rules, Scoring};

use super::file::Settings;
use super::go_game::GoGame;
use super::pool::{Question, Session};
use super::process::{Fault, Process};
use super::repertoire::Board;

pub struct Gtp {
    commands: Vec<String>,
}

impl Session for Gtp {
    async fn open(process: &mut Process, _: &Settings) -> Result<Gtp, Fault> {
        let listed = exchange(process, "list_commands").await?;
        let listed = listed.unwrap_or_default();
        let commands = listed.split_whitespace().map(str::to_owned).collect();
        Ok(Gtp { commands })
    }
}

impl Gtp {
    fn knows(&self, command: &str) -> bool {
        self.commands.iter().any(|known| known == command)
    }

    /// GTP itself has no command for rules, and two extensions do.
    fn rules_command(&self, rules: Rules) -> Option<String> {
        if self.knows("kata-set-rules") {
            let rules = serde_json::to_string(&super::katago::rules(rules, false));
            return Some(format!("kata-set-rules {}", rules.ok()?));
        }
        let name = match (rules.scoring, rules.ko) {
            (Scoring::Territory, _) => "japanese",
            _ if rules.allow_suicide => "new_zealand",
            (_, Ko::Situational) => "aga",
            _ => "chinese",
        };
        self.knows("kgs-rules").then(|| format!("kgs-rules {name}"))
    }

    /// By area, engines differ on what a declared handicap gives White. So there the stones are
    /// played, and the bonus is part of the komi.
    fn declares_handicap(&self, game: &GoGame) -> bool {
        let adds_nothing =
            game.rules().scoring == Scoring::Territory || self.knows("kata-set-rules");
        adds_nothing && game.begins_with_handicap() && self.knows("set_free_handicap")
    }

    fn setup(&self, game: &GoGame) -> Vec<String> {
        let rules = game.rules();
        let play = |(color, point)| format!("play {} {point}", name(color));
        let mut commands = vec![format!("boardsize {}", rules.size), "clear_board".into()];
        commands.extend(self.rules_command(rules));
        commands.push(format!("komi {}", rules.compensation()));
        if self.declares_handicap(game) {
            let points: Vec<String> = game.first_stones().map(|(_, point)| point).collect();
            commands.push(format!("set_free_handicap {}", points.join(" ")));
        } else {
            commands.extend(game.first_stones().map(play));
        }
        commands.extend(game.moves().into_iter().map(play));
        commands
    }
}

impl Question<Gtp> for Board {
    /// Whether the engine takes this board.
    type Answer = bool;

    fn time(&self) -> Duration {
        Duration::ZERO
    }

    async fn ask(&self, _: &mut Gtp, process: &mut Process) -> Result<bool, Fault> {
        let command = format!("boardsize {}", self.size);
        Ok(exchange(process, &command).await?.is_ok())
    }
}

pub struct Genmove {
    pub game: GoGame,
    pub time: Duration,
    /// It should capture dead stones before it passes.
    pub cleans_up: bool,
}

impl Question<Gtp> for Genmove {
    type Answer = Choice;

    /// GTP counts whole seconds, and takes 0 for no limit.
    fn time(&self) -> Duration {
        Duration::from_secs(self.time.as_secs().max(1))
    }

    async fn ask(&self, gtp: &mut Gtp, process: &mut Process) -> Result<Choice, Fault> {
        for command in gtp.setup(&self.game) {
            order(process, &command).await?;
        }
        let (color, seconds) = (name(self.game.position.to_move()), self.time().as_secs());
        for (command, arguments) in [
            ("time_settings", format!("0 {seconds} 1")),
            ("time_left", format!("{color} {seconds} 1")),
        ] {
            if gtp.knows(command) {
                // An engine that refuses the clock can still play.
                let _ = exchange(process, &format!("{command} {arguments}")).await?;
            }
        }
        let command = Some("kgs-genmove_cleanup")
            .filter(|command| self.cleans_up && gtp.knows(command))
            .unwrap_or("genmove");
        let answer = order(process, &format!("{command} {color}")).await?;
        if answer.eq_ignore_ascii_case("resign") {
            return Ok(Choice::Resign);
        }
        self.game.legal_move(&answer).map(Choice::Play)
    }
}

/// A command that must succeed.
async fn order(process: &mut Process, command: &str) -> Result<String, Fault> {
    let answer = exchange(process, command).await?;
    answer.map_err(|refusal| Fault::Unexpected(format!("{refusal:?} to {command:?}")))
}

/// The text after `=`, or as an error that after `?`. Other lines before it are skipped.
async fn exchange(process: &mut Process, command: &str) -> Result<Result<String, String>, Fault> {
    process.send(command).await?;
    let mut answer = String::new();
    while !begins_answer(&answer) {
        answer = process.receive().await?;
    }
    loop {
        match &*process.receive().await? {
            "" => break,
            line => answer.extend(["\n", line]),
        }
    }
    let text = answer[1..].trim().to_owned();
    Ok(match answer.starts_with('=') {
        true => Ok(text),
        false => Err(text),
    })
}

/// A banner such as `=== Engine ===` does not.
fn begins_answer(line: &str) -> bool {
    let rest = line.strip_prefix(['=', '?']);
    rest.is_some_and(|rest| !rest.starts_with(['=', '?']))
}

fn name(color: Color) -> &'static str {
    match color {
        Color::Black => "black",
        Color::White => "white",
    }
}
