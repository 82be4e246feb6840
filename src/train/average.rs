//! The mean of several networks, weight by weight.

use crate::eval::nnue::{Block, Network};

/// Why a network cannot be averaged with those before it.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unlike {
    #[error("it is for other games or other rules")]
    Games,
    #[error("it has {own} hidden units, not {others}")]
    Hidden { own: usize, others: usize },
    #[error("it knows {own} motifs, not {others}")]
    Motifs { own: usize, others: usize },
}

/// Networks of one shape. Their mean plays well only if they were trained from a common start,
/// since only then does each hidden unit stand for the same thing in all of them.
pub struct Average {
    networks: Vec<Network>,
}

impl Average {
    pub fn new(first: Network) -> Self {
        Self { networks: vec![first] }
    }

    pub fn add(&mut self, network: Network) -> Result<(), Unlike> {
        let first = &self.networks[0];
        if (&network.domain, &network.rules) != (&first.domain, &first.rules) {
            return Err(Unlike::Games);
        }
        if network.hidden() != first.hidden() {
            return Err(Unlike::Hidden { own: network.hidden(), others: first.hidden() });
        }
        if network.motifs() != first.motifs() {
            return Err(Unlike::Motifs { own: network.motifs(), others: first.motifs() });
        }
        self.networks.push(network);
        Ok(())
    }

    pub fn network(&self) -> Network {
        let first = &self.networks[0];
        Network {
            domain: first.domain.clone(),
            rules: first.rules.clone(),
            inputs: self.layer(|it| &it.inputs),
            biases: self.layer(|it| &it.biases),
            outputs: self.layer(|it| &it.outputs),
            output_bias: self.mean(|it| it.output_bias),
        }
    }

    fn layer(&self, layer: fn(&Network) -> &[Block]) -> Vec<Block> {
        let mean = |block: usize, unit: usize| self.mean(|it| layer(it)[block].0[unit].into());
        (0..layer(&self.networks[0]).len())
            .map(|block| Block(std::array::from_fn(|unit| mean(block, unit) as i16)))
            .collect()
    }

    /// Half the means of two weights are ties, so rounding them all one way would bias the network.
    fn mean(&self, weight: impl Fn(&Network) -> i32) -> i32 {
        let sum: f64 = self.networks.iter().map(|it| f64::from(weight(it))).sum();
        (sum / self.networks.len() as f64).round_ties_even() as i32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::nnue::{Motif, embedded};
    use crate::rules::RulesChecksum;

    fn network(game: &str) -> Network {
        Network::clone(&embedded(game).unwrap())
    }

    #[test]
    fn each_weight_is_the_nearest_to_the_mean() {
        let with = |[input, bias, output, output_bias]: [i16; 4]| {
            let mut network = network("racingkings");
            network.inputs.last_mut().unwrap().0[5] = input;
            (network.biases[0].0[0], network.outputs[1].0[63]) = (bias, output);
            Network { output_bias: output_bias.into(), ..network }
        };
        let mut average = Average::new(with([i16::MAX, 1, 2, -100]));
        average.add(with([i16::MAX - 2, 2, 3, 40])).unwrap();
        assert!(average.network() == with([i16::MAX - 1, 2, 2, -30]));
        average.add(with([i16::MAX, -9, 127, 0])).unwrap();
        assert!(average.network() == with([i16::MAX - 1, -2, 44, -20]));
    }

    #[test]
    fn a_network_of_another_shape_is_refused() {
        let chess = network("chess");
        let mut average = Average::new(chess.clone());
        assert_eq!(average.add(network("3check")), Err(Unlike::Games));
        let learnt = Network { rules: [RulesChecksum(1)].into(), ..chess.clone() };
        assert_eq!(average.add(learnt), Err(Unlike::Games));
        let narrow = Network { biases: chess.biases[..1].to_vec(), ..chess.clone() };
        assert_eq!(average.add(narrow), Err(Unlike::Hidden { own: 64, others: 256 }));
        let (mut fewer, others) = (chess.clone(), chess.motifs());
        fewer.inputs.truncate(chess.inputs.len() - Motif::INPUTS * chess.biases.len());
        assert_eq!(average.add(fewer), Err(Unlike::Motifs { own: others - 1, others }));
        assert!(average.network() == chess);
    }
}
