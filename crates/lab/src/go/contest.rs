//! A match between two GTP engines, refereed by the rules crate.

use std::time::Duration;

use anyhow::{Context, Result};
use tengen_engine::go::Choice;
use tengen_rules::go::{Komi, Position, Rules};
use tengen_rules::{Color, Move, Setup};

use super::player::Player;
use crate::matches::{Fixture, GameResult, Schedule};

#[derive(clap::Args)]
pub struct Contest {
    /// The command that starts the engine being measured, with its own limit on a move.
    first: String,
    /// The command that starts its opponent.
    second: String,
    #[arg(long, default_value_t = 9)]
    size: u8,
    #[arg(long, default_value_t = 7.5, allow_hyphen_values = true)]
    komi: f64,
    #[arg(long, default_value_t = 0)]
    handicap: u8,
    /// Seconds after which a silent engine forfeits.
    #[arg(long, default_value_t = 300)]
    patience: u32,
    #[command(flatten)]
    schedule: Schedule,
}

/// How a game ended.
enum Verdict {
    /// The winner, if any, and the words for the record.
    Decided(Option<Color>, String),
    Forfeit(Color, anyhow::Error),
}

impl Contest {
    pub fn run(self) -> Result<()> {
        let rules = Rules {
            komi: Komi::from_points(self.komi).context("komi must be whole or half points")?,
            handicap: self.handicap,
            ..Rules::new(self.size)
        };
        rules.check()?;
        let terms = format!(
            "{} against {}, size {}, komi {}, handicap {}",
            self.first, self.second, self.size, self.komi, self.handicap
        );
        let table = || Ok(|fixture| self.play(rules, fixture));
        self.schedule.play(&terms, table).map(drop)
    }

    /// Each game has fresh processes, so that nothing carries over, a crash included.
    fn play(&self, rules: Rules, fixture: Fixture) -> Result<GameResult> {
        let patience = Duration::from_secs(self.patience.into());
        let start = |command: &str| {
            Player::start(command, rules, patience).with_context(|| format!("setting up {command}"))
        };
        let mut game = Game {
            position: Position::new(rules, &Setup::default())?,
            players: [start(&self.first)?, start(&self.second)?],
            first: Color::BOTH[usize::from(!fixture.first_is_black)],
        };
        let (winner, ending, forfeit) = match game.play_out() {
            Verdict::Decided(winner, ending) => (winner, ending, None),
            Verdict::Forfeit(loser, why) => {
                let why = format!("{loser}: {why:#}");
                (Some(loser.other()), "forfeit".to_owned(), Some(why))
            }
        };
        let moves = game.position.moves().iter();
        let names = moves.map(|&played| rules.notation().move_name(played));
        Ok(GameResult {
            score: winner.map_or(0.5, |winner| f64::from(winner == game.first)),
            efforts: game.players.map(|player| player.effort),
            forfeit,
            record: names.chain([ending]).collect::<Vec<_>>().join(" "),
        })
    }
}

struct Game {
    position: Position,
    /// The first engine, then the second.
    players: [Player; 2],
    /// The first engine's colour.
    first: Color,
}

impl Game {
    fn player(&mut self, color: Color) -> &mut Player {
        &mut self.players[usize::from(color != self.first)]
    }

    fn play_out(&mut self) -> Verdict {
        let most_moves = 5 * usize::from(self.position.rules().size).pow(2);
        while !self.position.moves().ends_with(&[Move::Pass; 2])
            && self.position.moves().len() < most_moves
        {
            let mover = self.position.to_move();
            let played = match self.player(mover).choose(mover) {
                Ok(Choice::Play(played)) => played,
                Ok(Choice::Resign) => {
                    return Verdict::Decided(Some(mover.other()), "resign".into());
                }
                Err(why) => return Verdict::Forfeit(mover, why),
            };
            if let Err(why) = self.position.play(played) {
                return Verdict::Forfeit(mover, why.into());
            }
            if let Err(why) = self.player(mover.other()).tell(mover, played) {
                return Verdict::Forfeit(mover.other(), why);
            }
        }
        self.count()
    }

    /// Counts by area. The second engine's dead stones stand, so that no dispute flatters the first.
    fn count(&mut self) -> Verdict {
        let mut scores = Vec::new();
        for color in [self.first, self.first.other()] {
            let dead = self.player(color).dead_stones();
            match dead.and_then(|dead| Ok(self.position.score(&dead)?)) {
                Ok(score) => scores.push(score),
                Err(why) => return Verdict::Forfeit(color, why),
            }
        }
        let (claimed, score) = (&scores[0], &scores[1]);
        let mut ending = format!("{}:{}", score.black, score.white);
        if claimed.winner() != score.winner() {
            ending += " disputed";
        }
        Verdict::Decided(score.winner(), ending)
    }
}
