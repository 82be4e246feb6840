//! The settings of a training run, and the targets and learning rates that follow from them.

use std::f32::consts::PI;

use super::corpus::Corpus;
use crate::eval::nnue::weights::Weights;

/// The rate rises over so many steps, while Adam's averages settle.
const WARM_UP_STEPS: f32 = 100.0;

#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub hidden: usize,
    pub epochs: u32,
    pub learning_rate: f32,
    pub weight_decay: f32,
    /// The game result's share of the target; the search's scores have the rest.
    pub result_share: f32,
    /// How far the network's own opinions of later positions replace the stored scores.
    pub own_share: f32,
    pub seed: u64,
}

impl Recipe {
    /// What to expect of each training sample in an epoch. `present` gives the network so far.
    pub(super) fn targets(
        &self,
        data: &Corpus,
        epoch: u32,
        present: impl FnOnce() -> Weights,
    ) -> Vec<f32> {
        let set = &data.training;
        let outlooks = if epoch > 0 && self.own_share > 0.0 {
            set.reconsidered(present().opinions(set), self.own_share, data.hindsight)
        } else {
            set.outlooks()
        };
        set.targets(outlooks, self.result_share)
    }

    /// For one of an epoch's `steps`. It decays along a cosine.
    pub(super) fn rate(&self, epoch: u32, index: usize, steps: usize) -> f32 {
        let step = (epoch as usize * steps + index + 1) as f32;
        let cosine = (1.0 + (PI * step / (self.epochs as usize * steps) as f32).cos()) / 2.0;
        self.learning_rate * (cosine.max(0.01) * (step / WARM_UP_STEPS).min(1.0))
    }
}
