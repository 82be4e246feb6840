//! One side's piece of one kind: how it moves, and the rules that are particular to it.

use std::sync::OnceLock;

use super::first_moves::FirstMoves;
use crate::board::{Bitboard, Colour, PerSquare, Sliders, Square, SquareIndex};
use crate::rules::betza::{Betza, Route};
use crate::rules::{Definition, Kind, Movement, PieceKey, Region};

/// Quiet moves that a piece has only from some squares, such as the pawn's double step.
struct Opening {
    origins: u128,
    movement: Movement<u128>,
}

pub struct Mover {
    pub kind: Kind,
    pub colour: Colour,
    pub movement: Movement<u128>,
    openings: Vec<Opening>,
    /// Whether any of those go round the side edges.
    pub(super) hurries_round: bool,
    pub(super) first_moves: Option<Box<FirstMoves>>,
    /// Where its region, or a soldier's rank, lets it go from each square.
    pub(super) allowed: PerSquare<u128>,
    /// Where it may arrive without being promoted.
    pub standing: u128,
    pub drop_region: u128,
    /// Every square if it captures as a rook does wherever that reaches, otherwise none.
    pub straight: u128,
    /// Likewise for the bishop.
    pub diagonal: u128,
    /// Apart from those, the squares from which it captures on a square by a leap.
    pub leap_sources: PerSquare<u128>,
    /// And those from which it might, by a path.
    pub path_sources: PerSquare<u128>,
    /// Whether a mask cannot say what blocks its captures.
    pub defies_masks: bool,
    pub promotes_as_pawn: bool,
    /// What it becomes by a promotion like shogi's.
    pub form: Option<Kind>,
    pub takes_en_passant: bool,
    pub resets_clock: bool,
    /// Whether it counts in the structure key.
    pub is_structure: bool,
    pub(super) is_orthodox_king: OnceLock<bool>,
    /// Whether such a king and this piece can ever mate a bare one.
    pub(super) mates_alone: OnceLock<bool>,
}

impl Mover {
    /// A game without a pawn or a king still numbers them, as pieces without moves.
    pub fn new(
        rules: &Definition,
        slot: PieceKey,
        colour: Colour,
        sliders: &Sliders<u128>,
    ) -> Self {
        let (size, own) = (rules.size, &rules.sides[colour].fairy);
        let betza = rules.pieces.get(&slot).map(|piece| &piece.betza);
        let movement =
            Movement::new(&betza.map(Betza::routes).unwrap_or_default(), colour, size, sliders);
        let region: u128 = own.mobility.get(&slot).unwrap_or(&Region::EVERYWHERE).on(size);
        let allowed = PerSquare::from_fn(|from| region & soldier_limit(rules, slot, colour, from));
        let is_confined = own.mobility.contains_key(&slot);
        let reach = &movement.captures;
        let confined_lines = |to: SquareIndex| {
            let straight = sliders.straight[to].when(reach.straight);
            (straight | sliders.diagonal[to].when(reach.diagonal)).when(is_confined)
        };
        let sources = |table: &dyn Fn(SquareIndex) -> u128| {
            PerSquare::from_fn(|to| table(to).keeping(|from| allowed[from].has(to)))
        };
        let is_listed =
            |slots: &[PieceKey]| slots.contains(&slot) || slots.contains(&PieceKey::ANY);
        let is_pawn = slot == PieceKey::PAWN;
        let form = rules.promoted_forms().find(|&(base, _)| base == slot);
        let mobile = u128::FULL.keeping(|from| movement.quietly_possible[from].any());
        Self {
            kind: rules.kind(slot).unwrap_or(if is_pawn { Kind::PAWN } else { Kind::KING }),
            colour,
            openings: openings(rules, slot, colour, sliders),
            hurries_round: betza
                .is_some_and(|it| it.initial_routes().iter().any(|route| route.wraps)),
            first_moves: betza.filter(|betza| betza.has_first_moves()).map(|betza| {
                let movement = Movement::new(&betza.first_routes(), colour, size, sliders);
                Box::new(FirstMoves { homes: rules.homes(slot, colour).on(size), movement })
            }),
            standing: if rules.immobility_illegal { mobile } else { u128::FULL },
            drop_region: region & drop_region(rules, slot, colour),
            straight: u128::FULL.when(reach.straight && !is_confined),
            diagonal: u128::FULL.when(reach.diagonal && !is_confined),
            leap_sources: sources(&|to| movement.sources.leaps[to]),
            path_sources: sources(&|to| movement.sources.blockable[to] | confined_lines(to)),
            defies_masks: movement.sources.defies_masks
                || is_confined && (reach.straight || reach.diagonal),
            promotes_as_pawn: is_pawn || slot != PieceKey::KING && is_listed(&own.promoting),
            form: form.filter(|_| slot != PieceKey::KING).and_then(|(_, form)| rules.kind(form)),
            takes_en_passant: is_pawn
                || is_listed(&own.taking_en_passant)
                || betza.is_some_and(Betza::takes_en_passant),
            resets_clock: is_listed(&own.resetting_clock),
            is_structure: [PieceKey::PAWN, PieceKey::SHOGI_PAWN, PieceKey::KING].contains(&slot),
            is_orthodox_king: OnceLock::new(),
            mates_alone: OnceLock::new(),
            allowed,
            movement,
        }
    }

    /// Where it could capture.
    #[inline(always)]
    pub fn attacks(&self, sliders: &Sliders<u128>, from: SquareIndex, occupied: u128) -> u128 {
        self.movement.captures.targets(sliders, from, occupied) & self.allowed[from]
    }

    /// Where it could go without capturing, given its `attacks`.
    #[inline(always)]
    pub fn steps(
        &self,
        sliders: &Sliders<u128>,
        from: SquareIndex,
        occupied: u128,
        attacks: u128,
    ) -> u128 {
        let mut steps = match &self.movement.quiet {
            Some(quiet) => quiet.targets(sliders, from, occupied),
            None => attacks,
        };
        for opening in &self.openings {
            if opening.origins.has(from) {
                steps |= opening.movement.quiet_reach().targets(sliders, from, occupied);
            }
        }
        steps & self.allowed[from] & !occupied
    }

    /// Whether it attacks a square other than by a whole rook's or bishop's move.
    #[inline(always)]
    pub fn arrives(
        &self,
        sliders: &Sliders<u128>,
        from: SquareIndex,
        to: SquareIndex,
        occupied: u128,
    ) -> bool {
        if self.leap_sources[to].has(from) {
            true
        } else if !self.path_sources[to].has(from) {
            false
        } else if self.defies_masks {
            self.attacks(sliders, from, occupied).has(to)
        } else {
            (self.movement.sources.passed(from, to) & occupied).is_empty()
        }
    }

    /// Whether only an initial move goes there, which lays it open to capture en passant.
    #[inline(always)]
    pub fn hurries(&self, from: SquareIndex, to: SquareIndex) -> bool {
        self.openings.iter().any(|it| it.origins.has(from) && it.movement.possible[from].has(to))
            && !self.movement.quietly_possible[from].has(to)
    }

    /// Whether such a piece starts on this square, and has other moves until it leaves.
    pub(super) fn waits_on(&self, square: SquareIndex) -> bool {
        self.first_moves.as_ref().is_some_and(|first| first.homes.has(square))
    }

    /// Every square that its first move could reach from one, in some position.
    pub(super) fn first_possible(&self, from: SquareIndex) -> u128 {
        let first = self.first_moves.as_ref().filter(|first| first.homes.has(from));
        first.map_or(0, |first| first.movement.possible[from] & self.allowed[from])
    }

    /// Likewise for its other moves.
    pub fn possible(&self, from: SquareIndex) -> u128 {
        let openings = self.openings.iter().filter(|opening| opening.origins.has(from));
        let initial = openings.fold(0, |squares, it| squares | it.movement.possible[from]);
        (self.movement.possible[from] | initial) & self.allowed[from]
    }
}

/// A soldier keeps to its file until it has come far enough.
fn soldier_limit(rules: &Definition, slot: PieceKey, colour: Colour, from: SquareIndex) -> u128 {
    let (size, at) = (rules.size, u128::coordinate(from));
    let is_green = slot == PieceKey::SOLDIER
        && size.contains(at)
        && size.relative_rank(colour, at.rank) < rules.moves.soldier_rank;
    u128::from_coordinates(size.coordinates().filter(|to| !is_green || to.file == at.file))
}

fn openings(
    rules: &Definition,
    slot: PieceKey,
    colour: Colour,
    sliders: &Sliders<u128>,
) -> Vec<Opening> {
    let (size, side) = (rules.size, &rules.sides[colour]);
    let Some(piece) = rules.pieces.get(&slot) else { return Vec::new() };
    let home = side.double_step_region.on::<u128>(size).when(rules.double_step);
    let routes = |text: &str| Betza::parse(text).expect("the text is fixed").routes();
    let candidates: Vec<(u128, Vec<Route>)> = if slot == PieceKey::PAWN {
        vec![(home, routes("fmnD")), (side.fairy.triple_step_region.on(size), routes("fmnH"))]
    } else {
        vec![(home, piece.betza.initial_routes())]
    };
    let used = candidates.into_iter().filter(|(origins, it)| origins.any() && !it.is_empty());
    used.map(|(origins, it)| Opening {
        origins,
        movement: Movement::new(&it, colour, size, sliders),
    })
    .collect()
}

fn drop_region(rules: &Definition, slot: PieceKey, colour: Colour) -> u128 {
    let (size, side, drops) = (rules.size, &rules.sides[colour], &rules.drops);
    let is_allowed = |&at: &Square| {
        let is_first_rank = size.relative_rank(colour, at.rank) == 0;
        match slot {
            PieceKey::PAWN => {
                (drops.pawns_on_first_rank || !is_first_rank)
                    && (drops.pawns_in_promotion_region || !side.promotion_region.contains(at))
            }
            PieceKey::ROOK => is_first_rank || !drops.rooks_on_first_rank_only,
            _ => true,
        }
    };
    let region: u128 = side.fairy.drop_region.on(size);
    region & u128::from_coordinates(size.coordinates().filter(is_allowed))
}
