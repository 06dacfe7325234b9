//! The Go Text Protocol, version 2, by which GoGui, Sabaki and match runners drive the engine.

mod clock;
mod game;
mod session;

use std::io::{self, BufRead, Write};
use std::time::Duration;

use super::Network;
use crate::Level;
use session::Session;

/// How the engine plays, in what GTP has no command for.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub level: Level,
    /// The time for a move while no `time_settings` are in force.
    pub move_time: Option<Duration>,
    /// The most nodes for a move.
    pub nodes: Option<u64>,
    pub seed: u64,
    /// Capture the opponent's dead stones before passing, for a referee who counts them as alive.
    pub captures_dead: bool,
    pub network: &'static Network,
}

impl Settings {
    /// Up to a second a move, unless the engine is told the time.
    pub fn new(level: Level) -> Settings {
        Settings {
            level,
            move_time: Some(Duration::from_secs(1)),
            nodes: None,
            seed: rand::random(),
            captures_dead: false,
            network: Network::embedded(),
        }
    }
}

/// Answers commands until `quit` or the end of input.
pub fn serve(input: impl BufRead, mut output: impl Write, settings: Settings) -> io::Result<()> {
    let mut session = Session::new(settings);
    for line in input.split(b'\n') {
        let line = clean(&line?);
        let mut words = line.split_whitespace().peekable();
        let id = words.next_if(|word| word.bytes().all(|byte| byte.is_ascii_digit()));
        let command = words.next();
        if id.is_none() && command.is_none() {
            continue;
        }
        let arguments: Vec<&str> = words.collect();
        let id = id.unwrap_or_default();
        match session.answer(command.unwrap_or_default(), &arguments) {
            Ok(answer) => write!(output, "={id} {answer}\n\n")?,
            Err(failure) => write!(output, "?{id} {failure}\n\n")?,
        }
        output.flush()?;
        if command == Some("quit") {
            break;
        }
    }
    Ok(())
}

/// A line without its comment and control characters.
fn clean(line: &[u8]) -> String {
    let line = String::from_utf8_lossy(line);
    let kept = line.chars().take_while(|&letter| letter != '#');
    kept.filter(|&letter| letter == '\t' || !letter.is_control())
        .collect()
}

/// Why a command fails, in the words that the protocol prescribes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
enum Failure {
    #[error("unknown command")]
    UnknownCommand,
    #[error("syntax error")]
    Syntax,
    #[error("unacceptable size")]
    Size,
    #[error("illegal move")]
    IllegalMove,
    #[error("cannot undo")]
    CannotUndo,
    #[error("board not empty")]
    BoardNotEmpty,
    #[error("invalid number of stones")]
    StoneCount,
    #[error("bad vertex list")]
    VertexList,
    #[error("cannot score")]
    CannotScore,
}
