//! Time management: turns a clock into a soft limit, checked between iterations, and a hard one
//! that aborts the search.

use std::time::Duration;

use super::Limits;
use super::parameters::{
    EXPECTED_MOVES, INCREMENT_PERCENT, MAX_CLOCK_PERCENT, OVERRUN_FACTOR, STABILITY_PERCENT,
    TREND_PERCENT,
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
        let share = usable / moves + clock.increment.min(MAX_DURATION) * INCREMENT_PERCENT / 100;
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Clock;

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
