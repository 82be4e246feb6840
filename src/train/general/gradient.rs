//! The general model's first parameters, and its backward pass.

use rand::RngExt;

use crate::board::cpu::{Cpu, accelerated};
use crate::eval::general::{Description, Mixture, Model, Part, Term, rows};
use crate::eval::nnue::BLOCK;
use crate::eval::nnue::weights::{
    BIASES, FIRST_INPUT, OUTPUT_BIAS, OUTPUTS, Weights, add_multiple, dot,
};
use crate::train::model::FIRST_BIAS;

impl Model {
    pub fn random(width: usize, generator: &mut impl RngExt) -> Self {
        let mut parameters = Weights::zeros(width, rows::ALL);
        for (row, blocks) in parameters.blocks.chunks_mut(width).enumerate() {
            let spread = match Part::of(row) {
                // The first of the game's descriptors is always 1, so these are the usual first values.
                Part::Head if (OUTPUTS..OUTPUT_BIAS).contains(&row) => 0.15,
                Part::Head => 0.0,
                Part::MixerInput => 0.25,
                Part::MixerOutput => 0.1,
                Part::Anywhere => 0.004,
                Part::Standing => 0.01,
                Part::Attacked => 0.006,
            };
            blocks.as_flattened_mut().fill_with(|| spread * generator.random_range(-1.0..1.0));
        }
        parameters.row_mut(BIASES).as_flattened_mut().fill(FIRST_BIAS);
        Self { parameters }
    }

    /// Carries the gradient of one game's weights back to the parameters.
    pub fn backward(&self, description: &Description, of_weights: &Weights) -> Weights {
        let parameters = &self.parameters;
        let mut gradient = Weights::zeros(parameters.width, rows::ALL);
        accelerated!(Cpu::detect(), {
            for (index, &descriptor) in description.game.iter().enumerate() {
                for row in 0..FIRST_INPUT {
                    let part = gradient.row_mut(rows::HEAD + index * FIRST_INPUT + row);
                    add_multiple(part, descriptor, of_weights.row(row));
                }
            }
            for input in &description.inputs {
                let of_row = of_weights.row(FIRST_INPUT + input.number);
                // Many inputs do not occur in a batch.
                if of_row.as_flattened().iter().all(|&slope| slope == 0.0) {
                    continue;
                }
                let Mixture { activations, shares } = self.mix(input);
                let mut of_shares = shares.map(|_| 0.0);
                input.for_each_term(
                    #[inline(always)]
                    |Term { row, table, weight }| {
                        of_shares[table] += weight * dot(of_row, parameters.row(row));
                        add_multiple(gradient.row_mut(row), weight * shares[table], of_row);
                    },
                );
                let mut of_units = vec![[0.0; BLOCK]; parameters.width];
                for (row, slope) in (rows::MIXER_OUTPUTS..).zip(of_shares) {
                    add_multiple(gradient.row_mut(row), slope, &activations);
                    add_multiple(&mut of_units, slope, parameters.row(row));
                }
                for (slope, &active) in
                    of_units.as_flattened_mut().iter_mut().zip(activations.as_flattened())
                {
                    *slope = if active > 0.0 { *slope } else { 0.0 };
                }
                for (row, &descriptor) in (rows::MIXER_INPUTS..).zip(&input.descriptors) {
                    if descriptor != 0.0 {
                        add_multiple(gradient.row_mut(row), descriptor, &of_units);
                    }
                }
            }
        });
        gradient
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Variant;
    use crate::records::openings::generator;

    #[test]
    fn the_gradient_agrees_with_small_changes_of_the_parameters() {
        let description = Variant::built_in("minishogi").unwrap().game().description().unwrap();
        let (model, mut generator) = (Model::random(2, &mut generator(1, 0)), generator(1, 1));
        let mut pull = model.weights(&description);
        pull.blocks.as_flattened_mut().fill_with(|| generator.random_range(-1.0..1.0));
        let gradient = model.backward(&description, &pull);
        let parts =
            [rows::HEAD, rows::MIXER_INPUTS, rows::MIXER_OUTPUTS, rows::FIRST_TABLE, rows::ALL];
        for part in parts.windows(2) {
            let rows = || part[0]..part[1];
            let squared: f32 = rows().map(|row| dot(gradient.row(row), gradient.row(row))).sum();
            let [before, after] = [-0.01, 0.01].map(|step: f32| {
                let (mut moved, factor) = (model.clone(), step / squared.sqrt());
                rows().for_each(|it| {
                    add_multiple(moved.parameters.row_mut(it), factor, gradient.row(it))
                });
                dot(&moved.weights(&description).blocks, &pull.blocks)
            });
            let slope = (after - before) / 0.02;
            assert!((slope / squared.sqrt() - 1.0).abs() < 0.03, "{part:?}: {slope}");
        }
    }
}
