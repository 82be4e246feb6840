//! How a round's network is trained.

use std::sync::Arc;

use indicatif::ProgressBar;

use super::games::MANY_POSITIONS;
use crate::eval::nnue::{self, BLOCK, Network};
use crate::train::{Corpus, Recipe, Trainer, Training, kinship};

/// The nearest network is not always the best start: a farther one may have learnt from more games.
const KIN_TRIED: usize = 2;
const OWN_SHARE: f32 = 0.8;

/// Trains from the `general` network or else from nothing, from the nearest embedded networks and
/// from the best so far, and takes whichever does best on the held-out games.
pub fn train(
    corpus: &Corpus,
    general: Option<&Network>,
    best: Option<&Arc<Network>>,
    seed: u64,
) -> Network {
    let kin =
        nnue::all_embedded().filter_map(|it| Some((kinship(&it.domain, &corpus.domain)?, it)));
    let mut kin: Vec<(f32, Arc<Network>)> = kin.collect();
    kin.sort_by(|one, other| other.0.total_cmp(&one.0));
    let nearest = kin.iter().take(KIN_TRIED).map(|it| &it.1);
    let origins = [general].into_iter().chain(nearest.chain(best).map(|it| Some(&**it)));
    let trained = origins.map(|origin| {
        let recipe = recipe(corpus, origin.is_some(), seed);
        let mut trainer = Trainer::new(recipe, corpus, origin);
        (0..recipe.epochs).for_each(|_| _ = trainer.run_epoch(&ProgressBar::hidden()));
        let loss = trainer.validation_loss(0.0).unwrap_or_default();
        log::info!(
            "trained from {:?}: {loss:.6}",
            origin.and_then(|it| it.domain.variants().next())
        );
        (loss, trainer.network())
    });
    trained.min_by(|one, other| one.0.total_cmp(&other.0)).expect("there is an origin").1
}

fn recipe(corpus: &Corpus, has_origin: bool, seed: u64) -> Recipe {
    Recipe {
        hidden: BLOCK,
        epochs: if has_origin { 4 } else { 8 },
        learning_rate: if has_origin { 0.001 } else { 0.002 },
        weight_decay: 0.5,
        result_share: 0.0,
        own_share: if corpus.counts().0 < MANY_POSITIONS { 0.0 } else { OWN_SHARE },
        seed,
    }
}
