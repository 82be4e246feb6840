//! The tags that say which run of a tournament a game belongs to.

use std::fmt;

use crate::records::pgn::{RawGame, Tags};

/// What a run's flags mean. A run is resumed in the format that it was begun in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Version {
    /// Openings may repeat, and an engine's own options override `-each`.
    First = 1,
    Second = 2,
}

/// One run of one tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub format: Version,
    /// Of the flags that decide what is played.
    pub signature: u32,
    pub seed: u64,
    /// Tells apart runs of the very same command.
    pub nonce: u32,
}

impl fmt::Display for Run {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { format, signature, seed, nonce } = *self;
        write!(formatter, "{}-{signature:08x}-{seed}-{nonce:08x}", format as u8)
    }
}

/// A game's place in a run, as its tags give it.
pub struct Label {
    pub run: Run,
    pub number: u64,
    pub pair: u64,
}

impl Label {
    pub fn of(raw: &RawGame) -> Option<Self> {
        let [format, signature, seed, nonce] =
            raw.tags.get("TournamentId")?.split('-').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let hexadecimal = |text: &str| u32::from_str_radix(text, 16).ok();
        let run = Run {
            format: match format {
                "1" => Version::First,
                "2" => Version::Second,
                _ => return None,
            },
            signature: hexadecimal(signature)?,
            seed: seed.parse().ok()?,
            nonce: hexadecimal(nonce)?,
        };
        let number = |tag: &str| raw.tags.get(tag)?.parse().ok();
        Some(Self { run, number: number("GameNumber")?, pair: number("PairNumber")? })
    }

    pub fn write(&self, tags: &mut Tags) {
        tags.set("TournamentId", self.run);
        tags.set("GameNumber", self.number);
        tags.set("PairNumber", self.pair);
    }

    pub fn pair_key(&self) -> String {
        format!("{} {}", self.run, self.pair)
    }
}
