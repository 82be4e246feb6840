//! A variant's pieces as people need them explained: names, values and move diagrams.

use std::collections::BTreeMap;

use super::Variant;
use crate::board::hex::Direction;
use crate::game::stations::ships;
use crate::rules::Kind;
use crate::rules::betza::{Betza, Need};

/// What a piece can do on a square near it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Target {
    pub moves: bool,
    pub captures: bool,
    /// Whether nothing can block the way there.
    pub is_leap: bool,
}

pub struct PieceLegend {
    pub letter: char,
    pub name: String,
    /// Empty in Stations.
    pub betza: String,
    /// In centipawns; nothing for the king.
    pub value: i32,
    pub is_royal: bool,
    /// By files to the right and ranks forward. Empty in Stations.
    pub targets: BTreeMap<(i32, i32), Target>,
    /// What its initial moves reach.
    pub initial_targets: Vec<(i32, i32)>,
    /// Whether any of its moves goes round the side edges.
    pub wraps: bool,
    /// Empty except in Stations.
    pub marks: Vec<Direction>,
}

fn targets(betza: &Betza) -> BTreeMap<(i32, i32), Target> {
    let mut targets = BTreeMap::<_, Target>::new();
    for route in betza.routes() {
        let target = targets.entry((route.to.right, route.to.forward)).or_default();
        target.moves |= route.modes.moves;
        target.captures |= route.modes.captures;
        target.is_leap |= route.via.iter().all(|&(_, need)| need == Need::Nothing);
    }
    targets
}

impl Variant {
    #[doc(hidden)]
    pub fn legend(&self) -> Vec<PieceLegend> {
        let Some(rules) = self.definition() else {
            let ships = ships::kinds().map(ships::ship).map(|ship| PieceLegend {
                letter: ship.letter,
                name: ship.class_name().into(),
                betza: String::new(),
                value: ship.value,
                is_royal: ship.is_station(),
                targets: BTreeMap::new(),
                initial_targets: Vec::new(),
                wraps: false,
                marks: Direction::ALL.into_iter().filter(|&it| ship.marks.has(it)).collect(),
            });
            return ships.collect();
        };
        let pieces = rules.kinds().map(|(kind, piece)| PieceLegend {
            letter: piece.letter,
            name: piece.name.clone(),
            betza: piece.betza.text().into(),
            value: self.game().value(kind),
            is_royal: kind == Kind::KING,
            targets: targets(&piece.betza),
            initial_targets: (piece.betza.all_initial_routes().iter())
                .map(|route| (route.to.right, route.to.forward))
                .collect(),
            wraps: piece.betza.wraps(),
            marks: Vec::new(),
        });
        pieces.collect()
    }
}
