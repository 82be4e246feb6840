//! Runs a training to its end, for `train` and `general train`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::common::{progress_bar, report};
use crate::io::files;
use crate::train::{Recipe, Training};

pub fn checkpoint_of(output: &Path) -> PathBuf {
    output.with_added_extension("checkpoint")
}

pub fn check_absent(path: &Path) -> Result<()> {
    ensure!(!path.exists(), "{} exists already; remove it or name another file", path.display());
    Ok(())
}

fn shown(loss: Option<f64>) -> String {
    loss.map_or("none".into(), |loss| format!("{loss:.6}"))
}

pub fn run(trainer: &mut impl Training, output: &Path, resumes: bool) -> Result<()> {
    let (checkpoint, &Recipe { epochs, result_share, .. }) =
        (checkpoint_of(output), trainer.recipe());
    if resumes {
        let mut restore = || -> Result<()> { Ok(trainer.restore(&fs::read(&checkpoint)?)?) };
        restore().with_context(|| format!("cannot resume from {}", checkpoint.display()))?;
    }
    while trainer.epoch() < epochs {
        let progress = progress_bar(0);
        let loss = trainer.run_epoch(&progress);
        progress.finish_and_clear();
        files::replace(&checkpoint, &trainer.checkpoint())?;
        let (epoch, held_out) = (trainer.epoch(), shown(trainer.validation_loss(result_share)));
        report!("epoch {epoch}/{epochs}: training loss {loss:.6}, validation loss {held_out}")?;
    }
    // Unlike the validation loss, this does not depend on the recipe's target.
    report!("loss on the held-out results alone: {}", shown(trainer.validation_loss(1.0)))?;
    check_absent(output).context("the checkpoint is kept, to resume from")?;
    files::replace(output, &trainer.product())?;
    fs::remove_file(&checkpoint)?;
    Ok(report!("wrote {}", output.display())?)
}
