//! A definition with fairy rules, compiled.

use std::sync::{Arc, OnceLock};

use super::goals::has_sudden_endings;
use super::movers::Mover;
use super::pawns::PawnRegions;
use super::regional::RegionalRules;
use super::trades::TradeRules;
use crate::board::cpu::Cpu;
use crate::board::{Bitboard, Colour, Layout, PerColour, PerSquare, Sliders, SquareIndex};
use crate::game::castling::CastlingRules;
use crate::game::grid::Grid;
use crate::game::material::MaterialRules;
use crate::game::move_bound::most_arrivals;
use crate::game::moves::MAX_MOVES;
use crate::game::pawn_steps::PawnSteps;
use crate::game::{Cell, FenError, Impossible, Setup};
use crate::rules::{self, Definition, Fate, Kind, KindSet, PieceKey, Worth};

/// What does not depend on a piece's colour.
#[derive(Clone, Copy)]
pub struct KindFacts {
    pub letter: char,
    pub worth: Worth,
    /// Nothing is promoted to it while its side has so many.
    pub limit: u32,
}

pub struct Side<B: Bitboard> {
    /// By kind.
    pub movers: Vec<Mover<B>>,
    /// The squares from which any of them could attack a square, but as a rook or bishop.
    pub nearby: PerSquare<B>,
    pub pawns: PawnRegions<B>,
    pub promotion_region: B,
    /// Where its gates may be.
    pub gate_rank: B,
    /// What any of them may promote to with a choice.
    pub promotions: KindSet,
    /// What a piece that was promoted as pawns are becomes in the enemy's hand.
    pub pawn: Option<Kind>,
    pub en_passant_region: B,
    pub flag_kinds: KindSet,
    pub flag_region: B,
    /// The squares from which one of those kinds might enter that region.
    pub flag_approaches: B,
    /// How many kings it starts with.
    pub kings: u32,
    /// The kinds that it starts with.
    pub army: KindSet,
}

pub struct Fairy<B: Bitboard> {
    pub definition: Arc<Definition>,
    pub cpu: Cpu,
    pub layout: Layout<B>,
    pub(super) pawn_steps: PawnSteps<B>,
    pub sliders: Sliders<B>,
    pub kinds: [KindFacts; Kind::TABLE],
    pub sides: PerColour<Side<B>>,
    /// A king's step away.
    pub neighbours: PerSquare<B>,
    pub files: Vec<B>,
    /// The squares of each colour.
    pub shades: Vec<B>,
    /// The groups of kinds that are counted for extinction.
    pub species: Vec<KindSet>,
    /// The kinds that a promotion or a drop may make royal.
    pub royal_kinds: KindSet,
    /// Those that Betza's `k` and `t` mean: the king, and the kinds whose extinction loses.
    pub crowned_kinds: KindSet,
    /// The kinds that have special moves.
    pub special_kinds: KindSet,
    pub blast_immune: KindSet,
    pub mutually_immune: KindSet,
    pub petrifying: KindSet,
    /// What may be dropped where drops are compulsory.
    pub owed_drops: KindSet,
    pub undoubled: KindSet,
    pub bishop: Option<Kind>,
    pub shogi_pawn: Option<Kind>,
    pub janggi_cannon: Option<Kind>,
    pub has_flags: bool,
    /// Whether a capture may remove more than its victim.
    pub captures_spread: bool,
    /// Whether captures explode, and no other rule bears on which of them are safe.
    pub has_plain_blasts: bool,
    /// Whether masks never tell what is legal.
    pub judges_by_trial: bool,
    /// Whether checks are banned, and the tables tell which moves would give one.
    pub bans_plain_checks: bool,
    /// Whether some moves must be played to see if they are legal.
    pub has_replayed_moves: bool,
    /// Whether some attacks are in no table.
    pub has_hidden_threats: bool,
    /// Whether the tables have too few attacks, or too many.
    pub has_unusual_attacks: bool,
    /// Whether a lone royal piece may step to every square that the tables do not attack.
    pub has_plain_checks: bool,
    /// Whether any rule ends a game at once, although there would be moves.
    pub has_sudden_endings: bool,
    pub(super) trades: Option<TradeRules>,
    pub(super) regional: Option<Box<RegionalRules<B>>>,
    pub(super) castling: CastlingRules<B>,
    pub(super) material: MaterialRules,
    /// The same pieces without the fairy rules, if perft has asked and can use them.
    pub(super) plain_game: OnceLock<Option<Box<Grid<B>>>>,
    pub start: Setup,
}

impl<B: Bitboard> Fairy<B> {
    pub fn new(definition: Arc<Definition>, cpu: Cpu) -> Result<Self, FenError> {
        let (rules, geometry) = (&*definition, definition.geometry);
        let (start, layout) = (Setup::start(rules)?, Layout::new(geometry));
        let (sliders, pawn_steps) = (Sliders::new(&layout, cpu), PawnSteps::new(rules, &layout));
        let sides = PerColour::from_fn(|colour| {
            let pawns = PawnRegions::new(rules, &layout, &pawn_steps, colour);
            Side::new(rules, &start, colour, pawns, &layout, &sliders)
        });
        let king_steps = geometry.tiling.king_steps();
        let (moves, drops, extinction) = (&rules.moves, &rules.drops, &rules.goals.extinction);
        let named = |counts: bool| {
            let slots = extinction.pieces.iter().filter(|&&slot| counts && slot != PieceKey::ANY);
            slots.filter_map(|&slot| rules.kind(slot)).chain([Kind::KING]).collect()
        };
        let movers = || sides.0.iter().flat_map(|side| &side.movers);
        let special_kinds: KindSet =
            movers().filter(|mover| mover.special.is_some()).map(|mover| mover.kind).collect();
        let has_hidden_threats =
            movers().flat_map(|mover| &mover.special).any(|it| it.has_hidden_threats());
        let has_unusual_attacks = has_hidden_threats || rules.has(PieceKey::JANGGI_CANNON);
        let captures_spread = moves.explodes || rules.petrifies();
        let bans_plain_checks = moves.bans_checks
            && !(captures_spread || special_kinds.any() || rules.has_placements())
            && !(rules.has_regional_rules() || rules.has_trade_rules())
            && movers().all(|mover| !mover.defies_masks && mover.first_moves.is_none());
        let judges_by_trial = has_hidden_threats
            || moves.bans_checks && !bans_plain_checks
            || extinction.is_royal && extinction.duple_check;
        let immune = [&moves.mutually_immune[..], &[PieceKey::JANGGI_CANNON]].concat();
        let has_replayed_moves = special_kinds.any()
            || rules.has_trade_rules()
            || rules.has(PieceKey::JANGGI_CANNON)
            || rules.petrifies() && moves.explodes
            || extinction.counts_together;
        let owed = drops.compulsory_piece.unwrap_or(PieceKey::ANY);
        let game = Self {
            cpu,
            kinds: std::array::from_fn(|index| kind_facts(rules, Kind::new(index))),
            neighbours: layout
                .table(|at| layout.set(king_steps.iter().filter_map(|&by| geometry.step(at, by)))),
            files: geometry.files().map(|file| layout.matching(|at| at.file == file)).collect(),
            shades: (0..geometry.tiling.shades())
                .map(|shade| layout.matching(|at| geometry.shade(at) == shade))
                .collect(),
            species: rules.species(),
            royal_kinds: named(extinction.is_royal),
            crowned_kinds: named(extinction.is_royal || extinction.fate == Some(Fate::Loss)),
            special_kinds,
            blast_immune: rules.kind_set(&moves.blast_immune),
            mutually_immune: rules.kind_set(&immune),
            petrifying: rules.kind_set(&rules.placing.petrifying),
            owed_drops: rules.kind_set(&[owed][..usize::from(drops.is_compulsory)]),
            undoubled: rules.kind_set(drops.undoubled.as_slice()),
            bishop: rules.kind(PieceKey::BISHOP),
            shogi_pawn: rules.kind(PieceKey::SHOGI_PAWN),
            janggi_cannon: rules.kind(PieceKey::JANGGI_CANNON),
            has_flags: rules.has_flags(),
            captures_spread,
            judges_by_trial,
            bans_plain_checks,
            has_plain_blasts: moves.explodes
                && !has_replayed_moves
                && !rules.has_regional_rules()
                && !rules.has_placements(),
            has_replayed_moves,
            has_hidden_threats,
            has_unusual_attacks,
            has_plain_checks: !(judges_by_trial
                || has_unusual_attacks
                || moves.king_stands
                || moves.flying_general
                || rules.regional.has_bikjang),
            has_sudden_endings: has_sudden_endings(rules),
            trades: TradeRules::new(rules),
            regional: RegionalRules::new(rules, &layout, &sliders).map(Box::new),
            castling: CastlingRules::new(rules, &layout, &start)?,
            material: MaterialRules::new(definition.clone()),
            plain_game: OnceLock::new(),
            sides,
            layout,
            pawn_steps,
            sliders,
            start,
            definition,
        };
        if Colour::BOTH.into_iter().any(|colour| game.most_moves(colour) > MAX_MOVES) {
            return Err(Impossible::TooManyMoves(MAX_MOVES).into());
        }
        Ok(game)
    }

    #[inline(always)]
    pub fn mover(&self, colour: Colour, kind: Kind) -> &Mover<B> {
        &self.sides[colour].movers[kind.index()]
    }

    /// No position gives a side more moves.
    fn most_moves(&self, colour: Colour) -> usize {
        let (side, rules, squares) =
            (&self.sides[colour], &self.definition, self.layout.all.count());
        let arrivals = |counts: fn(&Mover<B>) -> bool, targets: B| {
            let others = |from: SquareIndex| {
                let (straight, diagonal) =
                    (self.sliders.straight[from], self.sliders.diagonal[from]);
                let movers = side.movers.iter().filter(|mover| counts(mover));
                movers.fold(B::EMPTY, |reached, mover| {
                    let lines = straight & mover.straight | diagonal & mover.diagonal;
                    reached
                        | mover.possible(from) & !lines.when(mover.movement.quiet.is_none())
                        | mover.first_possible(from)
                })
            };
            most_arrivals(&self.layout, targets, others)
        };
        let ways = 1 + u32::from(rules.moves.piece_promotion.is_reversible);
        let turnings = arrivals(|mover| mover.form.is_some(), self.layout.all);
        let regions = side.movers.iter().fold(B::EMPTY, |all, it| all | it.promotion_region);
        let promotions = arrivals(|mover| mover.promotion_region.any(), regions);
        let special_moves = |from: SquareIndex| {
            let counts = side.movers.iter().filter_map(|mover| {
                let forms = mover.promotions.len() as u32 + u32::from(mover.form.is_some()) + ways;
                Some(mover.special.as_ref()?.most_moves(from) * forms)
            });
            counts.max().unwrap_or(0)
        };
        let faces = u32::from(rules.drops.allowed) + u32::from(rules.drops.may_be_promoted);
        let drops = faces * side.movers.len() as u32 * squares;
        // A pass, castling to any square of a rank, and captures en passant.
        let others = 1 + u32::from(rules.geometry.size.files) + squares;
        let others = others + self.regional.as_ref().map_or(0, |it| it.most_moves(self, colour));
        let special: u32 = self.layout.all.squares().map(special_moves).sum();
        (arrivals(|_| true, self.layout.all) * ways
            + turnings
            + promotions * side.promotions.len()
            + drops
            + others
            + special) as usize
    }
}

fn kind_facts(rules: &Definition, kind: Kind) -> KindFacts {
    let Some((_, piece)) = rules.kinds().find(|&(other, _)| other == kind) else {
        return KindFacts { letter: '?', worth: Worth::default(), limit: 0 };
    };
    let mut worth = rules::worth(kind, piece, &rules.geometry);
    if rules.drops.captures_to_hand && piece.values == [None; 2] {
        // Any piece can be dropped where it is needed, which is worth most to the slow ones.
        let value = worth.average() * 1600 / (worth.average() + 1300);
        worth = Worth { middlegame: value, endgame: value };
    }
    KindFacts { letter: piece.letter, worth, limit: piece.limit.unwrap_or(u32::MAX) }
}

impl<B: Bitboard> Side<B> {
    fn new(
        rules: &Definition,
        start: &Setup,
        colour: Colour,
        pawns: PawnRegions<B>,
        layout: &Layout<B>,
        sliders: &Sliders<B>,
    ) -> Self {
        let own = &rules.sides[colour];
        let numbered = [PieceKey::PAWN, PieceKey::KING];
        let others = rules.pieces.keys().copied().filter(|slot| !numbered.contains(slot));
        let slots = numbered.into_iter().chain(others);
        let movers: Vec<_> =
            slots.map(|slot| Mover::new(rules, slot, colour, layout, sliders)).collect();
        let nearby = PerSquare::from_fn(|to| {
            movers.iter().fold(B::EMPTY, |set, it| set | it.leap_sources[to] | it.path_sources[to])
        });
        let king = rules.pieces.get(&PieceKey::KING).map(|king| colour.letter(king.letter));
        let on_board = start.cells().filter(|&(_, cell)| Some(cell) == king.map(Cell::Piece));
        let in_hand = start.held().filter(|&letter| Some(letter) == king);
        let flag_kinds = rules.kind_set(&[own.fairy.flag_piece]);
        let flag_region: B = own.fairy.flag_region.on(layout);
        let flag_approaches = layout.all.keeping(|from| {
            let mut runners = movers.iter().filter(|mover| flag_kinds.has(mover.kind));
            runners.any(|runner| (runner.possible(from) & flag_region).any())
        });
        let tabled = movers.iter().flat_map(|mover| &mover.promotions).map(|&(kind, _)| kind);
        let promotions = rules.kind_set(&own.promotions).kinds().chain(tabled).collect();
        let is_present = |letter: char| {
            start.cells().any(|(_, cell)| cell == Cell::Piece(letter))
                || start.held().any(|it| it == letter)
        };
        let army = rules.kinds().filter(|(_, piece)| is_present(colour.letter(piece.letter)));
        let gate_rank = rules.castling_rank.min(rules.geometry.size.ranks - 1);
        Self {
            gate_rank: layout.set(rules.geometry.relative_row(colour, gate_rank)),
            movers,
            nearby,
            pawns,
            promotion_region: own.promotion_region.on(layout),
            promotions,
            pawn: own.fairy.promoting.iter().find_map(|&slot| rules.kind(slot)),
            en_passant_region: own.en_passant_region.on(layout),
            flag_kinds,
            flag_region,
            flag_approaches,
            kings: (on_board.count() + in_hand.count()) as u32,
            army: army.map(|(kind, _)| kind).collect(),
        }
    }
}
