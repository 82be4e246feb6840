//! Weaker play on request: less search, and a judgement that errs.

use crate::game::zobrist;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skill {
    level: u8,
    /// Makes the errors differ from game to game.
    seed: u64,
}

impl Skill {
    pub const STRONGEST: u8 = 20;
    pub const FULL: Self = Self { level: Self::STRONGEST, seed: 0 };

    pub fn new(level: u8) -> Self {
        Self { level: level.min(Self::STRONGEST), seed: rand::random() }
    }

    pub const fn is_full(self) -> bool {
        self.level == Self::STRONGEST
    }

    /// From a single iteration at level 0, doubling every one and a half levels.
    pub(super) fn soft_nodes(self) -> Option<u64> {
        (!self.is_full()).then(|| match u32::from(self.level) {
            0 => 1,
            level => u64::from(24 + level * 2 % 3 * 8) << (level * 2 / 3),
        })
    }

    /// What to add to the evaluation of a position.
    #[inline(always)]
    pub(super) fn misjudgement(self, key: u64) -> i32 {
        if self.is_full() {
            return 0;
        }
        let weakness = u64::from(Self::STRONGEST - self.level);
        let spread = weakness * weakness * weakness / 14 + 2 * weakness;
        (zobrist::mix(key ^ self.seed) % (2 * spread + 1)) as i32 - spread as i32
    }
}
