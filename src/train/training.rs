//! What the trainers of a game's network and of the general model have in common.

use indicatif::ProgressBar;

use super::Recipe;
use crate::io::container::FormatError;

pub trait Training {
    fn recipe(&self) -> &Recipe;
    /// How many epochs are finished.
    fn epoch(&self) -> u32;
    /// Returns the mean loss on the training positions.
    fn run_epoch(&mut self, progress: &ProgressBar) -> f64;
    /// The mean loss on what is held out, if anything is.
    fn validation_loss(&self, result_share: f32) -> Option<f64>;
    fn checkpoint(&self) -> Vec<u8>;
    fn restore(&mut self, checkpoint: &[u8]) -> Result<(), FormatError>;
    /// The file of what has been learnt so far.
    fn product(&self) -> Vec<u8>;
}
