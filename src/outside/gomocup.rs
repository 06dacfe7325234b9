//! The manager's side of the Gomocup protocol.

use std::time::Duration;

use tengen_rules::gomoku::{Action, Game, Opening, Position, Prompt, Region, Rules, Variant};
use tengen_rules::{Color, Move, Point};
use tokio::time::{Instant, sleep_until, timeout};

use super::file::Settings;
use super::pool::{Question, Session};
use super::process::{Fault, Process};
use super::repertoire::{Board, shows_colors};

/// Some engines drop a command that follows their move at once.
const PAUSE: Duration = Duration::from_millis(10);
/// After a refusal, an engine that says nothing for this long has no more to say.
const SILENCE: Duration = Duration::from_millis(50);

pub struct Gomocup {
    /// The board that the engine was last started on.
    board: Option<Board>,
    last_moved: Instant,
}

impl Session for Gomocup {
    async fn open(process: &mut Process, settings: &Settings) -> Result<Gomocup, Fault> {
        let mut gomocup = Gomocup {
            board: None,
            last_moved: Instant::now(),
        };
        let boards = settings.repertoire.boards().into_iter();
        if let Some(usual) = boards.min_by_key(|board| board.size.abs_diff(Rules::USUAL_SIZE)) {
            // Any answer shows that it is ready, even that it takes no such board.
            let _ = gomocup.start(process, usual).await?;
        }
        Ok(gomocup)
    }
}

impl Gomocup {
    /// The inner error is the engine's refusal.
    async fn start(
        &mut self,
        process: &mut Process,
        board: Board,
    ) -> Result<Result<(), String>, Fault> {
        sleep_until(self.last_moved + PAUSE).await;
        // What it has said since its last move is no answer to this.
        skip_output(process, Duration::ZERO).await;
        if self.board.take() != Some(board) {
            let commands = format!("INFO rule {}\nSTART {}", rule(board), board.size);
            process.send(&commands).await?;
            let mut answer = String::new();
            // An engine may greet its manager in any words.
            while !["OK", "ERROR"].contains(&&*first_word(&answer)) {
                answer = process.receive().await?;
            }
            if first_word(&answer) == "ERROR" {
                // If it was the rule that it refused, the answer to START is still to come.
                skip_output(process, SILENCE).await;
                return Ok(Err(answer));
            }
        }
        self.board = Some(board);
        Ok(Ok(()))
    }
}

impl Question<Gomocup> for Board {
    /// Whether the engine takes this board.
    type Answer = bool;

    fn time(&self) -> Duration {
        Duration::ZERO
    }

    async fn ask(&self, gomocup: &mut Gomocup, process: &mut Process) -> Result<bool, Fault> {
        Ok(gomocup.start(process, *self).await?.is_ok())
    }
}

/// A turn of the engine's: one stone, or in Swap2 all that it does until the other seat acts.
pub struct Turn {
    game: Game,
    time: Duration,
    pub is_swap2: bool,
}

impl Turn {
    /// `None` if the protocol cannot ask for this turn.
    pub fn new(game: &Game, time: Duration, speaks_swap2: bool) -> Option<Turn> {
        let position = game.position();
        let is_swap2 = position.rules().opening == Opening::Swap2
            && (position.stone_count() == 0 || matches!(game.prompt(), Prompt::ChooseColor(_)));
        let can_ask = match is_swap2 {
            true => speaks_swap2,
            false => is_plain_turn(game),
        };
        can_ask.then(|| Turn {
            game: game.clone(),
            time,
            is_swap2,
        })
    }

    fn command(&self) -> String {
        let position = self.game.position();
        let row = |(Point { x, y }, color)| match self.is_swap2 {
            true => format!("{x},{y}\n"),
            false if color == position.to_move() => format!("{x},{y},1\n"),
            false => format!("{x},{y},2\n"),
        };
        let rows: String = stones_in_order(position).into_iter().map(row).collect();
        match self.is_swap2 {
            true => format!("SWAP2BOARD\n{rows}DONE"),
            false => format!("BOARD\n{rows}DONE"),
        }
    }

    fn actions(&self, answer: &str) -> Result<Vec<Action>, Fault> {
        let position = self.game.position();
        if self.is_swap2 && answer.eq_ignore_ascii_case("SWAP") {
            return Ok(vec![Action::ChooseColor(Color::Black)]);
        }
        let texts = match self.is_swap2 {
            true => answer.split_whitespace().collect(),
            false => vec![answer],
        };
        let mut actions = match texts.len() {
            _ if !self.is_swap2 || position.stone_count() == 0 => Vec::new(),
            1 => vec![Action::ChooseColor(Color::White)],
            _ => vec![Action::AddStones],
        };
        for text in texts {
            let point = position.rules().notation().point(text);
            let point = point.map_err(|cause| Fault::illegal(answer, cause))?;
            actions.push(Action::Play(Move::Place(point)));
        }
        Ok(actions)
    }
}

impl Question<Gomocup> for Turn {
    type Answer = Vec<Action>;

    fn time(&self) -> Duration {
        self.time
    }

    async fn ask(
        &self,
        gomocup: &mut Gomocup,
        process: &mut Process,
    ) -> Result<Vec<Action>, Fault> {
        let rules = self.game.position().rules();
        let board = Board {
            size: rules.size,
            variant: Some(rules.variant),
        };
        let unexpected = |answer| Fault::Unexpected(format!("{answer:?}"));
        gomocup.start(process, board).await?.map_err(unexpected)?;
        // The turn's time is already its share of the clock, so the match has no limit.
        let (rule, millis, unlimited) = (rule(board), self.time.as_millis(), i32::MAX);
        let terms = format!(
            "INFO timeout_match 0\nINFO time_left {unlimited}\nINFO timeout_turn {millis}\nINFO rule {rule}"
        );
        process.send(&(terms + "\n" + &self.command())).await?;
        let answer = loop {
            let line = process.receive().await?;
            match &*first_word(&line) {
                "" | "MESSAGE" | "DEBUG" => {}
                "ERROR" | "UNKNOWN" => return Err(unexpected(line)),
                "SUGGEST" => break line["SUGGEST".len()..].trim().to_owned(),
                _ => break line,
            }
        };
        gomocup.last_moved = Instant::now();

        let (actions, mut game) = (self.actions(&answer)?, self.game.clone());
        let seat = game.awaited();
        for action in &actions {
            if game.awaited() != seat {
                return Err(Fault::illegal(&answer, "that is too many stones"));
            }
            (game.check(action)).map_err(|cause| Fault::illegal(&answer, cause))?;
            game.apply(action);
        }
        Ok(actions)
    }
}

/// Reads until the engine has been silent for this long. A fault shows again in the next read.
async fn skip_output(process: &mut Process, silence: Duration) {
    while let Ok(Ok(_)) = timeout(silence, process.receive()).await {}
}

/// Whether the engine's best stone for its own colour is what the game wants. Under an opening
/// the stone may be confined or meant to be even, and the protocol has no pass.
fn is_plain_turn(game: &Game) -> bool {
    let position = game.position();
    let (board, variant) = (position.board(), position.rules().variant);
    let is_black = |&(_, color): &(Point, Color)| color == Color::Black;
    let black = board.stones().filter(is_black).count();
    let mut empty = board.points().filter(|&point| board.get(point).is_none());
    game.prompt() == Prompt::Play(Region::Anywhere)
        && !game.choice_is_ahead()
        && shows_colors(
            variant,
            black,
            position.stone_count() - black,
            position.to_move(),
        )
        && empty.any(|point| position.foul_at(point).is_none())
}

/// The stones as they were played, after those of a setup, whose colours take turns.
fn stones_in_order(position: &Position) -> Vec<(Point, Color)> {
    let board = position.board();
    let played: Vec<Point> = position.moves().iter().filter_map(|m| m.point()).collect();
    let setup = Color::BOTH.into_iter().flat_map(|color| {
        let stones = board.stones().filter(move |&(_, each)| each == color);
        (stones.filter(|(point, _)| !played.contains(point))).enumerate()
    });
    let mut setup: Vec<_> = setup.collect();
    setup.sort_by_key(|&(turn, _)| turn);
    let played = (played.iter()).filter_map(|&point| Some((point, board.get(point)?)));
    (setup.into_iter().map(|(_, stone)| stone).chain(played)).collect()
}

/// The bits of `INFO rule`.
fn rule(board: Board) -> u8 {
    match board.variant.unwrap_or_default() {
        Variant::Freestyle => 0,
        Variant::Standard => 1,
        Variant::Renju => 4,
        Variant::Caro => 8,
        Variant::ExactCaro => 9,
    }
}

fn first_word(line: &str) -> String {
    let word = line.split_whitespace().next();
    word.unwrap_or_default().to_ascii_uppercase()
}
