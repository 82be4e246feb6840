//! Drops, and where they may not go.

use super::sink::{Scope, Sink, Way};
use super::{Fairy, Position};
use crate::board::Bitboard;
use crate::game::MoveType;
use crate::rules::Kind;

impl Fairy {
    #[inline(always)]
    pub(super) fn emit_drops(&self, position: &Position, scope: &Scope, sink: &mut Sink<'_>) {
        let (us, rules) = (position.state.side, &self.definition.drops);
        if !rules.allowed {
            return;
        }
        let owed = position.held[us] & self.owed_drops;
        for kind in if owed.any() { owed } else { position.held[us] }.kinds() {
            let (way, mover) = (Way::drop(kind), self.mover(us, kind));
            if !scope.origins.has(way.from) {
                continue;
            }
            let mut targets = mover.drop_region & !position.occupied & scope.destinations;
            if self.undoubled.has(kind) {
                targets &= !self.full_files(position, kind);
            }
            if let Some(bishop) = self.bishop.filter(|_| rules.bishops_on_both_colours) {
                targets &= !self.kept_for_bishops(position, bishop, kind);
            }
            self.offer(position, way, targets & mover.standing, sink);
            if let Some(form) = mover.form.filter(|_| rules.may_be_promoted) {
                let targets = targets & self.mover(us, form).standing;
                self.offer(position, way.becoming(form, MoveType::Drop), targets, sink);
            }
        }
    }

    #[inline(always)]
    fn full_files(&self, position: &Position, kind: Kind) -> u128 {
        let pieces = position.pieces(position.state.side, kind);
        let most = self.definition.drops.most_in_file.unwrap_or(1);
        self.files.iter().fold(0, |full, &file| full | file.when((file & pieces).count() >= most))
    }

    /// Where dropping this kind would keep the bishops from being shared between the two shades.
    fn kept_for_bishops(&self, position: &Position, bishop: Kind, kind: Kind) -> u128 {
        let us = position.state.side;
        let placed = position.pieces(us, bishop);
        let total = placed.count() + position.in_hand(us, bishop);
        let free = self.mover(us, bishop).drop_region & !position.occupied;
        let barred = |shade: u128| {
            if kind == bishop {
                return shade.when((shade & placed).count() >= total.div_ceil(2));
            }
            let room = (shade & (placed | free)).count();
            (shade & free).when(room == total / 2) | u128::FULL.when(room < total / 2)
        };
        barred(self.dark_squares) | barred(!self.dark_squares)
    }
}
