//! A definition compiled for one bitboard width.

use std::sync::{Arc, OnceLock};

use super::forecast::ForecastTables;
use crate::board::cpu::Cpu;
use crate::board::{Bitboard, Colour, Layout, PerColour, PerSquare, Sliders, Square, SquareIndex};
use crate::game::castling::CastlingRules;
use crate::game::material::MaterialRules;
use crate::game::move_bound::most_arrivals;
use crate::game::pawn_steps::PawnSteps;
use crate::game::{FenError, Impossible, MAX_MOVES, Setup};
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
}

/// One side's piece of one kind, other than the pawn.
pub struct Mover<B: Bitboard> {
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
pub(super) struct Menace<B: Bitboard> {
    pub kind: Kind,
    /// The index into the side's movers.
    pub mover: usize,
    pub sources: PerSquare<B, Origins<B>>,
}

pub struct Side<B: Bitboard> {
    /// The king comes first.
    pub movers: Vec<Mover<B>>,
    /// The leaps that most kinds share, which is usually the knight's. Those kinds are not in the
    /// lists below.
    pub(super) common_leaps: PerSquare<B>,
    pub common_sources: PerSquare<B, Origins<B>>,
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
    pub(super) slider_zones: PerSquare<B, [B; 2]>,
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
}

impl<B: Bitboard> Side<B> {
    #[inline(always)]
    pub fn mover(&self, kind: Kind) -> Option<&Mover<B>> {
        self.movers.get(kind.index().wrapping_sub(Kind::KING.index()))
    }
}

pub struct Grid<B: Bitboard> {
    pub definition: Arc<Definition>,
    pub cpu: Cpu,
    pub layout: Layout<B>,
    pub sliders: Sliders<B>,
    pub kinds: [KindFacts<B>; Kind::TABLE],
    pub sides: PerColour<Side<B>>,
    pub(super) forecast_tables: OnceLock<ForecastTables<B>>,
    pub(super) pawn_steps: PawnSteps<B>,
    pub(super) promotion_limits: Vec<(Kind, u32)>,
    pub(super) castling: CastlingRules<B>,
    pub(super) material: MaterialRules,
    pub start: Setup,
}

impl<B: Bitboard> Grid<B> {
    pub fn new(definition: Arc<Definition>, cpu: Cpu) -> Result<Self, FenError> {
        let (start, layout) = (Setup::start(&definition)?, Layout::new(definition.geometry));
        let sliders = Sliders::new(&layout, cpu);
        let movers = PerColour::from_fn(|colour| movers(&definition, colour, &layout, &sliders));
        let king_zones = PerColour::from_fn(|colour| movers[colour][0].movement.possible.clone());
        let kinds: [_; Kind::TABLE] = std::array::from_fn(|index| {
            kind_facts(&definition, Kind::new(index), &movers[Colour::White])
        });
        let [white, black] = movers.0;
        let side = |colour: Colour, movers| {
            Side::new(&definition, &kinds, colour, movers, &king_zones[!colour], &layout, &sliders)
        };
        let sides = PerColour([side(Colour::White, white), side(Colour::Black, black)]);
        let limits = definition.kinds().filter_map(|(kind, piece)| Some((kind, piece.limit?)));
        let promotion_limits = limits.collect();
        let castling = CastlingRules::new(&definition, &layout, &start)?;
        let game = Self {
            castling,
            forecast_tables: OnceLock::new(),
            material: MaterialRules::new(definition.clone()),
            pawn_steps: PawnSteps::new(&definition, &layout),
            definition,
            cpu,
            layout,
            sliders,
            kinds,
            sides,
            promotion_limits,
            start,
        };
        // Up to 12x10, pieces cannot be crowded enough for that.
        let is_large = B::STRIDE.is_none();
        if is_large && game.sides.0.iter().any(|side| game.most_moves(side) > MAX_MOVES) {
            return Err(Impossible::TooManyMoves(MAX_MOVES).into());
        }
        Ok(game)
    }

    /// Those that have a number in this game.
    #[inline(always)]
    pub(super) fn used_kinds(&self) -> &[KindFacts<B>] {
        &self.kinds[..Kind::KING.index() + self.sides[Colour::White].movers.len()]
    }

    /// No position gives a side more moves.
    fn most_moves(&self, side: &Side<B>) -> usize {
        let others = |from: SquareIndex| {
            side.movers.iter().fold(B::EMPTY, |reached, Mover { kind, movement, .. }| {
                let facts = &self.kinds[kind.index()];
                let lines = self.sliders.straight[from] & facts.straight
                    | self.sliders.diagonal[from] & facts.diagonal;
                reached | movement.possible[from] & !lines.when(movement.quiet.is_none())
            })
        };
        // Four pawn moves enter a square, which leaves room for castling and en passant.
        let arrivals =
            self.layout.all.count() + side.promotion_region.count() * side.promotions.len();
        (most_arrivals(&self.layout, self.layout.all, others) + 4 * arrivals) as usize
    }
}

fn movers<B: Bitboard>(
    rules: &Definition,
    colour: Colour,
    layout: &Layout<B>,
    sliders: &Sliders<B>,
) -> Vec<Mover<B>> {
    let pieces = rules.kinds().filter(|&(kind, _)| kind != Kind::PAWN);
    let movers = pieces.map(|(kind, piece)| {
        let movement = Movement::new(&piece.betza.routes(), colour, layout, sliders);
        let destinations = if rules.immobility_illegal { movement.mobile() } else { B::FULL };
        Mover { kind, movement, destinations }
    });
    movers.collect()
}

fn kind_facts<B: Bitboard>(rules: &Definition, kind: Kind, movers: &[Mover<B>]) -> KindFacts<B> {
    let piece = rules.kinds().find(|&(other, _)| other == kind).map(|(_, piece)| piece);
    let worth = piece.map_or(Worth::default(), |piece| rules::worth(kind, piece, &rules.geometry));
    let reach = movers.iter().find(|mover| mover.kind == kind).map(|it| &it.movement.captures);
    KindFacts {
        kind,
        letter: piece.map_or('?', |piece| piece.letter),
        worth,
        value: worth.average(),
        straight: B::FULL.when(reach.is_some_and(|reach| reach.straight)),
        diagonal: B::FULL.when(reach.is_some_and(|reach| reach.diagonal)),
        leaping: B::FULL.when(common_leapers(movers).iter().any(|mover| mover.kind == kind)),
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

pub(super) fn union<B: Bitboard>(squares: B, table: &PerSquare<B>) -> B {
    squares.squares().fold(B::EMPTY, |union, square| union | table[square])
}

impl<B: Bitboard> Side<B> {
    fn new(
        rules: &Definition,
        kinds: &[KindFacts<B>],
        colour: Colour,
        movers: Vec<Mover<B>>,
        enemy_king_zones: &PerSquare<B>,
        layout: &Layout<B>,
        sliders: &Sliders<B>,
    ) -> Self {
        let (geometry, own) = (&rules.geometry, &rules.sides[colour]);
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
        let step = |at: Square, sideways: i32| geometry.step(at, rules.pawn_step(colour, sideways));
        let pawn_attacks =
            layout.table(|at| layout.set(step(at, -1).into_iter().chain(step(at, 1))));
        let promotion_region = own.promotion_region.on(layout);
        let mobile =
            layout.matching(|at| !(rules.immobility_illegal && geometry.is_last_rank(colour, at)));
        let double_step_region = own.double_step_region.on(layout).when(rules.double_step);
        let plain_pawns = layout.all.keeping(|from| {
            let length = 1 + usize::from(double_step_region.has(from));
            let ahead = geometry.ray(layout.square(from), rules.pawn_step(colour, 0));
            let ahead = layout.set(ahead.take(length));
            ahead.count() as usize == length
                && ((ahead | pawn_attacks[from]) & (promotion_region | !mobile)).is_empty()
        });
        let promotions = rules.kind_set(&own.promotions);
        let best = promotions.kinds().max_by_key(|kind| kinds[kind.index()].value);
        let board = layout.all;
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
        irregulars.sort_by_key(|menace| !defies(menace));
        Self {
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
            pawn_attacks,
            double_step_region,
            en_passant_region: own.en_passant_region.on(layout),
            promotion_region,
            pawn_region: mobile & !promotion_region.when(rules.mandatory_promotion),
            plain_pawns,
            promotions,
            best_promotion: best.unwrap_or(Kind::NONE),
        }
    }
}
