//! Hands out a node's moves, likeliest first, generating no more than gets asked for.

use super::history::{Histories, QuietHistory, Situation};
use super::parameters::{LEAP_PENALTY, VICTIM_WEIGHT};
use super::scored_moves::{MAX_MERIT, ScoredMove, ScoredMoves};
use super::transposition::TranspositionTable;
use super::tuning::Tuning;
use crate::board::{Bits, SquareIndex};
use crate::game::{Forms, Move, MoveList, MoveType, Ruleset, Stage, Threats};

/// One ply's lists. They are reused, and grow to whatever a position needs.
#[derive(Default)]
pub struct Lists {
    waiting: ScoredMoves,
    losing: ScoredMoves,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum PickerStage {
    TtMove,
    ListNoisy,
    WinningNoisy,
    Killer,
    ListQuiet,
    Quiet,
    /// The rest of the quiet moves, once only checks are wanted.
    Checks,
    LosingNoisy,
    Done,
}

#[derive(Clone, Copy)]
pub struct Pick {
    pub candidate: Move,
    /// How many [forms](Forms) of the same listed move came before it.
    pub form: i32,
}

/// What moves are picked for, and by.
pub struct Node<'a, G: Ruleset> {
    pub game: &'a G,
    pub position: &'a G::Position,
    pub histories: &'a Histories,
    pub threats: &'a mut Threats<G::Set>,
    pub table: &'a TranspositionTable,
    pub tuning: &'a Tuning,
}

impl<G: Ruleset> Node<'_, G> {
    /// A move's entry takes longer to load than the move to make, so it is asked for early.
    #[inline(always)]
    fn prefetch(&self, candidate: Move) {
        self.table.prefetch(self.game.likely_key_after(self.position, candidate));
    }
}

pub struct MovePicker<B: Bits> {
    stage: PickerStage,
    situation: Situation<B>,
    tt_move: Move,
    killer: Move,
    /// What an exchange must win for its capture to come early.
    threshold: i32,
    /// Captures that gain no more are not wanted, unless they promote or end on that square.
    too_little: (i32, Option<SquareIndex>),
    wants_quiet: bool,
    /// Whether the quiet moves still wanted are only those that give check.
    only_checks: bool,
    wants_losing: bool,
    /// The next forms of the present listed move, best last.
    forms: Forms,
    forms_given: i32,
    /// That move, if it may have more placements than those.
    unfinished: Option<Move>,
}

impl<B: Bits> MovePicker<B> {
    pub fn all(situation: Situation<B>, tt_move: Move, killer: Move) -> Self {
        Self {
            stage: PickerStage::TtMove,
            situation,
            tt_move,
            killer: if killer == tt_move { Move::NONE } else { killer },
            threshold: 0,
            too_little: (i32::MIN, None),
            wants_quiet: true,
            only_checks: false,
            wants_losing: true,
            forms: Forms::new(),
            forms_given: 0,
            unfinished: None,
        }
    }

    /// Only the noisy moves whose exchange wins at least `threshold`.
    pub fn winning(situation: Situation<B>, tt_move: Move, threshold: i32) -> Self {
        let tt_move = if tt_move.is_noisy() { tt_move } else { Move::NONE };
        let all = Self::all(situation, tt_move, Move::NONE);
        Self { threshold, wants_quiet: false, wants_losing: false, ..all }
    }

    /// Only the quiet moves that give check.
    pub fn quiet_checks(situation: Situation<B>) -> Self {
        let all = Self::all(situation, Move::NONE, Move::NONE);
        Self { stage: PickerStage::ListQuiet, only_checks: true, wants_losing: false, ..all }
    }

    pub fn is_at_winning_moves(&self) -> bool {
        self.stage == PickerStage::WinningNoisy
    }

    pub fn is_at_losing_moves(&self) -> bool {
        self.stage == PickerStage::LosingNoisy
    }

    /// Spares such captures their exchange evaluation. Promotions and recaptures still come.
    pub fn skip_gains_up_to(&mut self, gain: i32, recapture: Option<SquareIndex>) {
        self.too_little = (gain, recapture);
    }

    pub fn skip_quiet_moves(&mut self) {
        self.wants_quiet = false;
    }

    pub fn skip_quiet_moves_but_checks(&mut self) {
        self.only_checks = true;
    }

    pub fn skip_other_forms(&mut self) {
        self.forms.clear();
        self.unfinished = None;
    }

    #[inline(always)]
    pub fn next<G: Ruleset<Set = B>>(
        &mut self,
        node: &mut Node<'_, G>,
        lists: &mut Lists,
        listed: &mut MoveList,
    ) -> Option<Pick> {
        loop {
            if G::PLACES
                && self.forms.is_empty()
                && let Some(listed) = self.unfinished
            {
                self.queue_forms(node, listed);
            }
            if G::EXPANDS
                && let Some((candidate, _)) = self.forms.pop()
            {
                self.forms_given += 1;
                if self.is_new(candidate) {
                    node.prefetch(candidate);
                    return Some(Pick { candidate, form: self.forms_given - 1 });
                }
                continue;
            }
            let found = match self.stage {
                PickerStage::TtMove => self.remembered(node, self.tt_move, PickerStage::ListNoisy),
                PickerStage::ListNoisy => self.list_noisy(node, lists, listed),
                PickerStage::WinningNoisy => match lists.waiting.take_best() {
                    Some(scored) => self.if_winning(node, scored, lists),
                    None => self.enter(PickerStage::Killer),
                },
                PickerStage::Killer
                | PickerStage::ListQuiet
                | PickerStage::Quiet
                | PickerStage::Checks
                    if !self.wants_quiet =>
                {
                    self.leave_quiet_moves()
                }
                PickerStage::Killer => self.remembered(node, self.killer, PickerStage::ListQuiet),
                PickerStage::ListQuiet => self.list_quiet(node, lists, listed),
                PickerStage::Quiet if self.only_checks => {
                    lists.waiting.keep_checks();
                    self.enter(PickerStage::Checks)
                }
                PickerStage::Quiet | PickerStage::Checks => self.next_quiet(node, lists),
                PickerStage::LosingNoisy => self.offer(node, lists.losing.take_best()?.candidate),
                PickerStage::Done => return None,
            };
            if let Some(candidate) = found {
                return Some(Pick { candidate, form: 0 });
            }
        }
    }

    fn enter(&mut self, stage: PickerStage) -> Option<Move> {
        self.stage = stage;
        None
    }

    fn leave_quiet_moves(&mut self) -> Option<Move> {
        self.enter(if self.wants_losing { PickerStage::LosingNoisy } else { PickerStage::Done })
    }

    fn is_new(&self, candidate: Move) -> bool {
        candidate != self.tt_move && candidate != self.killer
    }

    /// A move that comes from a table, and so may not be legal here.
    #[inline(always)]
    fn remembered<G: Ruleset<Set = B>>(
        &mut self,
        node: &mut Node<'_, G>,
        candidate: Move,
        next: PickerStage,
    ) -> Option<Move> {
        self.stage = next;
        let known = Some(candidate).filter(|&it| it != Move::NONE).inspect(|&it| node.prefetch(it));
        known.filter(|&it| node.game.is_legal(node.position, it))
    }

    /// Gives a listed move, or queues its forms.
    #[inline(always)]
    fn offer<G: Ruleset<Set = B>>(
        &mut self,
        node: &mut Node<'_, G>,
        candidate: Move,
    ) -> Option<Move> {
        if !G::EXPANDS {
            return self.is_new(candidate).then_some(candidate);
        }
        self.forms_given = 0;
        self.queue_forms(node, candidate);
        None
    }

    #[inline(always)]
    fn queue_forms<G: Ruleset<Set = B>>(&mut self, node: &mut Node<'_, G>, listed: Move) {
        self.forms = node.game.forms(node.position, listed, self.forms_given as usize);
        if G::PLACES {
            self.unfinished = self.forms.is_full().then_some(listed);
        } else {
            if self.stage == PickerStage::Checks {
                self.forms.retain(|(turned, _)| node.threats.is_check(*turned));
            }
            for (turned, merit) in &mut self.forms {
                *merit += node.histories.arrival(self.situation.side, *turned) / 4;
            }
        }
        self.forms.sort_unstable_by_key(|&(form, merit)| (merit, form.bits()));
    }

    #[inline(always)]
    fn next_quiet<G: Ruleset<Set = B>>(
        &mut self,
        node: &mut Node<'_, G>,
        lists: &mut Lists,
    ) -> Option<Move> {
        match lists.waiting.take_best() {
            Some(scored) => self.offer(node, scored.candidate).inspect(|&it| node.prefetch(it)),
            None => self.leave_quiet_moves(),
        }
    }

    #[inline(always)]
    fn if_winning<G: Ruleset<Set = B>>(
        &mut self,
        node: &mut Node<'_, G>,
        scored: ScoredMove,
        lists: &mut Lists,
    ) -> Option<Move> {
        let ((too_little, recapture), capture) = (self.too_little, scored.candidate);
        if too_little >= 0
            && node.game.capture_gain(node.position, capture) <= too_little
            && recapture != Some(capture.to())
            && capture.move_type() != MoveType::Promotion
        {
            return None;
        }
        let offered = self.offer(node, capture);
        let judged = offered.or(self.forms.last().map(|&(best, _)| best))?;
        // A capture with a good record may lose a little and still come early.
        let leniency = if self.wants_losing { scored.merit / 128 } else { 0 };
        node.prefetch(judged);
        if node.game.exchange_reaches(node.position, judged, self.threshold - leniency) {
            return offered;
        }
        self.skip_other_forms();
        if self.wants_losing {
            lists.losing.push(scored);
        }
        None
    }

    /// Most valuable victim, least valuable attacker (MVV-LVA), with the capture history.
    #[inline(always)]
    fn list_noisy<G: Ruleset<Set = B>>(
        &mut self,
        node: &mut Node<'_, G>,
        lists: &mut Lists,
        listed: &mut MoveList,
    ) -> Option<Move> {
        let Node { game, position, histories, .. } = *node;
        let side = self.situation.side;
        lists.losing.clear();
        game.generate(position, Stage::Noisy, listed);
        lists.waiting.fill(listed, |noisy| {
            let promotion = game.value(noisy.becomes()) - game.value(noisy.mover());
            let gain = game.value(noisy.victim()) + promotion;
            let material = VICTIM_WEIGHT * gain - game.value(noisy.mover());
            ((material + histories.noisy::<G>(side, noisy)).clamp(-MAX_MERIT, MAX_MERIT), false)
        });
        self.enter(PickerStage::WinningNoisy)
    }

    #[inline(always)]
    fn list_quiet<G: Ruleset<Set = B>>(
        &mut self,
        node: &mut Node<'_, G>,
        lists: &mut Lists,
        listed: &mut MoveList,
    ) -> Option<Move> {
        let Node { game, position, histories, tuning, ref mut threats, .. } = *node;
        let in_check = position.as_ref().in_check;
        // Checks and the answers to one are too few to be worth whole rows.
        if !self.only_checks && !in_check {
            histories.prefetch_quiet(self.situation);
        }
        threats.update(game, position);
        game.generate(position, Stage::Quiet, listed);
        if self.only_checks {
            listed.retain(|quiet| threats.may_check::<G>(*quiet));
        }
        let history = histories.for_quiet(self.situation);
        lists.rate_quiet::<G>(listed, history, threats, tuning, in_check);
        self.enter(PickerStage::Quiet)
    }
}

impl Lists {
    /// Out of line, where the loop has the registers to itself.
    #[inline(never)]
    fn rate_quiet<G: Ruleset>(
        &mut self,
        moves: &[Move],
        history: QuietHistory<'_>,
        threats: &Threats<G::Set>,
        &Tuning { escape_bonus, check_bonus, .. }: &Tuning,
        in_check: bool,
    ) {
        let attackers = threats.attackers();
        self.waiting.fill(
            moves,
            #[inline(always)]
            |quiet| {
                let is_idle_leap = G::TURNS && !in_check && quiet.move_type() == MoveType::Leap;
                let danger = |square| i32::from(attackers.endanger(quiet.mover(), square));
                let is_drop = G::IS_FAIRY && quiet.is_drop();
                let escape = danger(quiet.from()) * i32::from(!is_drop) - danger(quiet.to());
                let may_check = threats.may_check::<G>(quiet);
                let merit = history.merit::<G>(quiet, |square| attackers.reach(square))
                    + escape_bonus * escape
                    + check_bonus * i32::from(may_check)
                    - LEAP_PENALTY * i32::from(is_idle_leap);
                (merit, may_check)
            },
        );
    }
}
