//! What a score says about the result.

/// A win is as likely as not at a score of `even`, and its odds grow e-fold with each `spread`
/// beyond that. Both are in centipawns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Odds {
    pub even: i32,
    pub spread: i32,
}

impl Odds {
    // docs/protocols.md says how these were fitted.
    pub const SMALL_BOARD: Self = Self { even: 345, spread: 190 };
    pub const LARGE_BOARD: Self = Self { even: 210, spread: 240 };
    pub const DROPS: Self = Self { even: 10, spread: 340 };
    pub const STATIONS: Self = Self { even: 180, spread: 280 };

    /// Of a win, a draw and a loss.
    pub fn chances(self, centipawns: i32) -> [f64; 3] {
        let wins =
            |lead: i32| 1.0 / (1.0 + (f64::from(self.even - lead) / f64::from(self.spread)).exp());
        let (win, loss) = (wins(centipawns), wins(-centipawns));
        [win, (1.0 - win - loss).max(0.0), loss]
    }

    /// The same as whole numbers that add up to 1000.
    pub fn thousandths(self, centipawns: i32) -> [u32; 3] {
        let [win, _, loss] =
            self.chances(centipawns).map(|chance| (1000.0 * chance).round() as u32);
        [win, 1000_u32.saturating_sub(win + loss), loss.min(1000 - win)]
    }
}
