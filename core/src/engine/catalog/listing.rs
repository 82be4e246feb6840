//! The lists of games that GUIs and people choose from.

use std::collections::HashSet;
use std::sync::Arc;

use super::{ALIASES, BUILT_IN, Catalog, GENERIC_NAMES};
use crate::engine::Variant;
use crate::game::stations;
use crate::io::sorting::Sorting;
use crate::rules::{self, Army, BUILT_IN_ARMIES, Definition};

/// With more armies than this, a list of all their pairings would be of use to nobody.
const MOST_CROSSED_ARMIES: usize = 32;

const MAIN_GAMES: [&str; 3] = ["euchess", "sloppyslippers", stations::NAME];

impl Catalog {
    /// Every name that `variant` accepts, aliases apart. With more than 32 [armies](Self::armies),
    /// one from a file is listed only against itself, although it plays all the others.
    pub fn names(&self) -> Vec<&str> {
        let mut names: Vec<&str> = self.definitions().map(|rules| rules.name.as_str()).collect();
        names.insert(1, stations::NAME);
        names
    }

    /// The armies of Chess with Different Armies, the built-in ones first. Any two of them are a
    /// variant by the name `WHITE-BLACK`.
    ///
    /// ```
    /// let mut catalog = circlet::Catalog::new();
    /// catalog.load("[amazons:army]\nqueen = a:QN")?;
    /// assert_eq!(catalog.armies().last(), Some(&"amazons"));
    /// assert_eq!(catalog.variant("amazons-fide")?.start().perft(1), 22);
    /// # Ok::<(), circlet::VariantError>(())
    /// ```
    pub fn armies(&self) -> Vec<&str> {
        self.playable_armies().map(|army| army.name.as_str()).collect()
    }

    fn playable_armies(&self) -> impl Iterator<Item = &Army> {
        let refused = self.refused.iter().filter(|section| section.is_army);
        let refused: HashSet<_> = refused.map(|section| &section.name).collect();
        self.armies.iter().map(|army| &**army).filter(move |army| !refused.contains(&army.name))
    }

    /// The listed games on square boards.
    #[doc(hidden)]
    pub fn definitions(&self) -> impl Iterator<Item = &Definition> {
        self.listing.get_or_init(|| self.list()).iter().map(|rules| &**rules)
    }

    fn list(&self) -> Vec<Arc<Definition>> {
        let armies: Vec<_> = self.playable_armies().collect();
        let is_built_in = |army: &Army| BUILT_IN_ARMIES.contains(&army.name.as_str());
        let sections: HashSet<_> = self.games.iter().map(|rules| &rules.name).collect();
        let (mut classic, mut others) = (Vec::new(), Vec::new());
        for (index, white) in armies.iter().enumerate() {
            let opponents = match is_built_in(white) {
                _ if armies.len() <= MOST_CROSSED_ARMIES => &armies[..],
                true => &armies[..armies.partition_point(|army| is_built_in(army))],
                false => &armies[index..=index],
            };
            for black in opponents {
                let rules = Arc::new(rules::pairing(white, black));
                let is_classic = is_built_in(white) && is_built_in(black);
                let list = if is_classic { &mut classic } else { &mut others };
                list.extend(Some(rules).filter(|rules| !sections.contains(&rules.name)));
            }
        }
        // `guess` takes the first game that starts so: chess, then a pairing, then a child of one.
        let place = self.games.iter().position(|rules| rules.name == MAIN_GAMES[1]);
        let (earlier, later) = self.games.split_at(place.expect("no game is ever removed"));
        [earlier, &classic, later, &others].concat()
    }

    /// Every listed game, but for one that is refused.
    #[doc(hidden)]
    pub fn variants(&self) -> impl Iterator<Item = Variant> {
        self.names().into_iter().flat_map(|name| self.variant(name))
    }

    /// The games that come from files, including any that replace a built-in one.
    pub(crate) fn loaded_names(&self) -> HashSet<&str> {
        let loaded = self.definitions().filter(|rules| !is_built_in(rules));
        loaded.map(|rules| rules.name.as_str()).collect()
    }

    /// Whether a game is there only because a file has brought one of its armies.
    pub(crate) fn is_loaded_pairing(&self, name: &str) -> bool {
        let is_loaded = |army: &&Army| !BUILT_IN_ARMIES.contains(&army.name.as_str());
        self.armies_of(name).is_some_and(|armies| armies.iter().any(is_loaded))
            && self.game(name).is_none()
    }

    /// Every name: the one asked for, the three main games, those from files, and the rest.
    #[doc(hidden)]
    pub fn by_interest<'a>(&'a self, first: Option<&'a str>) -> Vec<&'a str> {
        let (mut names, loaded) = (self.names(), self.loaded_names());
        names.extend(first.filter(|name| !names.contains(name) && self.is_loaded_pairing(name)));
        names.arrange_by_key(|name| {
            (Some(*name) != first, !MAIN_GAMES.contains(name), !loaded.contains(name))
        });
        names
    }

    /// Every name once, under headings, with the three main games first.
    #[doc(hidden)]
    pub fn groups(&self) -> Vec<(&'static str, Vec<&str>)> {
        const HEADINGS: [&str; 6] = [
            "Main games",
            "From variant files",
            "Other pieces and boards",
            "Chess with Different Armies",
            "Other goals, pawns and explosions",
            "Drops",
        ];
        let loaded = self.loaded_names();
        let group = |rules: &Definition| match rules.name.as_str() {
            name if loaded.contains(name) => 1,
            _ if rules.has_hands() => 5,
            _ if rules.is_fairy => 4,
            name => 2 + usize::from(name.contains('-')),
        };
        let mut groups = HEADINGS.map(|heading| (heading, Vec::new()));
        groups[0].1.extend(MAIN_GAMES);
        for rules in self.definitions().filter(|rules| !MAIN_GAMES.contains(&rules.name.as_str())) {
            groups[group(rules)].1.push(&rules.name);
        }
        groups.into_iter().filter(|group| !group.1.is_empty()).collect()
    }

    /// The game that a record most likely means if it has no name for it, or one of XBoard's.
    #[doc(hidden)]
    pub fn guess(&self, generic_name: &str, fen: Option<&str>) -> &str {
        let placement = |fen: &str| fen.split_whitespace().next().map(str::to_owned);
        let starts_so =
            |rules: &&Definition| placement(&rules.start_fen) == fen.and_then(placement);
        let usual =
            GENERIC_NAMES.iter().find(|generic| generic.0.eq_ignore_ascii_case(generic_name));
        if let Some(rules) = self.definitions().find(starts_so) {
            return &rules.name;
        }
        match fen.map_or(0, |fen| fen.matches('/').count() + 1) {
            9 if fen.is_some_and(|fen| fen.starts_with("****")) => stations::NAME,
            10 => "euchess",
            _ => usual.map_or("chess", |generic| generic.1),
        }
    }

    /// Whether a variant is a built-in game, unchanged.
    pub(crate) fn is_built_in(variant: &Variant) -> bool {
        variant.definition().is_none_or(is_built_in)
    }
}

fn is_built_in(rules: &Definition) -> bool {
    BUILT_IN.definitions().any(|known| known == rules)
}

impl Variant {
    /// Every name that another program may know this game by, its own first.
    #[doc(hidden)]
    pub fn synonyms(&self) -> Vec<&str> {
        let mut names = vec![self.name(), self.canonical_name()];
        let renamings =
            BUILT_IN.definitions().filter(|it| it.canonical_name == self.canonical_name());
        names.extend(renamings.map(|rules| rules.name.as_str()));
        let aliases = ALIASES.iter().filter(|alias| alias.1 == self.canonical_name());
        names.extend(aliases.map(|alias| alias.0));
        names
    }
}
