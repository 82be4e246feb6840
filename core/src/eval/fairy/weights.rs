//! The evaluation's tables, derived from the rules.

use crate::board::{Bitboard, Colour, PerColour, PerSquare, SquareIndex};
use crate::eval::geometry::{Spans, centrality, inwardness, passed_pawn};
use crate::eval::tapered::Tapered;
use crate::game::fairy::{Fairy, Mover};
use crate::game::{Cell, Ruleset};
use crate::rules::{Fate, Kind, KindSet, expected_mobility};

/// A piece that is worth less counts as a pawn.
const PAWN_LIMIT: i32 = 150;
/// More moves than any way across a board takes.
const FAR: i32 = 30;

pub struct PieceWeights {
    /// Value and placement, less the bonus for an ordinary number of moves.
    pub placement: PerColour<PerSquare<Tapered>>,
    pub passed: PerColour<PerSquare<Tapered>>,
    /// How near it is to its side's goal squares.
    pub progress: PerColour<PerSquare<i32>>,
    pub per_move: Tapered,
    pub in_hand: Tapered,
    /// The first of a kind adds a choice, and the next only repeat it.
    pub first_in_hand: Tapered,
    pub material: i32,
    /// Its share in an attack on the king.
    pub menace: i32,
    pub is_pawn: bool,
}

pub struct Weights {
    pub pieces: Vec<PieceWeights>,
    pub spans: Spans<u128>,
    pub centrality: PerSquare<i32>,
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

impl Weights {
    pub fn new(game: &Fairy) -> Self {
        let (rules, size) = (&game.definition, game.size());
        let all = || rules.kinds().map(|(kind, _)| kind);
        let is_species = |kind: Kind| game.species.iter().any(|it| it.len() == 1 && it.has(kind));
        let kings = all().filter(|&kind| {
            let movement = &game.mover(Colour::White, kind).movement;
            kind == Kind::KING
                || is_species(kind) && movement.is_leaper() && game.value(kind) >= PAWN_LIMIT
        });
        let gives_away = rules.goals.extinction.fate == Some(Fate::Win) && !game.species.is_empty()
            || rules.goals.checkmate == Fate::Win;
        let model = Model { game, kings: kings.collect(), gives_away };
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
            spans: Spans::new(size),
            centrality: PerSquare::from_fn(|square| centrality(u128::coordinate(square), size)),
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
struct Model<'a> {
    game: &'a Fairy,
    kings: KindSet,
    gives_away: bool,
}

impl Model<'_> {
    fn hides_king(&self) -> bool {
        !self.game.definition.moves.bans_checks && !self.gives_away
    }

    fn piece(&self, kind: Kind) -> PieceWeights {
        let (game, rules) = (self.game, &self.game.definition);
        let (value, is_king) = (game.value(kind), self.kings.has(kind));
        let promotes = game.mover(Colour::White, kind).promotes_as_pawn;
        let is_pawn = !is_king && (value < PAWN_LIMIT || promotes && value < 2 * PAWN_LIMIT);
        let definition = rules.kinds().find(|&(other, _)| other == kind);
        let usual_moves = definition.map_or(0, |(_, it)| expected_mobility(it, rules.size) as i32);
        // One more move matters less to a piece that has many.
        let per_move = Tapered(40 / (usual_moves + 3), 45 / (usual_moves + 3))
            * i32::from(!is_pawn && !is_king);
        let worth = self.worth(kind);
        let by_colour = |region: fn(&Fairy, Colour) -> u128| {
            PerColour::from_fn(|side| distances(game, game.mover(side, kind), region(game, side)))
        };
        let to_promote = by_colour(|game, side| game.sides[side].promotion_region);
        let to_goal = by_colour(|game, side| game.sides[side].flag_region);
        let placement = PerColour::from_fn(|side| {
            PerSquare::from_fn(|square| {
                let place =
                    self.place(game.mover(side, kind), square, is_pawn, to_promote[side][square]);
                worth - per_move * usual_moves + place
            })
        });
        let has_future = promotes && game.sides[Colour::White].promotions.any();
        let best = game.sides[Colour::White].promotions.kinds().map(|it| game.value(it)).max();
        let prospect = (best.unwrap_or(0) - value).clamp(0, 800) * i32::from(has_future);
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
    fn place(&self, mover: &Mover, square: SquareIndex, is_pawn: bool, steps: i32) -> Tapered {
        let (game, size, at) = (self.game, self.game.size(), u128::coordinate(square));
        if !size.contains(at) || self.gives_away {
            return Tapered::default();
        }
        let (centre, file) = (centrality(at, size) - 50, inwardness(at.file, size.files));
        let advance = i32::from(size.relative_rank(mover.colour, at.rank));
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
fn distances(game: &Fairy, mover: &Mover, region: u128) -> PerSquare<i32> {
    let (mut distances, mut reached) = (PerSquare::from_fn(|_| FAR), 0);
    let mut front = region;
    for steps in 0..FAR {
        front.squares().for_each(|square| distances[square] = steps);
        reached |= front;
        front = (game.board & !reached)
            .when(front.any())
            .keeping(|from| (mover.possible(from) & front).any());
    }
    distances
}
