//! Weaker play on request: less search, and an evaluation that errs.

use std::hash::{BuildHasher, RandomState};

use crate::game::zobrist;

/// Levels and their ratings in chess; those between are interpolated. docs/protocols.md has the
/// method.
const RATINGS: [(f64, f64); 4] = [(0.7, 1350.0), (2.3, 1700.0), (7.0, 2000.0), (14.0, 2300.0)];

/// Enough to drive a bare king into a corner before the move rule saves it.
const MATING_NODES: u64 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skill {
    /// None at full strength.
    soft_nodes: Option<u64>,
    /// The most by which an evaluation errs, in centipawns.
    spread: u64,
    /// Makes the errors differ from game to game.
    seed: u64,
}

impl Skill {
    pub const STRONGEST: u8 = 20;
    pub const FULL: Self = Self { soft_nodes: None, spread: 0, seed: 0 };
    pub const ELO_RANGE: [usize; 2] =
        [RATINGS[0].1 as usize, RATINGS[RATINGS.len() - 1].1 as usize];
    pub const DEFAULT_ELO: usize = 1500;

    /// From a single iteration at level 0, the nodes double every one and a half levels.
    pub fn new(level: u8) -> Self {
        let weakness = u64::from(Self::STRONGEST.saturating_sub(level));
        let soft_nodes = (weakness > 0).then(|| match u32::from(level) {
            0 => 1,
            level => u64::from(24 + level * 2 % 3 * 8) << (level * 2 / 3),
        });
        let seed = RandomState::new().hash_one(level);
        Self { soft_nodes, spread: weakness.pow(3) / 14 + 2 * weakness, seed }
    }

    /// The rating must be within `ELO_RANGE`.
    pub fn of_elo(elo: usize) -> Self {
        let above = RATINGS.partition_point(|known| known.1 < elo as f64).max(1);
        let [(low, low_elo), (high, high_elo)] = [RATINGS[above - 1], RATINGS[above]];
        let level = low + (high - low) * (elo as f64 - low_elo) / (high_elo - low_elo);
        let [weaker, stronger] = [level.floor(), level.ceil()].map(|whole| Self::new(whole as u8));
        let blend =
            |low: u64, high: u64| (low as f64 + (high as f64 - low as f64) * level.fract()) as u64;
        Self {
            soft_nodes: weaker
                .soft_nodes
                .zip(stronger.soft_nodes)
                .map(|(low, high)| blend(low, high)),
            spread: blend(weaker.spread, stronger.spread),
            ..weaker
        }
    }

    /// For a side whose opponent has only a king. Errors would drown the small gains that lead to
    /// mate, and a game that the engine cannot finish is no pleasure to a weak player either.
    pub fn against_bare_king(self) -> Self {
        Self { soft_nodes: self.soft_nodes.map(|nodes| nodes.max(MATING_NODES)), spread: 0, ..self }
    }

    /// With other errors, for a platform that gives `RandomState` no randomness.
    pub const fn salted(self, salt: u64) -> Self {
        Self { seed: self.seed ^ salt, ..self }
    }

    pub const fn is_full(self) -> bool {
        self.soft_nodes.is_none()
    }

    pub(super) const fn soft_nodes(self) -> Option<u64> {
        self.soft_nodes
    }

    /// What to add to the evaluation of a position.
    #[inline(always)]
    pub(super) fn evaluation_noise(self, key: u64) -> i32 {
        if self.spread == 0 {
            return 0;
        }
        (zobrist::mix(key ^ self.seed) % (2 * self.spread + 1)) as i32 - self.spread as i32
    }
}

#[test]
fn a_higher_rating_searches_more_and_errs_less() {
    let [least, most] = Skill::ELO_RANGE;
    let skills: Vec<Skill> = (least..=most).step_by(50).map(Skill::of_elo).collect();
    assert!(skills.iter().all(|skill| !skill.is_full()));
    assert!(skills.is_sorted_by(|low, high| low.soft_nodes <= high.soft_nodes && low.spread > high.spread));
}
