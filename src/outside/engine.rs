//! One outside engine: what it can do, and asking it to.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tengen_engine::Level;
use tengen_engine::go::{Analysis, Choice};
use tengen_rules::gomoku::Action;
use tengen_rules::{Color, Move, Point};

use super::Use;
use super::file::{Protocol, Settings};
use super::go_game::GoGame;
use super::gomocup::{Gomocup, Turn};
use super::gtp::{Genmove, Gtp};
use super::katago::{Aim, KataGo, Query};
use super::pool::{Pool, Priority, Ready, Timed};
use super::repertoire::{Board, Repertoire};
use crate::error::{Error, Reason, Result};
use crate::lifecycle::Start;

/// KataGo's visits at levels 1 to 7. Level 8 takes all its time.
const VISITS: [u32; 7] = [2, 4, 8, 16, 40, 100, 400];

/// KataGo resigns below this chance, this far behind, once there are moves for half of the points.
const HOPELESS_CHANCE: f32 = 0.01;
const HOPELESS_POINTS: f32 = 10.0;

/// The visits of each of the two searches that find dead stones.
const COUNTING_VISITS: u32 = 32;
/// A stone is dead if its point leans this far to the other side.
const LOST_OWNERSHIP: f32 = 0.5;

/// The longest that a new game waits to learn whether the engine takes its board.
const LONGEST_PROBE: Duration = Duration::from_secs(3);

pub struct Engine {
    settings: Arc<Settings>,
    processes: Processes,
    /// Whether it takes each board that it has been asked about.
    boards: Mutex<HashMap<Board, bool>>,
}

enum Processes {
    KataGo(Arc<Pool<KataGo>>),
    Gtp(Arc<Pool<Gtp>>),
    Gomocup(Arc<Pool<Gomocup>>),
}

impl Engine {
    pub(super) fn new(settings: Settings) -> Engine {
        let settings = Arc::new(settings);
        Engine {
            processes: match settings.protocol {
                Protocol::Katago => Processes::KataGo(Pool::new(&settings)),
                Protocol::Gtp => Processes::Gtp(Pool::new(&settings)),
                Protocol::Gomocup => Processes::Gomocup(Pool::new(&settings)),
            },
            settings,
            boards: Mutex::default(),
        }
    }

    pub fn name(&self) -> &str {
        &self.settings.name
    }

    pub fn uses(&self) -> &'static [Use] {
        self.settings.protocol.uses()
    }

    pub fn default_for(&self) -> &[Use] {
        &self.settings.default_for
    }

    /// Only KataGo's protocol has a way to ask for less than full strength.
    pub fn has_levels(&self) -> bool {
        self.settings.protocol == Protocol::Katago
    }

    /// The most that a review spends on one position.
    pub fn review_time(&self) -> Duration {
        self.settings.review_time
    }

    /// What the file allows, less what the engine has refused.
    pub fn repertoire(&self) -> Repertoire {
        let mut boards = self.settings.repertoire.boards();
        boards.retain(|board| self.boards.lock().get(board) != Some(&false));
        self.settings.repertoire.clone().narrowed_to(&boards)
    }

    /// Whether the file allows this game. The error ends the sentence "it does not play …".
    pub fn check(&self, start: &Start) -> Result<(), String> {
        self.settings.repertoire.check(start)
    }

    /// Whether the engine itself refuses the game's board. One that is busy or broken does not.
    pub async fn refuses(&self, start: &Start) -> bool {
        let Some(board) = Board::of(&start.rules) else {
            return true;
        };
        let takes = tokio::time::timeout(LONGEST_PROBE, self.takes(board)).await;
        matches!(takes, Ok(Ok(false)))
    }

    /// Starts a process, so that a fault shows in the log at once, and learns which boards it takes.
    pub(super) async fn warm_up(&self) -> Result<()> {
        self.start().await?;
        tracing::info!(engine = self.name(), "an outside engine is ready");
        if !self.settings.lists_sizes {
            for board in self.settings.repertoire.boards() {
                self.takes(board).await?;
            }
        }
        Ok(())
    }

    async fn start(&self) -> Result<Timed<()>> {
        match &self.processes {
            Processes::KataGo(pool) => pool.ask(Priority::Probe, Ready).await,
            Processes::Gtp(pool) => pool.ask(Priority::Probe, Ready).await,
            Processes::Gomocup(pool) => pool.ask(Priority::Probe, Ready).await,
        }
    }

    async fn takes(&self, board: Board) -> Result<bool> {
        if let Some(&known) = self.boards.lock().get(&board) {
            return Ok(known);
        }
        if self.settings.protocol != Protocol::Katago {
            self.start().await?;
        }
        let answer = match &self.processes {
            Processes::KataGo(_) => return Ok(true),
            Processes::Gtp(pool) => pool.ask(Priority::Probe, board).await,
            Processes::Gomocup(pool) => pool.ask(Priority::Probe, board).await,
        };
        // Some refuse by exiting, which counts if they start well before and after.
        let takes = match answer {
            Err(error) if error.reason == Reason::EngineFailed => self.start().await.map(|_| false),
            answer => answer.map(|(takes, _)| takes),
        }?;
        self.boards.lock().insert(board, takes);
        Ok(takes)
    }

    /// Its turn in Gomoku. `None` if its protocol cannot ask for that one.
    pub async fn gomoku_turn(
        &self,
        game: &tengen_rules::gomoku::Game,
        time: Duration,
    ) -> Result<Option<Timed<Vec<Action>>>> {
        let Processes::Gomocup(pool) = &self.processes else {
            return Err(self.cannot("play Gomoku"));
        };
        let Some(turn) = Turn::new(game, time, self.settings.speaks_swap2) else {
            return Ok(None);
        };
        let is_swap2 = turn.is_swap2;
        match pool.ask(Priority::Reply, turn).await {
            // Not every engine that has the command reads it as the protocol says.
            Err(error) if is_swap2 && error.reason == Reason::EngineFailed => Ok(None),
            answer => answer.map(Some),
        }
    }

    /// Its move in Go. With `cleans_up` it is asked to capture dead stones before it passes.
    pub async fn go_move(
        &self,
        game: GoGame,
        level: Level,
        time: Duration,
        cleans_up: bool,
    ) -> Result<Timed<Choice>> {
        if let Processes::Gtp(pool) = &self.processes {
            let genmove = Genmove {
                game,
                time,
                cleans_up,
            };
            return pool.ask(Priority::Reply, genmove).await;
        }
        let position = &game.position;
        let is_late = 2 * position.moves().len() >= position.board().points().count();
        let color = position.to_move();
        let query = Query {
            game,
            aim: if cleans_up { Aim::CleanUp } else { Aim::Play },
            time,
            visits: VISITS.get(usize::from(level.number()) - 1).copied(),
            lines: 1,
        };
        let (analysis, spent) = self.katago()?.ask(Priority::Reply, query).await?;
        let best = &analysis.candidates[0];
        let is_hopeless = best.win_probability < HOPELESS_CHANCE
            && analysis.score_lead * sign(color) < -HOPELESS_POINTS;
        Ok(match is_late && is_hopeless {
            true => (Choice::Resign, spent),
            false => (Choice::Play(best.played), spent),
        })
    }

    /// Up to `lines` candidates, and at least one.
    pub async fn analyse(
        &self,
        priority: Priority,
        game: GoGame,
        lines: usize,
        (time, visits): (Duration, Option<u32>),
    ) -> Result<Timed<Analysis>> {
        let query = Query {
            game,
            aim: Aim::Analyse,
            time,
            visits,
            lines,
        };
        self.katago()?.ask(priority, query).await
    }

    /// The two best moves of a position under review.
    pub async fn review(&self, game: GoGame) -> Result<Analysis> {
        let limits = (self.review_time(), Some(self.settings.review_visits));
        Ok(self.analyse(Priority::Review, game, 2, limits).await?.0)
    }

    /// The stones of each chain that the engine gives to the other side: with the one colour to
    /// move first, and with the other.
    pub async fn lost_stones(
        &self,
        priority: Priority,
        mut game: GoGame,
        time: Duration,
    ) -> Result<Timed<[Vec<Point>; 2]>> {
        let (board, chains) = (game.position.board().clone(), game.position.chains());
        let (mut readings, mut spent) = (<[Vec<Point>; 2]>::default(), Duration::ZERO);
        for lost in &mut readings {
            let limits = (time / 2, Some(COUNTING_VISITS));
            let (analysis, took) = self.analyse(priority, game.clone(), 1, limits).await?;
            let hold = |&point: &Point| {
                let index = usize::from(point.y) * usize::from(board.size()) + usize::from(point.x);
                analysis.ownership[index] * board.get(point).map_or(0.0, sign)
            };
            let is_lost = |chain: &&Vec<Point>| {
                chain.iter().map(hold).sum::<f32>() / (chain.len() as f32) < -LOST_OWNERSHIP
            };
            lost.extend(chains.iter().filter(is_lost).flatten());
            spent += took;
            game.position.put(Move::Pass);
        }
        Ok((readings, spent))
    }

    fn katago(&self) -> Result<&Arc<Pool<KataGo>>> {
        match &self.processes {
            Processes::KataGo(pool) => Ok(pool),
            _ => Err(self.cannot("do that in Go")),
        }
    }

    fn cannot(&self, what: &str) -> Error {
        Error::internal(format!("the engine {} cannot {what}", self.name()))
    }
}

fn sign(color: Color) -> f32 {
    match color {
        Color::Black => 1.0,
        Color::White => -1.0,
    }
}
