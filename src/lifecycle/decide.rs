//! What a command does to a game.

use tengen_rules::Seat;

use super::decision::Decision;
use super::history::Circumstances;
use super::{
    Act, Actor, Change, Command, Ending, Fact, Game, GameResult, OfferKind, OfferOutcome, Pairing,
    Player, Position, Refusal, Restriction, Stage, Timestamp, UserId, Work,
};

impl Game {
    /// The events that `command` causes at `now`. A game whose deadline has passed takes none.
    pub fn decide(
        &self,
        actor: Actor,
        command: Command,
        now: Timestamp,
        seed: u64,
    ) -> Result<Change, Refusal> {
        if self.stage == Stage::Finished || self.is_overdue(now) {
            return Err(Refusal::GameOver);
        }
        let mut decision = Decision::new(self.clone(), now);
        match (actor, command) {
            (Actor::Person(user), Command::Join) => decision.join(user, seed)?,
            (Actor::Person(user), Command::Decline) => decision.decline(user)?,
            (Actor::Person(user), command) => {
                let seat = self.seat_of(user).ok_or(match self.stage {
                    Stage::Waiting if self.involves(user) => Refusal::NotStarted,
                    _ => Refusal::NotAPlayer,
                })?;
                decision.obey_seat(seat, command, seed)?;
            }
            (Actor::Engine { seat, spent }, command) => {
                decision.spent = spent;
                decision.obey_seat(seat, command, seed)?;
            }
            (Actor::Service, command) => decision.obey_service(command)?,
        }
        Ok(decision.conclude())
    }

    fn check_version(&self, seat: Seat, expected: Option<u32>) -> Result<(), Refusal> {
        let current = self.version_for(seat);
        match expected {
            Some(expected) if expected != current => Err(Refusal::Stale { current }),
            _ => Ok(()),
        }
    }
}

impl Decision {
    fn join(&mut self, user: UserId, seed: u64) -> Result<(), Refusal> {
        if self.game.seat_of(user).is_some() {
            return Err(Refusal::NotAllowed(
                Restriction::AlreadySeated,
                "you have a seat in this game already",
            ));
        }
        let is_for_user = |(_, player): &(Seat, &Player)| {
            [Player::Open, Player::Challenged(user)].contains(player)
        };
        let (seat, _) = self
            .game
            .players
            .iter()
            .find(is_for_user)
            .ok_or(Refusal::SeatTaken)?;
        self.emit(Some(seat), Fact::Joined { user });
        self.deal(seed);
        Ok(())
    }

    fn decline(&mut self, user: UserId) -> Result<(), Refusal> {
        let is_challenged = |(_, player): &(Seat, &Player)| **player == Player::Challenged(user);
        let unasked = Refusal::NotAllowed(
            Restriction::WrongState,
            "this game is no open challenge to you",
        );
        let (seat, _) = self
            .game
            .players
            .iter()
            .find(is_challenged)
            .ok_or(unasked)?;
        self.call_off(Some(seat), Ending::Declined);
        Ok(())
    }

    fn obey_service(&mut self, command: Command) -> Result<(), Refusal> {
        let owes_proposal = self
            .game
            .owed()
            .is_some_and(|owed| owed.work == Work::DeadStones);
        match (command, self.game.position()) {
            (Command::Abort, _) => self.call_off(None, Ending::Aborted),
            (
                Command::Act {
                    act: Act::ProposeDead(points),
                    ..
                },
                Position::Go(state),
            ) if owes_proposal => {
                let points = state.position().score(&points)?.dead;
                self.emit(None, Fact::DeadProposed { points });
                self.answer_for_engine();
            }
            _ => return Err(Refusal::NotAPlayer),
        }
        Ok(())
    }

    fn obey_seat(&mut self, seat: Seat, command: Command, seed: u64) -> Result<(), Refusal> {
        if command != Command::Abort {
            self.game.must_be_active()?;
        }
        match command {
            Command::Act {
                act,
                expected_version,
            } => {
                self.game.check_version(seat, expected_version)?;
                self.act(seat, act, seed)?;
            }
            Command::Undo { expected_version } => {
                self.game.check_version(seat, expected_version)?;
                self.offer(seat, OfferKind::Undo)?;
            }
            Command::Offer {
                kind,
                expected_version,
            } => {
                self.game.check_version(seat, expected_version)?;
                self.offer(seat, kind)?;
            }
            Command::CloseOffer { id, outcome } => self.close_offer(seat, id, outcome)?,
            Command::Abort => {
                self.game.may_abort()?;
                self.call_off(Some(seat), Ending::Aborted);
            }
            Command::Resign => self.defeat(Some(seat), seat, Ending::Resignation),
            Command::ClaimFoul => {
                self.game
                    .may_claim(seat)?
                    .last_foul()
                    .ok_or(Refusal::NoFoul)?;
                self.defeat(Some(seat), seat.other(), Ending::Foul);
            }
            Command::TakeHint => {
                self.game.may_take_hint(seat)?;
                if self.game.hints_left(seat).is_some() {
                    self.emit(Some(seat), Fact::Hinted {});
                }
            }
            Command::Join | Command::Decline => return Err(Refusal::SeatTaken),
        }
        Ok(())
    }

    fn act(&mut self, seat: Seat, act: Act, seed: u64) -> Result<(), Refusal> {
        let game = &self.game;
        let accepts = matches!(act, Act::AcceptDead(_));
        if !game.may_act(seat) {
            return Err(Refusal::NotYourTurn);
        }
        if accepts && !game.to_act().contains(seat) {
            return Err(Refusal::NotAllowed(
                Restriction::WrongState,
                "you have accepted already: wait for the other seat",
            ));
        }
        if act == Act::Shuffle {
            game.may_shuffle(seat)?;
        }
        let elapsed = self.now.since(game.tallies[seat].since);
        for fact in game
            .position()
            .judge(seat, act, Circumstances { elapsed, seed })?
        {
            match fact {
                Fact::Resumed {} => self.resume(self.resuming_seat(seat)?),
                fact => self.emit(Some(seat), fact),
            }
        }
        let plays_both = self.game.terms.pairing == Pairing::Solo;
        if accepts && plays_both && self.game.to_act().contains(seat.other()) {
            self.emit(Some(seat.other()), Fact::DeadAccepted {});
        }
        self.answer_for_engine();
        Ok(())
    }

    /// The seat that a resumption counts against. One with none left may end the phase only if
    /// that takes no person's resumption away.
    fn resuming_seat(&self, seat: Seat) -> Result<Seat, Refusal> {
        let has_left = |seat| matches!(self.game.position(), Position::Go(state) if state.resumes_left(seat) > 0);
        match self.game.terms.pairing {
            _ if has_left(seat) || !has_left(seat.other()) => Ok(seat),
            Pairing::Engine => Ok(seat),
            Pairing::Solo => Ok(seat.other()),
            _ => Err(Refusal::NotAllowed(
                Restriction::NoResumptions,
                "you have resumed twice: accept or propose dead stones, or let the service's proposal stand",
            )),
        }
    }

    fn resume(&mut self, seat: Seat) {
        match self.game.position() {
            Position::Go(state) if state.resumes_left(seat) > 0 => {
                self.emit(Some(seat), Fact::Resumed {})
            }
            _ => self.impose_proposal(),
        }
    }

    /// The service's proposal is the engine's own reading, so its answer takes no search.
    fn answer_for_engine(&mut self) {
        let game = &self.game;
        let engine = game
            .to_act()
            .iter()
            .find(|&seat| game.players[seat].engine().is_some());
        let (Some(seat), Some(scoring)) = (engine, game.position().scoring()) else {
            return;
        };
        if scoring.service_dead.as_ref() == Some(&scoring.dead) {
            self.emit(Some(seat), Fact::DeadAccepted {});
            // The other seat may be an engine too.
            self.answer_for_engine();
        } else {
            self.resume(seat);
        }
    }

    fn offer(&mut self, seat: Seat, kind: OfferKind) -> Result<(), Refusal> {
        if kind == OfferKind::Undo && !self.game.terms.pairing.is_between_people() {
            return self.undo(seat);
        }
        self.game.may_offer(seat, kind)?;
        let crossing = self
            .game
            .offers
            .iter()
            .find(|offer| offer.kind == OfferKind::Draw);
        if let (OfferKind::Draw, Some(offer)) = (kind, crossing) {
            return self.close_offer(seat, offer.id, OfferOutcome::Accepted);
        }
        let id = self.game.seq + 1;
        self.emit(Some(seat), Fact::Offered { id, kind });
        Ok(())
    }

    fn close_offer(&mut self, seat: Seat, id: u32, outcome: OfferOutcome) -> Result<(), Refusal> {
        let mut offers = self.game.offers.iter();
        let offer = *offers
            .find(|offer| offer.id == id)
            .ok_or(Refusal::NoSuchOffer)?;
        match (offer.seat == seat, outcome) {
            (true, OfferOutcome::Withdrawn)
            | (false, OfferOutcome::Accepted | OfferOutcome::Declined) => {}
            (true, _) => {
                return Err(Refusal::NotAllowed(
                    Restriction::WrongState,
                    "this offer is your own: you can only withdraw it",
                ));
            }
            (false, _) => {
                return Err(Refusal::NotAllowed(
                    Restriction::WrongState,
                    "this offer is not yours: accept or decline it",
                ));
            }
        }
        self.emit(Some(seat), Fact::OfferClosed { id, outcome });
        match (outcome, offer.kind) {
            (OfferOutcome::Accepted, OfferKind::Undo) => self.undo(offer.seat)?,
            (OfferOutcome::Accepted, OfferKind::Draw) => {
                self.finish(Some(seat), Some(GameResult::new(None, Ending::Agreement)));
            }
            _ => {}
        }
        Ok(())
    }

    fn undo(&mut self, seat: Seat) -> Result<(), Refusal> {
        let steps = self.game.undo_point(seat)?;
        let ply = self.game.history.ply_after(steps);
        self.emit(Some(seat), Fact::Undone { steps, ply });
        Ok(())
    }
}
