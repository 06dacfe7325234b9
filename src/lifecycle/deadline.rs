//! What happens to a game when nobody acts.

use std::time::Duration;

use tengen_rules::Seat;

use super::decision::Decision;
use super::{Change, Ending, Fact, Game, Millis, Player, Stage, Timestamp};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Lapse {
    Start,
    Unjoined,
    Flag(Seat),
    Absence(Seat),
    Unscored,
}

impl Game {
    /// When the game starts or ends if nobody acts.
    pub fn deadline(&self) -> Option<Timestamp> {
        self.lapses().map(|(time, _)| time).min()
    }

    pub fn is_overdue(&self, now: Timestamp) -> bool {
        self.deadline().is_some_and(|deadline| deadline <= now)
    }

    /// Whether [`catch_up`](Self::catch_up) has nothing to do.
    pub fn is_up_to_date(&self, now: Timestamp, outage: Duration) -> bool {
        self.deadline().is_none_or(|deadline| {
            // A deadline that is days away is not worth an event for each restart.
            let is_trifling =
                self.clocks.is_none() && outage * 1000 < Duration::from(deadline.since(now));
            (outage.is_zero() || is_trifling) && now < deadline
        })
    }

    /// What the passing of time has done to the game since its last event, if anything.
    ///
    /// `outage` is how much of that time no replica was serving. Deadlines move by it first, so
    /// that nobody loses on time to the service's own failure.
    pub fn catch_up(&self, now: Timestamp, outage: Duration, seed: u64) -> Option<Change> {
        if self.is_up_to_date(now, outage) {
            return None;
        }
        let mut decision = Decision::new(self.clone(), now);
        // One event holds 49 days, and a backup may be older.
        let mut rest = outage;
        while let added @ Millis(1..) = Millis::from(rest) {
            decision.emit(None, Fact::ClocksAdjusted { added });
            rest -= Duration::from(added);
        }
        if let Some(deadline) = decision.game.deadline().filter(|&deadline| deadline <= now) {
            let due = decision.game.lapses().filter(|&(time, _)| time == deadline);
            let due: Vec<Lapse> = due.map(|(_, lapse)| lapse).collect();
            // A rated game that has not really begun is aborted, not lost. Otherwise a player could
            // offer a clock of a millisecond, and gain rating from everybody who joins.
            let is_spared = self.terms.rated && self.may_abort().is_ok();
            match due[..] {
                [Lapse::Flag(_) | Lapse::Absence(_), ..] if is_spared => {
                    decision.call_off(None, Ending::Aborted);
                }
                [Lapse::Flag(_), ..] if self.is_race() => decision.cut_short(Ending::Timeout),
                [Lapse::Flag(seat), ..] => decision.defeat(None, seat, Ending::Timeout),
                [Lapse::Absence(seat)] => decision.defeat(None, seat, Ending::Abandoned),
                [Lapse::Start] => decision.start(seed),
                [Lapse::Unscored] => decision.impose_proposal(),
                [Lapse::Unjoined] => decision.call_off(None, Ending::Expired),
                _ => decision.call_off(None, Ending::Aborted),
            }
        }
        Some(decision.conclude())
    }

    /// Ends a game that nobody has joined, before its time.
    pub fn expire(&self, now: Timestamp) -> Change {
        let mut decision = Decision::new(self.clone(), now);
        decision.call_off(None, Ending::Expired);
        decision.conclude()
    }

    /// Every deadline that is running, flags first.
    fn lapses(&self) -> impl Iterator<Item = (Timestamp, Lapse)> {
        let timeouts = self.terms.timeouts;
        let after = |seat: Seat, span: Millis| self.tallies[seat].since + span;
        let awaited = self.to_act();
        let is_scoring = self.position().scoring().is_some();

        let whole_game = match self.stage {
            _ if let Some(time) = self.awaited_start() => Some((time, Lapse::Start)),
            Stage::Waiting => Some((after(Seat::One, timeouts.join), Lapse::Unjoined)),
            _ if is_scoring => awaited
                .first()
                .map(|seat| (after(seat, timeouts.scoring), Lapse::Unscored)),
            _ => None,
        };
        let flags = awaited
            .iter()
            .filter_map(|seat| Some((self.clocks?[seat].deadline?, Lapse::Flag(seat))));

        let is_awaited =
            self.terms.pairing.is_between_people() || self.terms.arrangement.is_binding;
        let keeps_somebody_waiting = is_awaited && self.clocks.is_none();
        let idle_limit = self.rules().tiles().and_then(|rules| rules.idle_limit);
        let absence =
            idle_limit.or((keeps_somebody_waiting && !is_scoring).then_some(timeouts.absence));
        let people = awaited
            .iter()
            .filter(|&seat| self.players[seat].engine().is_none());
        let absences = people.filter_map(move |seat| {
            let no_show = self.terms.arrangement.no_show_limit;
            let no_show = no_show.filter(|_| !self.tallies[seat].has_moved);
            let limit = absence.into_iter().chain(no_show).min()?;
            Some((after(seat, limit), Lapse::Absence(seat)))
        });

        flags.chain(absences).chain(whole_game)
    }
}

impl Decision {
    /// Begins a game whose start time has come. Its people join it, as stored logs know no other way
    /// for a game to begin.
    fn start(&mut self, seed: u64) {
        for seat in Seat::BOTH {
            if let Player::Person(user) = self.game.players[seat] {
                self.emit(Some(seat), Fact::Joined { user });
            }
        }
        self.deal(seed);
    }
}
