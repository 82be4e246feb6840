//! A definition compiled for one bitboard width.

use std::sync::{Arc, OnceLock};

use super::material::DeadDraws;
use crate::board::cpu::Cpu;
use crate::board::{Bitboard, Colour, PerColour, PerSquare, Sliders, Square, SquareIndex};
use crate::game::castling::CastlingRules;
use crate::game::{FenError, Setup};
use crate::io::sorting::Sorting;
use crate::rules::{self, Definition, Kind, KindSet, Movement, Worth};

/// What does not depend on a piece's colour.
pub struct KindFacts<B> {
    pub kind: Kind,
    pub letter: char,
    pub worth: Worth,
    pub value: i32,
    /// Every square if the piece captures as a rook does, otherwise none.
    pub straight: B,
    /// Likewise for the bishop.
    pub(super) diagonal: B,
    /// Likewise for the game's commonest leaps.
    pub(super) leaping: B,
    /// Whether king and this piece, of either colour, can ever mate a bare king.
    pub(super) mates_alone: PerColour<OnceLock<bool>>,
}

/// One side's piece of one kind, other than the pawn.
pub struct Mover<B> {
    pub kind: Kind,
    pub movement: Movement<B>,
    /// Where it may end a move.
    pub(super) destinations: B,
}

/// The squares from which something could attack a square, or a square next to a king there.
#[derive(Clone, Copy, Default)]
pub struct Origins<B> {
    pub square: B,
    pub king_zone: B,
}

/// One way in which one kind of piece captures, seen from the victim.
pub(super) struct Menace<B> {
    pub kind: Kind,
    /// The index into the side's movers.
    pub mover: usize,
    pub sources: PerSquare<Origins<B>>,
}

pub struct Side<B> {
    /// The king comes first.
    pub movers: Vec<Mover<B>>,
    /// The leaps that most kinds share, which is usually the knight's. Those kinds are not in the
    /// lists below.
    pub(super) common_leaps: PerSquare<B>,
    pub(super) common_sources: PerSquare<Origins<B>>,
    /// The kinds other than the king whose moves, rook's and bishop's apart, are plain leaps.
    pub(super) plain_leapers: Vec<(Kind, PerSquare<B>)>,
    /// The kinds whose moves, rook's and bishop's apart, include irregular ones.
    pub(super) plain_irregulars: Vec<Kind>,
    /// The kinds that do not move as they capture, or may not go everywhere.
    pub(super) peculiar: Vec<Kind>,
    /// This side's pieces that capture by leaping.
    pub(super) leapers: Vec<Menace<B>>,
    /// This side's pieces that capture along irregular paths.
    pub(super) irregulars: Vec<Menace<B>>,
    /// How many of those defy check and pin masks. They come first.
    pub(super) defiant: usize,
    /// Where this side's rook-like and bishop-like pieces could bear on an enemy king's zone.
    pub(super) slider_zones: PerSquare<[B; 2]>,
    pub pawn_attacks: PerSquare<B>,
    pub(super) double_step_region: B,
    pub(super) en_passant_region: B,
    pub promotion_region: B,
    /// Where a pawn may end a move as a pawn.
    pub(super) pawn_region: B,
    /// Where a pawn is too far from a promotion or the board's end to meet either in one move.
    pub(super) plain_pawns: B,
    pub(super) promotions: KindSet,
    pub(super) best_promotion: Kind,
    pub(super) castling: CastlingRules<B>,
}

impl<B> Side<B> {
    #[inline(always)]
    pub fn mover(&self, kind: Kind) -> Option<&Mover<B>> {
        self.movers.get(kind.index().wrapping_sub(Kind::KING.index()))
    }
}

pub struct Grid<B> {
    pub definition: Arc<Definition>,
    pub cpu: Cpu,
    pub board: B,
    pub sliders: Sliders<B>,
    /// Those that the game has.
    pub all_kinds: KindSet,
    pub kinds: [KindFacts<B>; Kind::TABLE],
    pub sides: PerColour<Side<B>>,
    /// All but the first and all but the last file of the bitboard, to stop shifts from wrapping.
    pub(super) inner_files: [B; 2],
    pub(super) promotion_limits: Vec<(Kind, u32)>,
    pub(super) dead_draws: DeadDraws,
    pub start: Setup,
}

impl<B: Bitboard> Grid<B> {
    pub fn new(definition: Arc<Definition>, cpu: Cpu) -> Result<Self, FenError> {
        let size = definition.size;
        let start = Setup::start(&definition)?;
        let sliders = Sliders::new(size, cpu);
        let board = B::from_coordinates(size.coordinates());
        let movers = PerColour::from_fn(|colour| movers(&definition, colour, &sliders));
        let king_zones = PerColour::from_fn(|colour| movers[colour][0].movement.possible.clone());
        let kinds: [_; Kind::TABLE] = std::array::from_fn(|index| {
            kind_facts(&definition, Kind::new(index), &movers[Colour::White])
        });
        let dead_draws = DeadDraws::new(&definition, &movers);
        let [white, black] = movers.0;
        let side = |colour: Colour, movers| {
            Side::new(&definition, &start, &kinds, colour, movers, &king_zones[!colour], &sliders)
        };
        let sides = PerColour([side(Colour::White, white)?, side(Colour::Black, black)?]);
        let inner_files = [0, B::STRIDE - 1].map(|edge| {
            B::from_coordinates(size.coordinates().filter(|at| usize::from(at.file) != edge))
        });
        let limits = definition.kinds().filter_map(|(kind, piece)| Some((kind, piece.limit?)));
        let promotion_limits = limits.collect();
        Ok(Self {
            all_kinds: definition.all_kinds(),
            definition,
            cpu,
            board,
            sliders,
            kinds,
            sides,
            inner_files,
            promotion_limits,
            dead_draws,
            start,
        })
    }
}

fn movers<B: Bitboard>(rules: &Definition, colour: Colour, sliders: &Sliders<B>) -> Vec<Mover<B>> {
    let pieces = rules.kinds().filter(|&(kind, _)| kind != Kind::PAWN);
    let movers = pieces.map(|(kind, piece)| {
        let movement = Movement::new(&piece.betza.routes(), colour, rules.size, sliders);
        let destinations = if rules.immobility_illegal { movement.mobile() } else { B::FULL };
        Mover { kind, movement, destinations }
    });
    movers.collect()
}

fn kind_facts<B: Bitboard>(rules: &Definition, kind: Kind, movers: &[Mover<B>]) -> KindFacts<B> {
    let piece = rules.kinds().find(|&(other, _)| other == kind).map(|(_, piece)| piece);
    let worth = piece.map_or(Worth::default(), |piece| rules::worth(kind, piece, rules.size));
    let reach = movers.iter().find(|mover| mover.kind == kind).map(|it| &it.movement.captures);
    KindFacts {
        kind,
        letter: piece.map_or('?', |piece| piece.letter),
        worth,
        value: worth.average(),
        straight: B::FULL.when(reach.is_some_and(|reach| reach.straight)),
        diagonal: B::FULL.when(reach.is_some_and(|reach| reach.diagonal)),
        leaping: B::FULL.when(common_leapers(movers).iter().any(|mover| mover.kind == kind)),
        mates_alone: PerColour::default(),
    }
}

/// The largest group of kinds, other than the king, that capture with the same leaps.
fn common_leapers<B: Bitboard>(movers: &[Mover<B>]) -> Vec<&Mover<B>> {
    let leapers = movers[1..].iter().filter(|mover| {
        let reach = &mover.movement.captures;
        !reach.is_irregular() && union(B::FULL, &reach.leaps).any()
    });
    let groups = leapers.clone().map(|model| {
        let leaps = &model.movement.captures.leaps;
        leapers.clone().filter(|other| other.movement.captures.leaps == *leaps).collect()
    });
    groups.max_by_key(Vec::len).unwrap_or_default()
}

fn union<B: Bitboard>(squares: B, table: &PerSquare<B>) -> B {
    squares.squares().fold(B::EMPTY, |union, square| union | table[square])
}

impl<B: Bitboard> Side<B> {
    fn new(
        rules: &Definition,
        start: &Setup,
        kinds: &[KindFacts<B>],
        colour: Colour,
        movers: Vec<Mover<B>>,
        enemy_king_zones: &PerSquare<B>,
        sliders: &Sliders<B>,
    ) -> Result<Self, FenError> {
        let (size, own) = (rules.size, &rules.sides[colour]);
        let sources = |table: &PerSquare<B>| {
            PerSquare::from_fn(|square| Origins {
                square: table[square],
                king_zone: union(enemy_king_zones[square], table),
            })
        };
        let common = common_leapers(&movers);
        let is_common = |mover: &Mover<B>| common.iter().any(|other| other.kind == mover.kind);
        let menaces = |table: fn(&Movement<B>) -> &PerSquare<B>| {
            let menaces = movers.iter().enumerate().filter_map(|(index, mover)| {
                let table = table(&mover.movement);
                let menace = || Menace { kind: mover.kind, mover: index, sources: sources(table) };
                (!is_common(mover) && union(B::FULL, table).any()).then(menace)
            });
            menaces.collect()
        };
        let model = common.first().map(|mover| &mover.movement);
        let pawn_attacks = |square: SquareIndex| {
            let at = B::coordinate(square);
            B::from_coordinates(
                [-1, 1].into_iter().filter_map(|to| size.step(at, to, colour.sign())),
            )
        };
        let promotion_region: B = own.promotion_region.on(size);
        let last_rank = size.relative_rank(colour, size.ranks - 1);
        let is_stuck = |rank: u8| rules.immobility_illegal && rank == last_rank;
        let mobile = B::from_coordinates(size.coordinates().filter(|at| !is_stuck(at.rank)));
        let double_step_region = own.double_step_region.on::<B>(size).when(rules.double_step);
        let is_plain_pawn = |&at: &Square| {
            let is_plain = |to: Square| (mobile & !promotion_region).has(B::square(to));
            let far = 1 + i32::from(double_step_region.has(B::square(at)));
            let ends = [1, far].map(|ranks| size.step(at, 0, ranks * colour.sign()));
            ends.into_iter().all(|to| to.is_some_and(is_plain))
                && pawn_attacks(B::square(at)).squares().map(B::coordinate).all(is_plain)
        };
        let plain_pawns = B::from_coordinates(size.coordinates().filter(is_plain_pawn));
        let promotions = rules.kind_set(&own.promotions);
        let best = promotions.kinds().max_by_key(|kind| kinds[kind.index()].value);
        let board = B::from_coordinates(size.coordinates());
        let (peculiar, plain): (Vec<_>, Vec<_>) = movers[1..].iter().partition(|mover| {
            mover.movement.quiet.is_some() || (board & !mover.destinations).any()
        });
        let (irregular, leaping): (Vec<_>, Vec<_>) =
            plain.into_iter().partition(|mover| mover.movement.captures.is_irregular());
        let leaps = leaping
            .iter()
            .filter(|mover| !is_common(mover))
            .map(|mover| (mover.kind, mover.movement.captures.leaps.clone()));
        let defies = |menace: &Menace<B>| movers[menace.mover].movement.sources.defies_masks;
        let mut irregulars: Vec<_> = menaces(|movement| &movement.sources.blockable);
        irregulars.arrange_by_key(|menace| !defies(menace));
        Ok(Self {
            common_leaps: model.map(|it| it.captures.leaps.clone()).unwrap_or_default(),
            common_sources: model.map(|it| sources(&it.sources.leaps)).unwrap_or_default(),
            plain_leapers: leaps.filter(|(_, leaps)| union(board, leaps).any()).collect(),
            plain_irregulars: irregular.iter().map(|mover| mover.kind).collect(),
            peculiar: peculiar.iter().map(|mover| mover.kind).collect(),
            leapers: menaces(|movement| &movement.sources.leaps),
            defiant: irregulars.partition_point(defies),
            irregulars,
            slider_zones: PerSquare::from_fn(|king| {
                [&sliders.straight, &sliders.diagonal].map(|it| union(enemy_king_zones[king], it))
            }),
            movers,
            pawn_attacks: PerSquare::from_fn(pawn_attacks),
            double_step_region,
            en_passant_region: own.en_passant_region.on(size),
            promotion_region,
            pawn_region: mobile & !promotion_region.when(rules.mandatory_promotion),
            plain_pawns,
            promotions,
            best_promotion: best.unwrap_or(Kind::NONE),
            castling: CastlingRules::new(rules, start, colour)?,
        })
    }
}
