//! The evaluation's tables, derived from the rules.

use super::motifs;
use crate::board::{Bitboard, Colour, PerColour, PerSquare, SquareIndex};
use crate::eval::coverage::Class;
use crate::eval::geometry::{Advance, centrality, file_inwardness, passed_pawn, shelter};
use crate::eval::pawns::PawnFiles;
use crate::eval::tapered::Tapered;
use crate::game::fairy::{Fairy, Mover};
use crate::game::{Cell, Ruleset};
use crate::rules::{Fate, Kind, KindSet, expected_mobility};

/// A piece that is worth less counts as a pawn.
const PAWN_LIMIT: i32 = 150;
/// More moves than any way across a board takes.
const FAR: i32 = 30;

pub struct PieceWeights<B: Bitboard> {
    /// Value and placement, less the bonus for an ordinary number of moves.
    pub placement: PerColour<PerSquare<B, Tapered>>,
    pub passed: PerColour<PerSquare<B, Tapered>>,
    /// How near it is to its side's goal squares.
    pub progress: PerColour<PerSquare<B, i32>>,
    pub per_move: Tapered,
    pub in_hand: Tapered,
    /// The first of a kind adds a choice, and the next only repeat it.
    pub first_in_hand: Tapered,
    pub material: i32,
    /// Its share in an attack on the king.
    pub menace: i32,
    pub is_pawn: bool,
    pub class: Class,
}

pub struct Weights<B: Bitboard> {
    pub pieces: Vec<PieceWeights<B>>,
    pub pawn_files: PawnFiles<B>,
    pub shelter: PerColour<PerSquare<B>>,
    pub centrality: PerSquare<B, i32>,
    pub pawns: KindSet,
    /// The kinds that hide from attack if they are vital.
    pub kings: KindSet,
    /// Whether pieces are a burden.
    pub gives_away: bool,
    pub runners_are_hunted: bool,
    /// How much an attack on the king counts; 16 as in chess.
    pub ferocity: i32,
    pub tempo: i32,
    pub full_material: i32,
}

impl<B: Bitboard> Weights<B> {
    pub fn new(game: &Fairy<B>) -> Self {
        let (rules, layout) = (&game.definition, &game.layout);
        let all = || rules.kinds().map(|(kind, _)| kind);
        let is_species = |kind: Kind| game.species.iter().any(|it| it.len() == 1 && it.has(kind));
        let kings = all().filter(|&kind| {
            let movement = &game.mover(Colour::White, kind).movement;
            kind == Kind::KING
                || is_species(kind) && movement.is_leaper() && game.value(kind) >= PAWN_LIMIT
        });
        // A side that wants to be mated needs its pieces to force that, unless captures are forced.
        let gives_away = rules.goals.extinction.fate == Some(Fate::Win) && !game.species.is_empty()
            || rules.goals.checkmate == Fate::Win && rules.moves.must_capture;
        let model =
            Model { game, kings: kings.collect(), gives_away, centrality: centrality(layout) };
        let kinds = (0..game.sides[Colour::White].movers.len()).map(Kind::new);
        let pieces: Vec<_> = kinds.map(|kind| model.piece(kind)).collect();
        let material = |letter: char| {
            let kind = all().find(|&kind| game.letter(kind) == letter.to_ascii_uppercase());
            kind.map_or(0, |kind| pieces[kind.index()].material)
        };
        let on_board = game.start.cells().filter_map(|(_, cell)| match cell {
            Cell::Piece(letter) => Some(letter),
            Cell::Empty | Cell::Blocked => None,
        });
        let is_sharp =
            rules.drops.captures_to_hand || rules.goals.counts_checks || rules.moves.explodes;
        Self {
            pawn_files: PawnFiles::new(layout),
            shelter: shelter(layout),
            centrality: model.centrality.clone(),
            pawns: all().filter(|kind| pieces[kind.index()].is_pawn).collect(),
            kings: model.kings,
            gives_away,
            runners_are_hunted: model.hides_king()
                && game.sides.0[0].flag_kinds & model.kings != KindSet::default(),
            ferocity: match () {
                () if !model.hides_king() => 0,
                () if rules.drops.captures_to_hand => 32,
                () => 16,
            },
            tempo: if is_sharp { 35 } else { 15 },
            full_material: on_board.chain(game.start.held()).map(material).sum::<i32>().max(1),
            pieces,
        }
    }
}

/// What all pieces' weights depend on.
struct Model<'a, B: Bitboard> {
    game: &'a Fairy<B>,
    kings: KindSet,
    gives_away: bool,
    centrality: PerSquare<B, i32>,
}

impl<B: Bitboard> Model<'_, B> {
    fn hides_king(&self) -> bool {
        let rules = &self.game.definition;
        !rules.moves.bans_checks && !self.gives_away && rules.goals.checkmate != Fate::Win
    }

    fn piece(&self, kind: Kind) -> PieceWeights<B> {
        let (game, rules) = (self.game, &self.game.definition);
        let (value, is_king) = (game.value(kind), self.kings.has(kind));
        let promotes = game.mover(Colour::White, kind).promotes_as_pawn;
        let is_pawn = !is_king && (value < PAWN_LIMIT || promotes && value < 2 * PAWN_LIMIT);
        let definition = rules.kinds().find(|&(other, _)| other == kind);
        let usual_moves =
            definition.map_or(0, |(_, it)| expected_mobility(it, &rules.geometry) as i32);
        // One more move matters less to a piece that has many.
        let per_move = Tapered(40 / (usual_moves + 3), 45 / (usual_moves + 3))
            * i32::from(!is_pawn && !is_king);
        let worth = self.worth(kind);
        let by_colour = |region: fn(&Fairy<B>, &Mover<B>) -> B| {
            let movers = PerColour::from_fn(|side| game.mover(side, kind));
            PerColour(movers.0.map(|mover| distances(game, mover, region(game, mover))))
        };
        let to_promote = by_colour(|game, mover| match mover.promotions.is_empty() {
            true => game.sides[mover.colour].promotion_region,
            false => mover.promotion_region,
        });
        let to_goal = by_colour(|game, mover| game.sides[mover.colour].flag_region);
        let placement = PerColour::from_fn(|side| {
            PerSquare::from_fn(|square| {
                let place =
                    self.place(game.mover(side, kind), square, is_pawn, to_promote[side][square]);
                worth - per_move * usual_moves + place
            })
        });
        let best =
            game.mover(Colour::White, kind).promotions.iter().map(|it| game.value(it.0)).max();
        let prospect = (best.unwrap_or(0) - value).clamp(0, 800);
        PieceWeights {
            placement,
            passed: PerColour::from_fn(|side| {
                PerSquare::from_fn(|square| {
                    let Tapered(early, late) =
                        passed_pawn(to_promote[side][square].max(1) as usize);
                    Tapered(early * prospect / 800, late * prospect / 800)
                })
            }),
            progress: PerColour::from_fn(|side| {
                PerSquare::from_fn(|square| self.progress(to_goal[side][square]))
            }),
            per_move,
            in_hand: if rules.drops.allowed {
                worth + Tapered(value / 12, value / 12)
            } else {
                Tapered::default()
            },
            first_in_hand: Tapered(15, 15) * i32::from(rules.drops.allowed && !self.gives_away),
            material: if is_pawn || is_king { 0 } else { value },
            menace: 2 + (value / 200).min(3),
            is_pawn,
            class: motifs::class(game, kind),
        }
    }

    fn worth(&self, kind: Kind) -> Tapered {
        let (rules, worth) = (&self.game.definition, self.game.kinds[kind.index()].worth);
        let scaled =
            |scale: &dyn Fn(i32) -> i32| Tapered(scale(worth.middlegame), scale(worth.endgame));
        if self.gives_away {
            // Early on, pieces are choices. A long reach finds captures that it must then make.
            Tapered(25 - worth.middlegame / 16, -30 - worth.endgame / 16)
        } else if rules.moves.explodes {
            // Any piece captures only once.
            scaled(&|value| value * 1500 / (value + 1100))
        } else {
            scaled(&|value| value)
        }
    }

    /// `steps` is how many moves the piece needs to reach its promotion region.
    fn place(&self, mover: &Mover<B>, square: SquareIndex, is_pawn: bool, steps: i32) -> Tapered {
        let (game, geometry) = (self.game, &self.game.layout.geometry);
        if !game.layout.all.has(square) || self.gives_away {
            return Tapered::default();
        }
        let at = game.layout.square(square);
        let (centre, file) = (self.centrality[square] - 50, file_inwardness(geometry, at));
        let advance = Advance::of(geometry, mover.colour, at, is_pawn).rank;
        let gain = mover.form.map_or(0, |form| game.value(form) - game.value(mover.kind));
        let promise = gain.max(0) / (6 + 6 * steps * steps);
        Tapered(promise, promise)
            + match () {
                () if self.kings.has(mover.kind) && !self.hides_king() => Tapered::default(),
                () if self.kings.has(mover.kind) => {
                    Tapered(-file * 2 / 5 - 30 * advance.min(4), centre * 3 / 5)
                }
                () if is_pawn => Tapered(advance.min(4) * file / 14 - 10, advance * 3 - 5),
                () if mover.straight.any() => Tapered(centre / 12, centre / 6),
                () => Tapered(centre / 3 - 12 * i32::from(advance == 0), centre / 4),
            }
    }

    /// Where nothing can be mated, the race is all there is.
    fn progress(&self, steps: i32) -> i32 {
        let nearness = 1800 / ((steps + 1) * (steps + 2)) + 4 * (FAR - steps);
        if self.hides_king() { nearness } else { nearness + 120 * (10 - steps).max(0) }
    }
}

/// How many moves a piece needs from each square of the empty board to a region.
fn distances<B: Bitboard>(game: &Fairy<B>, mover: &Mover<B>, region: B) -> PerSquare<B, i32> {
    let (mut distances, mut reached) = (PerSquare::from_fn(|_| FAR), B::EMPTY);
    let mut front = region;
    for steps in 0..FAR {
        front.squares().for_each(|square| distances[square] = steps);
        reached |= front;
        front = (game.layout.all & !reached)
            .when(front.any())
            .keeping(|from| (mover.possible(from) & front).any());
    }
    distances
}
