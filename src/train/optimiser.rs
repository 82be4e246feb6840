//! AdamW.

use crate::board::cpu::{Cpu, accelerated};
use crate::eval::nnue::BLOCK;
use crate::eval::nnue::weights::Weights;

const MOMENTUM: f32 = 0.9;
const SQUARE_MOMENTUM: f32 = 0.999;
/// Also keeps the averages of inputs that never occur out of the slow subnormal range.
const TINY: f32 = 1e-12;

pub struct Adam {
    pub means: Vec<f32>,
    pub squares: Vec<f32>,
    /// What the parameters decay towards.
    pub anchor: Vec<f32>,
}

impl Adam {
    pub fn new(parameters: usize) -> Self {
        let zeros = vec![0.0; parameters];
        Self { means: zeros.clone(), squares: zeros.clone(), anchor: zeros }
    }

    /// `gradient` is summed over a batch; its scale does not matter. `rate` is asked for each row.
    pub fn step(
        &mut self,
        parameters: &mut Weights,
        gradient: &Weights,
        rate: impl Fn(usize) -> f32,
        decay: f32,
    ) {
        let length = parameters.width * BLOCK;
        let rows = parameters.blocks.as_flattened_mut().chunks_mut(length);
        let averages = self.means.chunks_mut(length).zip(self.squares.chunks_mut(length));
        accelerated!(Cpu::detect(), {
            for (row, ((parameters, anchors), (means, squares))) in
                rows.zip(self.anchor.chunks(length)).zip(averages).enumerate()
            {
                let (rate, slopes) = (rate(row), gradient.row(row).as_flattened());
                let averages = means.iter_mut().zip(squares).zip(anchors);
                for ((parameter, &slope), ((mean, square), anchor)) in
                    parameters.iter_mut().zip(slopes).zip(averages)
                {
                    *mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * slope + TINY;
                    *square =
                        SQUARE_MOMENTUM * *square + (1.0 - SQUARE_MOMENTUM) * slope * slope + TINY;
                    let drift = *parameter - anchor;
                    *parameter -= rate * (*mean / (square.sqrt() + 1e-3) + decay * drift);
                }
            }
        });
    }
}
