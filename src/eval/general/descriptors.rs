//! The numbers by which the model knows a game, a piece and a place. Most are from 0 to about 1.
//!
//! They need only arithmetic and square roots, which give the same bits on every machine. After
//! any change here the model must be trained again.

use super::grid;
use super::survey::{Piece, Survey, Target};
use crate::board::{Colour, Offset};
use crate::game::Cell;
use crate::rules::fairy::Tiebreak;
use crate::rules::{Fate, Kind, PieceKey, Region};

pub const OF_GAME: usize = 24;
pub const OF_PIECE: usize = 24;
pub const OF_SQUARE: usize = 17;
pub const OF_COUNTER: usize = 6;

/// The centipawns that count as 1.
const ROOK: f32 = 500.0;

/// What an input beyond the board stands for.
#[derive(Clone, Copy)]
pub enum Counter {
    /// The piece with this number in a hand, from 1.
    Hand(usize),
    /// Likewise a check that is still to be given.
    Check(usize),
    /// Which side is White.
    Colour,
}

impl Survey<'_> {
    pub(super) fn game_descriptors(&self) -> [f32; OF_GAME] {
        let (rules, cells) = (self.rules, self.cells.len() as f32);
        let total = |worth: &dyn Fn(&Piece) -> f32| {
            let count = |it: &Piece| Colour::BOTH.map(|side| self.count(side, it.slot) as f32);
            let kinds = self.pieces.iter().filter(|piece| piece.is_own);
            kinds.map(|piece| worth(piece) * count(piece).iter().sum::<f32>()).sum::<f32>()
        };
        let (files, extinction) = (rules.geometry.files().count() as f32, &rules.goals.extinction);
        let is_extinction = |fate: Fate| rules.has_extinction() && extinction.fate == Some(fate);
        [
            1.0,
            // These four are 0 in chess.
            (cells / 64.0).sqrt() - 1.0,
            (total(&|_| 1.0) / 32.0).sqrt() - 1.0,
            (files * files / cells).min(3.0) - 1.0,
            (total(&|piece| self.value(piece.kind)) * 4.0 / cells).sqrt() - 1.0,
            rules.geometry.is_hexagonal().into(),
            (!self.domain.mirrors()).into(),
            rules.drops.captures_to_hand.into(),
            (rules.has_hands() && !rules.drops.captures_to_hand).into(),
            rules.promoted_forms().next().is_some().into(),
            rules.goals.counts_checks.into(),
            rules.has_flags().into(),
            rules.moves.bans_checks.into(),
            is_extinction(Fate::Loss).into(),
            is_extinction(Fate::Win).into(),
            (rules.has_extinction() && extinction.is_royal).into(),
            (!rules.has(PieceKey::KING)).into(),
            (rules.goals.checkmate == Fate::Win).into(),
            f32::from(rules.stalemate == Fate::Loss) - f32::from(rules.stalemate == Fate::Win),
            rules.moves.must_capture.into(),
            rules.moves.explodes.into(),
            rules.builds_walls().into(),
            rules.has_special_routes().into(),
            rules.regional.counting.is_some().into(),
        ]
    }

    pub(super) fn counter_descriptors(&self, counter: Counter) -> [f32; OF_COUNTER] {
        let draw_odds = match self.rules.goals.tiebreak {
            Some(Tiebreak::Always(winner)) => winner.sign() as f32,
            _ => 0.0,
        };
        match counter {
            Counter::Hand(nth) => [1.0, 1.0 / nth as f32, 0.0, 0.0, 0.0, 0.0],
            Counter::Check(nth) => [0.0, 0.0, 1.0, 4.0 / (nth * nth).max(4) as f32, 0.0, 0.0],
            Counter::Colour => [0.0, 0.0, 0.0, 0.0, 1.0, draw_odds],
        }
    }

    /// In rooks. A piece that stands in for the king has none, as the king has.
    fn value(&self, kind: Kind) -> f32 {
        let is_king =
            self.rules.figurehead() == Some(kind) && self.scarcity(kind, Fate::Loss) == 1.0;
        if is_king { 0.0 } else { (self.values[kind.index()] as f32 / ROOK).clamp(0.0, 5.0) }
    }

    /// One over the number of pieces like this that a side must lose to meet a fate.
    fn scarcity(&self, kind: Kind, fate: Fate) -> f32 {
        let rule = &self.rules.goals.extinction;
        if kind == Kind::KING {
            return (self.rules.goals.checkmate == fate).into();
        }
        let species = self.rules.species().into_iter().filter(|kinds| kinds.has(kind));
        let spare = species.filter(|_| rule.fate.unwrap_or(Fate::Loss) == fate).map(|kinds| {
            let members = || self.pieces.iter().filter(|it| it.is_own && kinds.has(it.kind));
            let counts =
                Colour::BOTH.map(|side| members().map(|it| self.count(side, it.slot)).sum());
            usize::max(counts[0], counts[1]).saturating_sub(rule.count as usize).max(1)
        });
        spare.min().map_or(0.0, |spare| 1.0 / spare as f32)
    }
}

/// A piece, with what it can look forward to.
pub struct Prospects<'a> {
    survey: &'a Survey<'a>,
    piece: &'a Piece,
    /// Where each cell lies, as White sees it.
    points: Vec<Offset>,
    /// From each cell, the squares that it typically attacks.
    attacks: Vec<f32>,
    /// The most that a promotion adds to its value.
    gain: f32,
    /// From each cell, the moves that it needs to promote, and to reach a goal.
    to_promotion: Vec<Option<u16>>,
    to_goal: Vec<Option<u16>>,
}

impl<'a> Prospects<'a> {
    pub fn new(survey: &'a Survey<'a>, piece: &'a Piece) -> Self {
        let (rules, side) = (survey.rules, &survey.rules.sides[piece.owner]);
        let promotion = rules.promotion(piece.slot, piece.owner);
        let form = rules.promoted_forms().find(|&(base, _)| base == piece.slot);
        let form = form.and_then(|(_, form)| rules.kind(form));
        let best = promotion.choices.iter().map(|it| it.0).chain(form).map(|it| survey.value(it));
        let promoting = match form {
            Some(_) => side.promotion_region,
            None if promotion.choices.is_empty() => Region::NOWHERE,
            None => promotion.region,
        };
        let is_runner = rules.kind_set(&[side.fairy.flag_piece]).has(piece.kind);
        let goal = if is_runner { side.fairy.flag_region } else { Region::NOWHERE };
        Self {
            survey,
            piece,
            points: piece.squares.iter().map(|&at| rules.geometry.point(at)).collect(),
            attacks: piece.targets.iter().map(|all| all.iter().map(|it| it.attack).sum()).collect(),
            gain: best.reduce(f32::max).map_or(0.0, |best| best - survey.value(piece.kind)),
            to_promotion: distances(piece, |cell| promoting.contains(piece.squares[cell])),
            to_goal: distances(piece, |cell| goal.contains(piece.squares[cell])),
        }
    }

    /// Sums something over the targets of a cell, each with its offset as the owner sees it.
    fn sum(&self, from: usize, term: impl Fn(&Target, Offset) -> f32) -> f32 {
        let offset =
            |to: usize| (self.points[to] + self.points[from] * -1) * self.piece.owner.sign();
        self.piece.targets[from].iter().map(|target| term(target, offset(target.cell))).sum()
    }

    /// The mean of such a sum over the cells from which the piece has a move.
    fn mean(&self, term: impl Fn(&Target, Offset) -> f32) -> f32 {
        let cells = (0..self.points.len()).filter(|&from| !self.piece.targets[from].is_empty());
        cells.clone().map(|from| self.sum(from, &term)).sum::<f32>() / cells.count().max(1) as f32
    }

    pub fn piece_descriptors(&self) -> [f32; OF_PIECE] {
        let &Self { survey, piece, .. } = self;
        let (rules, tiling) = (survey.rules, survey.rules.geometry.tiling);
        let (value, attacks) = (survey.value(piece.kind), self.mean(|it, _| it.attack));
        let share = |counts: &dyn Fn(Offset) -> bool| {
            self.mean(|it, by| it.attack * f32::from(counts(by))) / attacks.max(0.1)
        };
        let bases = rules.promoted_forms().filter(|&(_, form)| form == piece.slot);
        let base = bases.filter_map(|(base, _)| Some(survey.value(rules.kind(base)?)));
        let centre = (0..self.points.len()).max_by_key(|&cell| piece.targets[cell].len());
        let territory = distances(piece, |cell| Some(cell) == centre).into_iter().flatten().count();
        let scarcity = survey.scarcity(piece.kind, Fate::Loss);
        [
            piece.is_own.into(),
            (scarcity == 1.0).into(),
            scarcity,
            survey.scarcity(piece.kind, Fate::Win),
            value,
            value.sqrt(),
            // How much it is like a pawn.
            (1.0 - 2.0 * value).max(0.0) * f32::from(value > 0.0),
            self.gain.max(0.0).sqrt(),
            // What the opponent does not get into the hand by capturing it.
            base.reduce(f32::min).map_or(0.0, |base| value - base),
            self.to_goal.iter().any(Option::is_some).into(),
            (attacks / 6.0).sqrt(),
            (self.mean(|it, _| it.is_attacked_on_empty_board.into()) / 12.0).sqrt(),
            (self.mean(|it, _| it.step) / 6.0).sqrt(),
            // Its moves that never capture, and its captures where it never steps.
            (self.mean(|it, _| if it.step * it.attack == 0.0 { it.step + it.attack } else { 0.0 })
                / 6.0)
                .sqrt(),
            self.mean(|it, by| it.step * f32::from(by.forward < 0)).min(1.0),
            share(&|by| by.forward > 0) - share(&|by| by.forward < 0),
            share(&|by| tiling.sides(by).1 == 0),
            share(&|by| tiling.sides(by).0 == tiling.sides(by).1),
            share(&|by| tiling.distance(by) == 1),
            share(&|by| tiling.distance(by) > 2),
            territory as f32 / self.points.len() as f32,
            (survey.count(piece.owner, piece.slot) as f32 / 8.0).sqrt(),
            (rules.moves.explodes
                && (piece.kind == Kind::PAWN || rules.moves.blast_immune.contains(&piece.slot)))
            .into(),
            rules.pieces[&piece.slot].betza.has_special_routes().into(),
        ]
    }

    pub fn square_descriptors(&self, cell: usize) -> [f32; OF_SQUARE] {
        let &Self { survey, piece, .. } = self;
        let (rules, at) = (survey.rules, piece.squares[cell]);
        let [across, along] = grid::proportions(&rules.geometry, at).map(|it| 2.0 * it - 1.0);
        let nearness = |moves: Option<u16>| {
            let moves = moves.map_or(f32::INFINITY, |moves| f32::from(moves.max(1)));
            [1.0 / moves, 1.0 / (moves * moves), (1.0 - moves / 8.0).max(0.0)]
        };
        let (promotion, goal) = (nearness(self.to_promotion[cell]), nearness(self.to_goal[cell]));
        let their_goal = &rules.sides[!piece.owner].fairy.flag_region;
        let guards =
            |it: &Target| it.attack * f32::from(their_goal.contains(piece.squares[it.cell]));
        let letter = piece.owner.letter(rules.pieces[&piece.slot].letter);
        [
            (self.attacks[cell] / 6.0).sqrt(),
            (self.sum(cell, |it, _| it.is_attacked_on_empty_board.into()) / 12.0).sqrt(),
            (self.sum(cell, |it, _| it.step) / 6.0).sqrt(),
            (self.sum(cell, |it, by| it.attack * f32::from(by.forward > 0)) / 3.0).sqrt(),
            // What it could attack after one more move.
            (self.sum(cell, |it, _| it.step * self.attacks[it.cell]) / 36.0).sqrt().sqrt(),
            piece.targets[cell].is_empty().into(),
            promotion[0],
            promotion[1],
            promotion[2],
            goal[0],
            goal[1],
            goal[2],
            (self.sum(cell, |it, _| guards(it)) / 2.0).sqrt(),
            along * piece.owner.sign() as f32,
            1.0 - along.abs(),
            1.0 - across.abs(),
            (survey.start.cell(at) == Cell::Piece(letter)).into(),
        ]
    }
}

/// From each cell, the moves that a piece needs to reach one that passes a test, if it can.
fn distances(piece: &Piece, is_goal: impl Fn(usize) -> bool) -> Vec<Option<u16>> {
    let cells = 0..piece.targets.len();
    let mut distances = Vec::from_iter(cells.clone().map(|cell| is_goal(cell).then_some(0)));
    for moves in 0.. {
        let leads_on = |&from: &usize| {
            distances[from].is_none()
                && piece.targets[from].iter().any(|it| distances[it.cell] == Some(moves))
        };
        let front = Vec::from_iter(cells.clone().filter(leads_on));
        if front.is_empty() {
            break;
        }
        front.into_iter().for_each(|cell| distances[cell] = Some(moves + 1));
    }
    distances
}
