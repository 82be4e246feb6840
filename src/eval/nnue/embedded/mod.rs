//! The networks that ship with Circlet: inside the binary, or as files that a host fetches.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use super::Network;
use crate::eval::general::{Family, Model};

/// Enough of a file to hold its header.
type Head = [u8; 1024];

macro_rules! files {
    ($($name:literal,)*) => {
        /// The heads are copies, so that a program which asks only for them is linked without `FILES`.
        static HEADS: &[(&str, Head)] = &[$(($name, *include_bytes!($name).first_chunk().unwrap())),*];
        /// As a `const`, each use could embed the files again.
        static FILES: &[(&str, &[u8])] = &[$(($name, include_bytes!($name))),*];
    };
}

// One for a single pairing comes before that for them all.
files! {
    "chess.network",
    "slippers.network",
    "armies.network",
    "euchess.network",
    "stations.network",
    "capablanca.network",
    "grand.network",
    "crazyhouse.network",
    "atomic.network",
    "kingofthehill.network",
    "3check.network",
    "antichess.network",
    "horde.network",
    "racingkings.network",
    "extinction.network",
    "shogi.network",
    "shatranj.network",
    "general.model",
    "drops.model",
    "regional.model",
}

/// Gives the contents of one of those files, by its name.
pub type Source = dyn Fn(&str) -> Option<Cow<'static, [u8]>> + Send + Sync;

/// The [`Source`] that is the binary itself.
pub fn linked(name: &str) -> Option<Cow<'static, [u8]>> {
    FILES.iter().find(|file| file.0 == name).map(|file| file.1.into())
}

/// A file that the source lacks, or has damaged, is asked for again the next time.
fn unpacked(index: usize, source: &Source) -> Option<Arc<Network>> {
    static UNPACKED: [OnceLock<Arc<Network>>; HEADS.len()] = [const { OnceLock::new() }; _];
    if let Some(network) = UNPACKED[index].get() {
        return Some(network.clone());
    }
    let network = Network::from_bytes(&source(HEADS[index].0)?).ok()?;
    Some(UNPACKED[index].get_or_init(|| Arc::new(network)).clone())
}

/// The first network for a variant of this name, read and unpacked on first use.
pub fn shipped(variant: &str, source: &Source) -> Option<Arc<Network>> {
    let is_for = |head: &Head| Network::peek_domain(head).is_ok_and(|it| it.includes(variant));
    unpacked(HEADS.iter().position(|file| is_for(&file.1))?, source)
}

/// Likewise a model of the general network.
pub fn general_model(family: Family, source: &Source) -> Option<&'static Model> {
    static UNPACKED: [OnceLock<Model>; Family::COUNT] = [const { OnceLock::new() }; _];
    let unpacked = &UNPACKED[family as usize];
    unpacked.get().or_else(|| {
        let model = Model::from_bytes(&source(family.file_name())?).ok()?;
        Some(unpacked.get_or_init(|| model))
    })
}

#[cfg(test)]
pub fn embedded(variant: &str) -> Option<Arc<Network>> {
    shipped(variant, &linked)
}

pub fn all_embedded() -> impl Iterator<Item = Arc<Network>> {
    (0..HEADS.len()).filter_map(|index| unpacked(index, &linked))
}

#[test]
fn every_network_loads_and_has_its_header_in_its_head() {
    for (index, (name, head)) in HEADS.iter().enumerate().filter(|it| it.1.0.ends_with(".network"))
    {
        let domain = unpacked(index, &linked).expect(name).domain.clone();
        assert_eq!(Network::peek_domain(head), Ok(domain), "{name}");
    }
}
