//! A game as it stands, and how an event is folded into it.

use serde::{Deserialize, Serialize};
use tengen_rules::go::HandicapBonus;
use tengen_rules::gomoku::FoulRule;
use tengen_rules::{BySeat, Seat};

use super::history::Step;
use super::{
    Arrangement, Clocks, Ending, Event, Fact, GameResult, History, MOST_SHUFFLES, Offer,
    OutsideEngines, Pairing, Player, Position, Rules, Seats, Start, StartError, Terms, Timestamp,
    UserId,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Waiting,
    Active,
    Finished,
}

/// What a seat has done that no undo takes back.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Tally {
    /// When its present wait began.
    pub since: Timestamp,
    pub board_version: u32,
    pub has_moved: bool,
    /// It has undone, and not moved since.
    pub undo_spent: bool,
    pub hints: u32,
    pub shuffles: u32,
    pub offers: u32,
}

/// The fold of a game's events.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Game {
    pub(super) terms: Terms,
    pub(super) players: BySeat<Player>,
    pub(super) stage: Stage,
    pub(super) result: Option<GameResult>,
    pub(super) clocks: Option<Clocks>,
    pub(super) offers: Vec<Offer>,
    pub(super) tallies: BySeat<Tally>,
    pub(super) seq: u32,
    pub(super) version: u32,
    /// Undone ones included.
    pub(super) moves_made: u32,
    pub(super) create_time: Timestamp,
    pub(super) update_time: Timestamp,
    pub(super) history: History,
}

/// What a [`Game`] leaves out of its binary encoding, which 0.1.0 must be able to read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Supplement {
    arrangement: Arrangement,
    handicap_bonus: HandicapBonus,
    outside_engines: OutsideEngines,
}

/// Why a list of events is no game.
#[derive(Debug, thiserror::Error)]
pub enum BrokenLog {
    #[error("the log does not begin with the game's creation")]
    NoCreation,
    #[error("the log has no event {0}")]
    Gap(u32),
    #[error("the log begins from no position: {0}")]
    Start(#[from] StartError),
}

impl Game {
    pub fn from_log(log: &[Event]) -> Result<Game, BrokenLog> {
        let Some(Event {
            fact:
                Fact::Created {
                    terms,
                    start,
                    players,
                    arrangement,
                    outside_engines,
                },
            time,
            ..
        }) = log.first()
        else {
            return Err(BrokenLog::NoCreation);
        };
        let history =
            History::restore(Start::clone(start), is_solitaire(terms, start), Vec::new())?;
        let terms = Terms {
            arrangement: *arrangement,
            outside_engines: OutsideEngines::clone(outside_engines),
            ..Terms::clone(terms)
        };
        let mut game = Game::blank(terms, BySeat::clone(players), history, *time);
        for event in log {
            if event.seq != game.seq + 1 {
                return Err(BrokenLog::Gap(game.seq + 1));
            }
            game.apply(event);
        }
        Ok(game)
    }

    /// Folds in the next event, without judging it.
    pub fn apply(&mut self, event: &Event) {
        self.fold(event.seat, &event.fact, event.time);
        self.clocks = event.clocks;
    }

    /// Spares a game that was deserialized the replay of its moves. `position` must be the one
    /// that it had when it was serialized.
    pub fn with_position(mut self, position: Position) -> Game {
        self.history.set_position(position);
        self
    }

    pub fn supplement(&self) -> Supplement {
        Supplement {
            arrangement: self.terms.arrangement,
            handicap_bonus: match self.rules() {
                Rules::Go(rules) => rules.handicap_bonus,
                _ => HandicapBonus::None,
            },
            outside_engines: self.terms.outside_engines.clone(),
        }
    }

    /// Completes a game that was deserialized, once it has any position that was stored with it.
    pub fn with_supplement(mut self, supplement: Supplement) -> Game {
        self.terms.arrangement = supplement.arrangement;
        self.terms.outside_engines = supplement.outside_engines;
        self.history.set_handicap_bonus(supplement.handicap_bonus);
        self
    }

    /// The game just before its `Created` event.
    pub(super) fn blank(
        terms: Terms,
        players: BySeat<Player>,
        history: History,
        now: Timestamp,
    ) -> Game {
        let tally = Tally {
            since: now,
            board_version: 0,
            has_moved: false,
            undo_spent: false,
            hints: 0,
            shuffles: 0,
            offers: 0,
        };
        let has_vacancy = players.0.iter().any(Player::is_vacant);
        Game {
            stage: if has_vacancy || terms.arrangement.start_time.is_some() {
                Stage::Waiting
            } else {
                Stage::Active
            },
            result: None,
            clocks: terms
                .time_control
                .map(|control| BySeat([control.new_clock(); 2])),
            offers: Vec::new(),
            tallies: BySeat([tally; 2]),
            seq: 0,
            version: 0,
            moves_made: history.ply(),
            create_time: now,
            update_time: now,
            terms,
            players,
            history,
        }
    }

    /// All of [`apply`](Self::apply) but the clocks.
    pub(super) fn fold(&mut self, seat: Option<Seat>, fact: &Fact, time: Timestamp) {
        self.seq += 1;
        self.update_time = time;
        self.moves_made += u32::from(fact.is_move());
        self.version += u32::from(fact.changes_position());
        if fact.is_step() {
            // 0.1.0 knows no `start_time`, and may have let the game begin without it.
            self.stage = Stage::Active;
            let reserve = seat
                .zip(self.clocks)
                .map(|(seat, clocks)| clocks[seat].reserve);
            self.history.push(Step {
                seat,
                fact: fact.clone(),
                reserve,
            });
        }
        if let Some(seat) = seat {
            self.tally(seat, fact);
        }
        self.restart_waits(seat, fact, time);
        match (fact, seat) {
            (&Fact::Joined { user }, Some(seat)) => {
                self.players[seat] = Player::Person(user);
                self.stage = Stage::Active;
            }
            (&Fact::Offered { id, kind }, Some(seat)) => self.offers.push(Offer { id, kind, seat }),
            (&Fact::OfferClosed { id, .. }, _) => self.offers.retain(|offer| offer.id != id),
            (&Fact::Undone { steps, .. }, _) => self.history.truncate(steps),
            (&Fact::Finished { result }, _) => {
                self.stage = Stage::Finished;
                self.result = result;
            }
            _ => {}
        }
    }

    fn tally(&mut self, seat: Seat, fact: &Fact) {
        let tally = &mut self.tallies[seat];
        tally.board_version += u32::from(fact.changes_position());
        tally.has_moved |= fact.is_decision();
        match fact {
            Fact::Hinted {} => tally.hints += 1,
            Fact::Shuffled {
                automatic: false, ..
            } => tally.shuffles += 1,
            Fact::Offered { .. } => tally.offers += 1,
            _ => {}
        }
        let is_undo = matches!(fact, Fact::Undone { .. });
        if is_undo || fact.is_decision() {
            tally.undo_spent = is_undo;
            if self.terms.pairing == Pairing::Solo {
                self.tallies[seat.other()].undo_spent = is_undo;
            }
        }
    }

    fn restart_waits(&mut self, seat: Option<Seat>, fact: &Fact, time: Timestamp) {
        for each in Seat::BOTH {
            let since = &mut self.tallies[each].since;
            *since = match *fact {
                Fact::ClocksAdjusted { added } => *since + added,
                // In a race each seat idles on its own, and a shuffle is no progress.
                Fact::Matched { .. } if seat != Some(each) => *since,
                Fact::Shuffled { .. } => *since,
                // The scoring phase runs from the service's proposal, however the seats haggle.
                Fact::DeadProposed { .. } if seat.is_none() => time,
                Fact::Joined { .. } => time,
                _ if fact.changes_position() => time,
                _ => *since,
            };
        }
    }

    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    pub fn rules(&self) -> &Rules {
        self.history.rules()
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn position(&self) -> &Position {
        self.history.position()
    }

    pub fn players(&self) -> &BySeat<Player> {
        &self.players
    }

    pub fn stage(&self) -> Stage {
        self.stage
    }

    pub fn result(&self) -> Option<GameResult> {
        self.result
    }

    pub fn clocks(&self) -> Option<Clocks> {
        self.clocks
    }

    pub fn offers(&self) -> &[Offer] {
        &self.offers
    }

    pub fn seq(&self) -> u32 {
        self.seq
    }

    /// Rises with every move and undo.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// The version that `seat` moves against: in Lianliankan, that of its own board.
    pub fn version_for(&self, seat: Seat) -> u32 {
        match self.rules() {
            Rules::Lianliankan(_) => self.tallies[seat].board_version,
            _ => self.version,
        }
    }

    pub fn create_time(&self) -> Timestamp {
        self.create_time
    }

    pub fn update_time(&self) -> Timestamp {
        self.update_time
    }

    /// When the game starts, if it waits for nothing else.
    pub fn awaited_start(&self) -> Option<Timestamp> {
        let start_time = self.terms.arrangement.start_time;
        start_time.filter(|_| self.stage == Stage::Waiting)
    }

    /// Whether the game waits for the service to find its creator an opponent.
    pub fn is_seeking(&self) -> bool {
        self.terms.arrangement.is_matched && self.stage == Stage::Waiting
    }

    /// Whether it is a tournament's game that ended because a person never moved.
    pub fn is_no_show(&self) -> bool {
        let (Some(result), Some(_)) = (self.result, self.terms.arrangement.tournament) else {
            return false;
        };
        let stayed_away = |seat: Seat| {
            self.players[seat].user().is_some()
                && !self.tallies[seat].has_moved
                && result.winner != Some(seat)
        };
        matches!(
            result.ending,
            Ending::Timeout | Ending::Abandoned | Ending::Cleared
        ) && Seat::BOTH.into_iter().any(stayed_away)
    }

    pub fn to_act(&self) -> Seats {
        match self.stage {
            Stage::Active if !self.is_imported() => self.position().awaited(),
            _ => Seats::default(),
        }
    }

    /// The person who holds, or is challenged to take, the seat that is not the creator's.
    pub fn opponent(&self) -> Option<UserId> {
        let mut users = self.players.0.iter().filter_map(Player::user);
        users.find(|&user| user != self.terms.creator)
    }

    /// Whether a second person has taken a seat.
    pub fn is_shared(&self) -> bool {
        self.opponent()
            .is_some_and(|user| self.players.0.contains(&Player::Person(user)))
    }

    /// Whether the game is among `user`'s own.
    pub fn involves(&self, user: UserId) -> bool {
        self.terms.creator == user || self.opponent() == Some(user)
    }

    /// The seat for which `user` acts now. In a solo game, that is whichever is awaited.
    pub fn seat_of(&self, user: UserId) -> Option<Seat> {
        let mut seats = self.to_act().iter().chain(Seat::BOTH);
        seats.find(|&seat| self.players[seat] == Player::Person(user))
    }

    pub fn hints_left(&self, seat: Seat) -> Option<u32> {
        let limit = self.rules().tiles()?.hint_limit?;
        Some(limit.saturating_sub(self.tallies[seat].hints))
    }

    pub fn shuffles_left(&self, seat: Seat) -> Option<u32> {
        let limit = self.rules().tiles()?.shuffle_limit?.min(MOST_SHUFFLES);
        Some(limit.saturating_sub(self.tallies[seat].shuffles))
    }

    pub fn is_imported(&self) -> bool {
        self.terms.pairing == Pairing::Imported
    }

    /// Where fouls must be claimed, spotting them is part of the game for as long as it lasts.
    pub fn shows_fouls(&self) -> bool {
        let are_claimed =
            matches!(self.rules(), Rules::Gomoku(rules) if rules.fouls == FoulRule::Claim);
        !are_claimed || self.stage == Stage::Finished
    }

    pub(super) fn is_race(&self) -> bool {
        self.rules().tiles().is_some() && self.terms.pairing != Pairing::Solo
    }
}

/// Whether a game has a single seat.
pub(super) fn is_solitaire(terms: &Terms, start: &Start) -> bool {
    terms.pairing == Pairing::Solo && start.rules.tiles().is_some()
}
