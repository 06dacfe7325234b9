//! How a game comes to be: created to be played, or imported as finished.

use std::ops::RangeInclusive;

use tengen_rules::{BySeat, Color, Seat};

use super::decision::Decision;
use super::history::Circumstances;
use super::state::is_solitaire;
use super::{
    Act, Change, Ending, Fact, Game, GameResult, History, MOST_MOVES, Millis, Player, Refusal,
    Rules, Start, StartError, Terms, TimeControl, Timestamp, UndoRule,
};

/// The komis of even games under the rules in common use.
const RATED_KOMI: RangeInclusive<f64> = 5.5..=7.5;

impl Game {
    pub fn create(
        mut terms: Terms,
        start: Start,
        players: BySeat<Player>,
        now: Timestamp,
        seed: u64,
    ) -> Result<Change, StartError> {
        let solitaire = is_solitaire(&terms, &start);
        let is_race = start.rules.tiles().is_some() && !solitaire;
        if terms.rated {
            if !terms.pairing.is_between_people() {
                return Err(StartError::Unratable("a rated game needs two people"));
            }
            Game::check_ratable(&start, terms.time_control)?;
        }
        if terms.rated || is_race {
            terms.undo = UndoRule::Off;
        }
        let history = History::checked(start, solitaire)?;
        if history.position().outcome().is_some() || history.ply() >= MOST_MOVES {
            return Err(match history.start().moves.len().checked_sub(1) {
                Some(index) => StartError::Move {
                    index,
                    refusal: Refusal::GameOver,
                },
                None => StartError::Unsuited("the game is already over in that `setup`"),
            });
        }
        let mut decision = Decision::begin(terms, players, history, now);
        decision.deal(seed);
        Ok(decision.conclude())
    }

    /// Refuses terms on which two people could not play a rated game.
    pub fn check_ratable(
        start: &Start,
        time_control: Option<TimeControl>,
    ) -> Result<(), StartError> {
        let has_handicap = matches!(start.rules, Rules::Go(rules) if rules.handicap > 0);
        let cause = if time_control.is_none() {
            "a rated game needs a `time_control`, or in Lianliankan a `time_limit_ms`"
        } else if has_handicap || start.setup != Default::default() || !start.moves.is_empty() {
            "a rated game can have no `setup`, `moves` or handicap"
        } else if matches!(start.rules, Rules::Go(rules) if !RATED_KOMI.contains(&rules.komi.points()))
        {
            "a rated game needs a `komi` from 5.5 to 7.5"
        } else {
            return Ok(());
        };
        Err(StartError::Unratable(cause))
    }

    /// A finished game from a record. The board's own ending outranks the one that is stated.
    pub fn import(terms: Terms, record: Recorded, now: Timestamp) -> Result<Change, StartError> {
        let terms = Terms {
            record_date: record.date,
            ..terms
        };
        let history = History::checked(record.start, false)?;
        let white = white_after(&record.moves, &terms, &history, now)?;
        let players = BySeat::from_fn(|seat| {
            Player::Named(if Some(seat) == white {
                record.white_name.clone()
            } else {
                record.black_name.clone()
            })
        });
        let mut decision = Decision::begin(terms, players, history, now);
        decision.replay_all(&record.moves)?;
        let position = decision.game.position();
        let stated = record.ending.map(|ending| GameResult {
            margin: record.margin,
            ..GameResult::new(
                record
                    .winner
                    .and_then(|color| position.tentative_holder(color)),
                ending,
            )
        });
        decision.finish(None, position.outcome().or(stated));
        Ok(decision.conclude())
    }
}

/// What a record says of a game.
#[derive(Clone, Debug)]
pub struct Recorded {
    pub start: Start,
    /// What the seats did, an opening's choices included.
    pub moves: Vec<Act>,
    /// Names and the winner go by the colours that the seats hold after the last act.
    pub black_name: Option<String>,
    pub white_name: Option<String>,
    pub date: Option<String>,
    pub ending: Option<Ending>,
    pub winner: Option<Color>,
    pub margin: Option<f64>,
}

impl Decision {
    fn begin(terms: Terms, players: BySeat<Player>, history: History, now: Timestamp) -> Decision {
        let created = Fact::Created {
            terms: Box::new(terms.clone()),
            start: Box::new(history.start().clone()),
            players: Box::new(players.clone()),
            arrangement: terms.arrangement,
            outside_engines: Box::new(terms.outside_engines.clone()),
        };
        let mut decision = Decision::new(Game::blank(terms, players, history, now), now);
        decision.emit(None, created);
        decision
    }

    fn replay_all(&mut self, acts: &[Act]) -> Result<(), StartError> {
        for (index, act) in acts.iter().enumerate() {
            let replayed = self.replay(act.clone());
            replayed.map_err(|refusal| StartError::Move { index, refusal })?;
        }
        Ok(())
    }

    fn replay(&mut self, act: Act) -> Result<(), Refusal> {
        if self.game.position().scoring().is_some() {
            self.emit(None, Fact::Resumed {});
        }
        let position = self.game.position();
        let seat = position.awaited().first().ok_or(Refusal::GameOver)?;
        let circumstances = Circumstances {
            elapsed: Millis::ZERO,
            seed: 0,
        };
        for fact in position.judge(seat, act, circumstances)? {
            self.emit(Some(seat), fact);
        }
        Ok(())
    }
}

/// The seat that holds White after `acts`. A log's first event names the players by seat, so the
/// opening is tried out before that event is written.
fn white_after(
    acts: &[Act],
    terms: &Terms,
    history: &History,
    now: Timestamp,
) -> Result<Option<Seat>, StartError> {
    let last_choice = acts.iter().rposition(|act| matches!(act, Act::Choose(_)));
    let nameless = BySeat::from_fn(|_| Player::Named(None));
    let mut trial = Decision::begin(terms.clone(), nameless, history.clone(), now);
    trial.replay_all(&acts[..last_choice.map_or(0, |index| index + 1)])?;
    Ok(trial.game.position().tentative_holder(Color::White))
}
