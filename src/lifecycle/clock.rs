//! Game clocks, kept as deadlines so that no process has to count them down.

use serde::{Deserialize, Serialize};
use tengen_rules::BySeat;

use super::{Millis, Timestamp};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TimeControl {
    Fischer {
        initial: Millis,
        increment: Millis,
    },
    Byoyomi {
        main: Millis,
        period: Millis,
        periods: u32,
    },
    PerMove {
        limit: Millis,
    },
}

/// The time that a seat has at the start of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reserve {
    pub main: Millis,
    pub periods: u32,
}

/// One seat's clock. While it runs, `reserve` stays what it was when the turn began.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clock {
    pub reserve: Reserve,
    pub deadline: Option<Timestamp>,
}

pub type Clocks = BySeat<Clock>;

/// What a clock's face shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reading {
    pub remaining: Millis,
    pub periods: u32,
    pub in_byoyomi: bool,
}

impl Clock {
    pub fn stopped(reserve: Reserve) -> Clock {
        Clock {
            reserve,
            deadline: None,
        }
    }
}

impl TimeControl {
    pub fn new_clock(self) -> Clock {
        let (main, periods) = match self {
            TimeControl::Fischer { initial, .. } => (initial, 0),
            TimeControl::Byoyomi { main, periods, .. } => (main, periods),
            TimeControl::PerMove { limit } => (limit, 0),
        };
        Clock::stopped(Reserve { main, periods })
    }

    pub fn read(self, clock: Clock, now: Timestamp) -> Reading {
        let left = self.time_left(clock, now);
        let Reserve { main, periods } = self.split(left, clock.reserve.periods);
        let in_byoyomi = main == Millis::ZERO && periods > 0;
        let remaining = if in_byoyomi {
            left.less(self.period().times(periods - 1))
        } else {
            main
        };
        Reading {
            remaining,
            periods,
            in_byoyomi,
        }
    }

    /// Starts or stops `clock`, unless it is already as wanted.
    pub(super) fn set_running(self, clock: Clock, running: bool, now: Timestamp) -> Clock {
        let left = self.time_left(clock, now);
        match (clock.deadline, running) {
            (None, true) => Clock {
                deadline: Some(now + left),
                ..clock
            },
            (Some(_), false) => Clock::stopped(self.split(left, clock.reserve.periods)),
            _ => clock,
        }
    }

    /// The stopped clock after a move. A clock that was not running is charged `spent` instead.
    pub(super) fn after_move(self, clock: Clock, now: Timestamp, spent: Millis) -> Clock {
        let left = match clock.deadline {
            Some(deadline) => deadline.since(now),
            None => self.time_left(clock, now).less(spent).max(Millis(1)),
        };
        let mut reserve = self.split(left, clock.reserve.periods);
        match self {
            TimeControl::Fischer { increment, .. } => reserve.main = reserve.main + increment,
            TimeControl::PerMove { limit } => reserve.main = limit,
            TimeControl::Byoyomi { .. } => {}
        }
        Clock::stopped(reserve)
    }

    /// The stopped clock as it stands at `now`, less what that many moves have added to it.
    pub(super) fn without_increments(self, clock: Clock, moves: u32, now: Timestamp) -> Clock {
        let added = match self {
            TimeControl::Fischer { increment, .. } => increment.times(moves),
            _ => Millis::ZERO,
        };
        let left = self.time_left(clock, now).less(added);
        Clock::stopped(self.split(left, clock.reserve.periods))
    }

    /// How long an engine with this clock may think about one move.
    pub fn budget(self, clock: Clock) -> Millis {
        let main = clock.reserve.main.0;
        let most_of = |span: Millis| span.0 / 5 * 4;
        let budget = match self {
            TimeControl::Fischer { increment, .. } => {
                (main / 20 + most_of(increment)).min(main / 2)
            }
            TimeControl::Byoyomi { period, .. } => main / 20 + most_of(period),
            TimeControl::PerMove { limit } => most_of(limit),
        };
        Millis(budget.max(1))
    }

    fn period(self) -> Millis {
        match self {
            TimeControl::Byoyomi { period, .. } => period,
            _ => Millis::ZERO,
        }
    }

    /// The time until the flag falls, every period included.
    fn time_left(self, clock: Clock, now: Timestamp) -> Millis {
        match clock.deadline {
            Some(deadline) => deadline.since(now),
            None => clock.reserve.main + self.period().times(clock.reserve.periods),
        }
    }

    /// Divides `left` into main time and at most `periods` periods. A period begun is still whole.
    fn split(self, left: Millis, periods: u32) -> Reserve {
        let period = self.period();
        Reserve {
            main: left.less(period.times(periods)),
            periods: periods.min(left.0.div_ceil(period.0.max(1))),
        }
    }
}
