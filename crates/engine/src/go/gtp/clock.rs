//! Canadian overtime, as GTP describes it, and how much of it to spend on a move.

use std::time::Duration;

/// Kept back from every move for the pipe and the controller.
const LAG: Duration = Duration::from_millis(50);

/// One side's time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    period: Duration,
    period_stones: u32,
    left: Duration,
    /// The moves to make in the time left; zero during main time.
    stones_left: u32,
}

impl Clock {
    /// `None` for what GTP reads as no limit: a period with no stones.
    pub fn new(main: Duration, period: Duration, period_stones: u32) -> Option<Clock> {
        let mut clock = Clock {
            period,
            period_stones: if period.is_zero() { 0 } else { period_stones },
            left: main,
            stones_left: 0,
        };
        clock.charge(Duration::ZERO);
        (period.is_zero() || period_stones > 0).then_some(clock)
    }

    pub fn set(&mut self, left: Duration, stones_left: u32) {
        (self.left, self.stones_left) = (left, stones_left);
    }

    pub fn allowance(&self, empty_points: u32) -> Duration {
        let share = self.left.checked_div(self.stones_left).unwrap_or_else(|| {
            let in_overtime = self.period.checked_div(self.period_stones);
            self.left / (10 + empty_points / 3) + in_overtime.unwrap_or_default()
        });
        share.saturating_sub(LAG).max(share / 2)
    }

    /// Runs the clock for a move, for controllers that never send `time_left`.
    pub fn charge(&mut self, spent: Duration) {
        let overrun = spent.saturating_sub(self.left);
        self.left = self.left.saturating_sub(spent);
        if self.stones_left == 0 && self.left.is_zero() && self.period_stones > 0 {
            self.set(self.period, self.period_stones);
            if !overrun.is_zero() {
                self.charge(overrun);
            }
        } else if self.stones_left == 1 {
            self.set(self.period, self.period_stones);
        } else {
            self.stones_left = self.stones_left.saturating_sub(1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clock(main: u64, period: u64, stones: u32) -> Option<Clock> {
        let [main, period] = [main, period].map(Duration::from_secs);
        Clock::new(main, period, stones)
    }

    #[test]
    fn a_period_without_stones_is_no_limit() {
        assert_eq!(clock(0, 1, 0), None);
    }

    #[test]
    fn a_second_a_move_is_spent_but_for_the_lag_on_every_move() {
        let mut clock = clock(0, 1, 1).unwrap();
        for _ in 0..3 {
            assert_eq!(clock.allowance(81), Duration::from_millis(950));
            clock.charge(Duration::from_millis(960));
        }
    }

    #[test]
    fn sudden_death_lasts_a_long_game() {
        let mut clock = clock(60, 0, 0).unwrap();
        for played in 0..180 {
            clock.charge(clock.allowance(361 - 2 * played));
        }
        assert!(clock.left > Duration::from_secs(1), "{clock:?}");
    }

    #[test]
    fn a_move_that_outlasts_main_time_is_the_first_of_the_period() {
        let mut clock = clock(1, 30, 5).unwrap();
        clock.charge(Duration::from_secs(3));
        assert_eq!(clock.allowance(0), Duration::from_secs(7) - LAG);
    }
}
