//! Time management: turns a clock into a soft limit, checked between iterations, and a hard one
//! that aborts the search.

use std::time::Duration;

use super::Limits;
use super::parameters::{
    EXPECTED_MOVES, INCREMENT_PERCENT, INCREMENTS_PER_MOVE, MAX_CLOCK_PERCENT, OVERRUN_FACTOR,
    SHORTEST_HORIZON, STABILITY_PERCENT, TREND_PERCENT,
};

/// Longer times are cut to this, so that no arithmetic on them can overflow.
const MAX_DURATION: Duration = Duration::from_secs(1 << 32);

#[derive(Clone, Copy, Debug, Default)]
pub struct TimeManager {
    soft: Option<Duration>,
    pub hard: Option<Duration>,
}

impl TimeManager {
    pub fn new(limits: &Limits, overhead: Duration) -> Self {
        let fixed = limits.move_time.map(|time| time.saturating_sub(overhead).max(time / 2));
        let Some(clock) = limits.clock else { return Self { soft: None, hard: fixed } };
        let moves =
            clock.moves_to_go.map_or(EXPECTED_MOVES, |to_go| to_go.clamp(1, EXPECTED_MOVES));
        // The increment arrives only after the move, so it cannot raise the hard limit. Several
        // overheads are held back, since every later move costs one too.
        let usable = clock.remaining.min(MAX_DURATION).saturating_sub(overhead * moves.min(5));
        let increment = clock.increment.min(MAX_DURATION);
        let share =
            usable / horizon(moves, usable, increment) + increment * INCREMENT_PERCENT / 100;
        let hard = (share * OVERRUN_FACTOR).min(usable * MAX_CLOCK_PERCENT / 100);
        Self {
            soft: Some(share.min(hard)),
            hard: Some(fixed.map_or(hard, |fixed| fixed.min(hard))),
        }
    }

    pub const fn is_from_clock(&self) -> bool {
        self.soft.is_some()
    }

    /// A best move that has stood for long, and has drawn most of the nodes, needs less time. A
    /// score that has fallen needs more.
    pub fn is_spent(
        &self,
        elapsed: Duration,
        stability: usize,
        effort_percent: u32,
        fall: i32,
    ) -> bool {
        let trend = (100 + fall * 3 / 2).clamp(TREND_PERCENT.0, TREND_PERCENT.1) as u32;
        let stability = STABILITY_PERCENT[stability.min(STABILITY_PERCENT.len() - 1)];
        let doubt = 133 - effort_percent.min(100) * 3 / 4;
        self.soft.is_some_and(|soft| elapsed >= soft * stability / 100 * doubt / 100 * trend / 100)
    }
}

/// Over how many of the `moves` ahead the clock is spread. Games are mostly decided before it runs
/// low, and with an increment to live on, what is left then need not be saved.
fn horizon(moves: u32, usable: Duration, increment: Duration) -> u32 {
    let further = usable.as_micros().checked_div((increment * INCREMENTS_PER_MOVE).as_micros());
    further.map_or(moves, |it| (it + u128::from(SHORTEST_HORIZON)).min(moves.into()) as u32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Clock;

    #[test]
    fn a_low_clock_is_spent_sooner_only_if_there_is_an_increment() {
        let soft = |remaining: u64, increment: u64, moves_to_go| {
            let [remaining, increment] = [remaining, increment].map(Duration::from_millis);
            let clock = Some(Clock { remaining, increment, moves_to_go });
            let limits = Limits { clock, ..Limits::default() };
            TimeManager::new(&limits, Duration::ZERO).soft.unwrap().as_millis()
        };
        assert_eq!(soft(100_000, 1000, None), 4000 + 750);
        assert_eq!(soft(12_000, 1000, None), 1000 + 750);
        assert_eq!(soft(12_000, 1000, Some(4)), 3000 + 750);
        assert_eq!(soft(12_000, 0, None), 480);
    }

    #[test]
    fn the_hard_limit_is_always_within_the_clock() {
        for remaining in [0, 1, 30, 600, u64::MAX].map(Duration::from_millis) {
            for increment in [0, 20_000, u64::MAX].map(Duration::from_millis) {
                for moves_to_go in [None, Some(0), Some(1), Some(40)] {
                    let clock = Some(Clock { remaining, increment, moves_to_go });
                    let limits = Limits { clock, ..Limits::default() };
                    let hard = TimeManager::new(&limits, Duration::from_millis(10)).hard.unwrap();
                    assert!(hard <= remaining.saturating_sub(Duration::from_millis(10)));
                }
            }
        }
    }
}
