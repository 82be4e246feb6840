//! Hides which of the compiled games a variant runs on.

use std::sync::{Arc, OnceLock};

use crate::board::cpu::Cpu;
use crate::board::{Colour, Geometry, PerColour, Square, SquareIndex};
use crate::eval::general::{Description, Survey};
use crate::eval::nnue::{Domain, Layout, Mismatch, Motifs, Network, NetworkError, Nnue};
use crate::eval::{Evaluated, Evaluator};
use crate::game::fairy::SideEffects;
use crate::game::{Castling, Endings, FenError, Move, MoveList, Outcome, Ply, Setup, Stage, State};
use crate::perft::{Counting, Overflow, Statistics};
use crate::rules::Kind;
use crate::search::{self, Conclusion, Histories, Role, Task, Tuning};

pub trait AnyGame: Send + Sync {
    fn geometry(&self) -> Geometry;
    fn endings(&self) -> Endings;
    fn letter(&self, kind: Kind) -> char;
    fn coordinate(&self, square: SquareIndex) -> Square;
    fn value(&self, kind: Kind) -> i32;
    fn read(&self, fen: &str) -> Result<Setup, FenError>;
    fn tuning(&self) -> Tuning;
    fn domain(&self) -> Domain;
    fn description(&self) -> Option<Description>;
    /// Where the network is kept that the shipped general model makes of it.
    fn general_network(&self) -> &OnceLock<Option<Arc<Network>>>;
    fn motifs(&self) -> Motifs;
    fn layout(&self, domain: &Domain, sees_motifs: bool) -> Result<Layout, Mismatch>;
    fn fit(&self, network: Arc<Network>) -> Result<Nnue, NetworkError>;
    fn position(
        self: Arc<Self>,
        setup: &Setup,
        chess960: bool,
        notes: &mut Vec<String>,
    ) -> Result<Arc<dyn AnyPosition>, FenError>;
}

pub trait AnyPosition: Send + Sync {
    fn state(&self) -> &State;
    fn setup(&self) -> Setup;
    fn king(&self, colour: Colour) -> SquareIndex;
    fn checked_pieces(&self, colour: Colour) -> Vec<SquareIndex>;
    fn legal_moves(&self) -> Vec<Move>;
    /// The legal moves that are wanted once their placement is taken off. No others are expanded.
    fn select_moves(&self, is_wanted: &mut dyn FnMut(Move) -> bool) -> Vec<Move>;
    fn is_legal(&self, candidate: Move) -> bool;
    /// The move must be legal.
    fn play(&self, played: Move) -> Arc<dyn AnyPosition>;
    fn bases(&self, played: Move) -> [Option<Kind>; 2];
    fn side_effects(&self, played: Move) -> Option<SideEffects>;
    fn castling(&self, played: Move) -> Option<(Castling, bool)>;
    fn gates(&self) -> Vec<SquareIndex>;
    fn castling_plans(&self, colour: Colour) -> Vec<(SquareIndex, SquareIndex)>;
    fn outcome_without_moves(&self) -> Outcome;
    fn outcome_of_repetition(&self, past: &[Ply], ago: usize) -> Outcome;
    fn defers_move_rule(&self, past: &[Ply]) -> bool;
    fn claim(&self, past: &[Ply]) -> Option<Outcome>;
    fn tiebreak(&self) -> Option<Colour>;
    fn has_insufficient_material(&self, colour: Colour) -> bool;
    fn is_dead(&self) -> bool;
    fn is_forced(&self) -> bool;
    fn has_bare_king(&self) -> bool;
    fn count(&self, depth: u32, counting: Counting<'_>) -> Result<u128, Overflow>;
    /// Of the sequences that start with `played` and go on for `later` more plies.
    fn statistics(&self, played: Move, later: u32) -> Statistics;
    /// A network's active inputs as each side sees them.
    fn inputs(&self, layout: &Layout) -> PerColour<Vec<u16>>;
    fn evaluate(&self, network: Option<&Nnue>) -> i32;
    fn search(&self, task: &Task, histories: &mut Histories, role: Role<'_>) -> Conclusion;
}

struct Compiled<G: Evaluated> {
    game: G,
    weights: G::Weights,
    general_network: OnceLock<Option<Arc<Network>>>,
    cpu: Cpu,
}

pub fn compile<G: Evaluated>(game: G, cpu: Cpu) -> Arc<dyn AnyGame> {
    Arc::new(Compiled { weights: game.weights(), game, general_network: OnceLock::new(), cpu })
}

impl<G: Evaluated> AnyGame for Compiled<G> {
    fn geometry(&self) -> Geometry {
        self.game.geometry()
    }

    fn endings(&self) -> Endings {
        self.game.endings()
    }

    fn letter(&self, kind: Kind) -> char {
        self.game.letter(kind)
    }

    fn coordinate(&self, square: SquareIndex) -> Square {
        self.game.coordinate(square)
    }

    fn value(&self, kind: Kind) -> i32 {
        self.game.value(kind)
    }

    fn read(&self, fen: &str) -> Result<Setup, FenError> {
        self.game.read(fen)
    }

    fn tuning(&self) -> Tuning {
        Tuning::of(&self.game)
    }

    fn domain(&self) -> Domain {
        self.game.domain()
    }

    fn description(&self) -> Option<Description> {
        self.game.survey().map(Survey::describe)
    }

    fn general_network(&self) -> &OnceLock<Option<Arc<Network>>> {
        &self.general_network
    }

    fn motifs(&self) -> Motifs {
        self.game.motifs()
    }

    fn layout(&self, domain: &Domain, sees_motifs: bool) -> Result<Layout, Mismatch> {
        Layout::new(domain, &self.game, sees_motifs)
    }

    fn fit(&self, network: Arc<Network>) -> Result<Nnue, NetworkError> {
        Nnue::new(network, &self.game, self.cpu)
    }

    fn position(
        self: Arc<Self>,
        setup: &Setup,
        chess960: bool,
        notes: &mut Vec<String>,
    ) -> Result<Arc<dyn AnyPosition>, FenError> {
        let position = self.game.position(setup, chess960, notes)?;
        Ok(Arc::new(Situated { compiled: self, position }))
    }
}

struct Situated<G: Evaluated> {
    compiled: Arc<Compiled<G>>,
    position: G::Position,
}

impl<G: Evaluated> AnyPosition for Situated<G> {
    fn state(&self) -> &State {
        self.position.as_ref()
    }

    fn setup(&self) -> Setup {
        self.compiled.game.setup(&self.position)
    }

    fn king(&self, colour: Colour) -> SquareIndex {
        self.compiled.game.king(&self.position, colour)
    }

    fn checked_pieces(&self, colour: Colour) -> Vec<SquareIndex> {
        self.compiled.game.checked_pieces(&self.position, colour)
    }

    fn legal_moves(&self) -> Vec<Move> {
        self.compiled.game.legal_moves(&self.position)
    }

    fn select_moves(&self, is_wanted: &mut dyn FnMut(Move) -> bool) -> Vec<Move> {
        let (game, mut listed, mut moves) = (&self.compiled.game, MoveList::new(), Vec::new());
        game.generate(&self.position, Stage::All, &mut listed);
        listed.retain(|&mut candidate| is_wanted(candidate));
        game.expand(&self.position, &listed, &mut moves);
        moves
    }

    fn is_legal(&self, candidate: Move) -> bool {
        self.compiled.game.is_legal(&self.position, candidate)
    }

    fn play(&self, played: Move) -> Arc<dyn AnyPosition> {
        let position = self.compiled.game.play(&self.position, played);
        Arc::new(Self { compiled: self.compiled.clone(), position })
    }

    fn bases(&self, played: Move) -> [Option<Kind>; 2] {
        self.compiled.game.bases(&self.position, played)
    }

    fn side_effects(&self, played: Move) -> Option<SideEffects> {
        self.compiled.game.side_effects(&self.position, played)
    }

    fn castling(&self, played: Move) -> Option<(Castling, bool)> {
        self.compiled.game.castling(&self.position, played)
    }

    fn gates(&self) -> Vec<SquareIndex> {
        self.compiled.game.gates(&self.position)
    }

    fn castling_plans(&self, colour: Colour) -> Vec<(SquareIndex, SquareIndex)> {
        self.compiled.game.castling_plans(&self.position, colour)
    }

    fn outcome_without_moves(&self) -> Outcome {
        self.compiled.game.outcome_without_moves(&self.position)
    }

    fn outcome_of_repetition(&self, past: &[Ply], ago: usize) -> Outcome {
        self.compiled.game.outcome_of_repetition(&self.position, past, ago)
    }

    fn defers_move_rule(&self, past: &[Ply]) -> bool {
        self.compiled.game.defers_move_rule(&self.position, past)
    }

    fn claim(&self, past: &[Ply]) -> Option<Outcome> {
        self.compiled.game.claim(&self.position, past)
    }

    fn tiebreak(&self) -> Option<Colour> {
        self.compiled.game.tiebreak(&self.position)
    }

    fn has_insufficient_material(&self, colour: Colour) -> bool {
        self.compiled.game.has_insufficient_material(&self.position, colour)
    }

    fn is_dead(&self) -> bool {
        self.compiled.game.is_dead(&self.position)
    }

    fn is_forced(&self) -> bool {
        self.compiled.game.is_forced(&self.position)
    }

    fn has_bare_king(&self) -> bool {
        G::has_bare_king(&self.position)
    }

    fn count(&self, depth: u32, counting: Counting<'_>) -> Result<u128, Overflow> {
        counting.count(&self.compiled.game, &self.position, depth)
    }

    fn statistics(&self, played: Move, later: u32) -> Statistics {
        let mut statistics = Statistics::default();
        statistics.gather(&self.compiled.game, &self.position, played, later);
        statistics
    }

    fn inputs(&self, layout: &Layout) -> PerColour<Vec<u16>> {
        let game = &self.compiled.game;
        let views = layout.views(game, &self.position);
        let mut inputs = PerColour::from_fn(|_| Vec::with_capacity(64));
        game.for_each_piece(&self.position, |piece| {
            Colour::BOTH.into_iter().for_each(|side| inputs[side].push(views.input(side, piece)));
        });
        layout.for_each_motif(
            game,
            &self.compiled.weights,
            &self.position,
            Colour::White,
            |both| {
                inputs.0.iter_mut().zip(both).for_each(|(view, input)| view.push(input));
            },
        );
        inputs
    }

    fn evaluate(&self, network: Option<&Nnue>) -> i32 {
        let Compiled { game, weights, .. } = &*self.compiled;
        Evaluator::new(game, weights, network, &self.position).evaluate(&self.position)
    }

    fn search(&self, task: &Task, histories: &mut Histories, role: Role<'_>) -> Conclusion {
        let Compiled { game, weights, .. } = &*self.compiled;
        search::search(game, weights, &self.position, task, histories, role)
    }
}
