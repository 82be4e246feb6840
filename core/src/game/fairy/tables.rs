//! A definition with fairy rules, compiled.

use std::sync::Arc;

use super::movers::Mover;
use super::pawns::PawnRegions;
use super::sink::HAND;
use crate::board::cpu::Cpu;
use crate::board::{Bitboard, Colour, PerColour, PerSquare, Sliders, Square, SquareIndex};
use crate::game::castling::CastlingRules;
use crate::game::moves::MOST_MOVES;
use crate::game::{Cell, FenError, Impossible, Setup};
use crate::rules::{self, Definition, Kind, KindSet, PieceKey, Worth};

/// What does not depend on a piece's colour.
#[derive(Clone, Copy)]
pub struct KindFacts {
    pub letter: char,
    pub worth: Worth,
    /// Nothing is promoted to it while its side has so many.
    pub limit: u32,
}

pub struct Side {
    /// By kind.
    pub movers: Vec<Mover>,
    /// The squares from which any of them could attack a square, but as a rook or bishop.
    pub nearby: PerSquare<u128>,
    pub pawns: PawnRegions,
    pub promotion_region: u128,
    pub promotions: KindSet,
    /// What a piece that was promoted as pawns are becomes in the enemy's hand.
    pub pawn: Option<Kind>,
    pub en_passant_region: u128,
    pub flag_kinds: KindSet,
    pub flag_region: u128,
    /// The squares from which one of those kinds might enter that region.
    pub doorsteps: u128,
    pub castling: CastlingRules<u128>,
    /// How many kings it starts with.
    pub kings: u32,
}

pub struct Fairy {
    pub definition: Arc<Definition>,
    pub cpu: Cpu,
    pub board: u128,
    pub sliders: Sliders<u128>,
    /// Those that the game has.
    pub all_kinds: KindSet,
    pub kinds: [KindFacts; Kind::TABLE],
    pub sides: PerColour<Side>,
    pub neighbours: PerSquare<u128>,
    pub files: Vec<u128>,
    pub dark_squares: u128,
    /// The groups of kinds that are counted for extinction.
    pub species: Vec<KindSet>,
    /// The kinds that a promotion or a drop may make royal.
    pub royal_kinds: KindSet,
    pub blast_immune: KindSet,
    pub mutually_immune: KindSet,
    /// What may be dropped where drops are compulsory.
    pub owed_drops: KindSet,
    pub undoubled: KindSet,
    pub bishop: Option<Kind>,
    pub shogi_pawn: Option<Kind>,
    pub has_flags: bool,
    /// The origins from which masks never tell what is legal.
    pub always_suspect: u128,
    pub start: Setup,
}

impl Fairy {
    pub fn new(definition: Arc<Definition>, cpu: Cpu) -> Result<Self, FenError> {
        let (rules, size) = (&*definition, definition.size);
        let (start, sliders) = (Setup::start(rules)?, Sliders::new(size, cpu));
        let side = |colour: Colour| Side::new(rules, &start, colour, &sliders);
        let sides = PerColour([side(Colour::White)?, side(Colour::Black)?]);
        let squares = |test: &dyn Fn(Square) -> bool| {
            u128::from_coordinates(size.coordinates().filter(|&at| test(at)))
        };
        let (moves, drops, extinction) = (&rules.moves, &rules.drops, &rules.goals.extinction);
        let species = extinction.pieces.iter().map(|&slot| rules.kind_set(&[slot]));
        let named = extinction.pieces.iter().filter(|_| extinction.is_royal);
        let by_trial = sides.0.iter().flat_map(|side| &side.movers).any(|it| it.defies_masks)
            || moves.bans_checks
            || moves.flying_general
            || extinction.is_royal && extinction.duple_check;
        let owed = drops.compulsory_piece.unwrap_or(PieceKey::ANY);
        let game = Self {
            cpu,
            board: squares(&|_| true),
            all_kinds: rules.all_kinds(),
            kinds: std::array::from_fn(|index| kind_facts(rules, Kind::new(index))),
            neighbours: PerSquare::from_fn(|square| {
                squares(&|at| at.distance(u128::coordinate(square)) == 1)
            }),
            files: (0..size.files).map(|file| squares(&|at| at.file == file)).collect(),
            dark_squares: squares(&|at| (at.file + at.rank) % 2 == 0),
            species: species.filter(|kinds| kinds.any() && rules.has_extinction()).collect(),
            royal_kinds: named
                .filter(|&&slot| slot != PieceKey::ANY)
                .filter_map(|&slot| rules.kind(slot))
                .chain([Kind::KING])
                .collect(),
            blast_immune: rules.kind_set(&moves.blast_immune),
            mutually_immune: rules.kind_set(&moves.mutually_immune),
            owed_drops: rules.kind_set(&[owed][..usize::from(drops.is_compulsory)]),
            undoubled: rules.kind_set(drops.undoubled.as_slice()),
            bishop: rules.kind(PieceKey::BISHOP),
            shogi_pawn: rules.kind(PieceKey::SHOGI_PAWN),
            has_flags: rules.has_flags(),
            always_suspect: u128::FULL.when(by_trial) | HAND.when(drops.bans_checks),
            sides,
            sliders,
            start,
            definition,
        };
        if Colour::BOTH.into_iter().any(|colour| game.most_moves(colour) > MOST_MOVES) {
            return Err(Impossible::TooManyMoves(MOST_MOVES).into());
        }
        Ok(game)
    }

    #[inline(always)]
    pub fn mover(&self, colour: Colour, kind: Kind) -> &Mover {
        &self.sides[colour].movers[kind.index()]
    }

    /// No position gives a side more moves.
    fn most_moves(&self, colour: Colour) -> usize {
        let (side, rules, squares) = (&self.sides[colour], &self.definition, self.board.count());
        // Only one rook-like or bishop-like piece enters a square from each direction.
        let arrivals = |counts: fn(&Mover) -> bool, targets: u128| {
            let others = |from: SquareIndex| {
                let (straight, diagonal) =
                    (self.sliders.straight[from], self.sliders.diagonal[from]);
                let movers = side.movers.iter().filter(|mover| counts(mover));
                movers.fold(0, |reached, mover| {
                    let lines = straight & mover.straight | diagonal & mover.diagonal;
                    reached
                        | mover.possible(from) & !lines.when(mover.movement.quiet.is_none())
                        | mover.first_possible(from)
                })
            };
            let others: u32 =
                self.board.squares().map(|from| (others(from) & targets).count()).sum();
            (others + 8 * targets.count()).min(squares * squares / 4)
        };
        let has_forms = side.movers.iter().any(|mover| mover.form.is_some());
        let ways = 1 + u32::from(has_forms) + u32::from(rules.moves.piece_promotion.is_reversible);
        let promotions = arrivals(|mover| mover.promotes_as_pawn, side.promotion_region);
        let faces = u32::from(rules.drops.allowed) + u32::from(rules.drops.may_be_promoted);
        let drops = faces * side.movers.len() as u32 * squares;
        let special = 3 + squares;
        (arrivals(|_| true, self.board) * ways
            + promotions * side.promotions.len()
            + drops
            + special) as usize
    }
}

fn kind_facts(rules: &Definition, kind: Kind) -> KindFacts {
    let Some((_, piece)) = rules.kinds().find(|&(other, _)| other == kind) else {
        return KindFacts { letter: '?', worth: Worth::default(), limit: 0 };
    };
    let mut worth = rules::worth(kind, piece, rules.size);
    if rules.drops.captures_to_hand && piece.values == [None; 2] {
        // Any piece can be dropped where it is needed, which is worth most to the slow ones.
        let value = worth.average() * 1600 / (worth.average() + 1300);
        worth = Worth { middlegame: value, endgame: value };
    }
    KindFacts { letter: piece.letter, worth, limit: piece.limit.unwrap_or(u32::MAX) }
}

impl Side {
    fn new(
        rules: &Definition,
        start: &Setup,
        colour: Colour,
        sliders: &Sliders<u128>,
    ) -> Result<Self, FenError> {
        let (size, own) = (rules.size, &rules.sides[colour]);
        let numbered = [PieceKey::PAWN, PieceKey::KING];
        let others = rules.pieces.keys().copied().filter(|slot| !numbered.contains(slot));
        let slots = numbered.into_iter().chain(others);
        let movers: Vec<_> = slots.map(|slot| Mover::new(rules, slot, colour, sliders)).collect();
        let nearby = PerSquare::from_fn(|to| {
            movers.iter().fold(0, |set, it| set | it.leap_sources[to] | it.path_sources[to])
        });
        let king = rules.pieces.get(&PieceKey::KING).map(|king| colour.letter(king.letter));
        let on_board = start.cells().filter(|&(_, cell)| Some(cell) == king.map(Cell::Piece));
        let in_hand = start.held().filter(|&letter| Some(letter) == king);
        let flag_kinds = rules.kind_set(&[own.fairy.flag_piece]);
        let flag_region: u128 = own.fairy.flag_region.on(size);
        let doorsteps = u128::from_coordinates(size.coordinates().filter(|&at| {
            let mut runners = movers.iter().filter(|mover| flag_kinds.has(mover.kind));
            runners.any(|runner| (runner.possible(u128::square(at)) & flag_region).any())
        }));
        Ok(Self {
            movers,
            nearby,
            pawns: PawnRegions::new(rules, colour),
            promotion_region: own.promotion_region.on(size),
            promotions: rules.kind_set(&own.promotions),
            pawn: own.fairy.promoting.iter().find_map(|&slot| rules.kind(slot)),
            en_passant_region: own.en_passant_region.on(size),
            flag_kinds,
            flag_region,
            doorsteps,
            castling: CastlingRules::new(rules, start, colour)?,
            kings: (on_board.count() + in_hand.count()) as u32,
        })
    }
}
