//! The whole loop: self-play, training, a match against the best so far, and again.
//!
//! All that it knows is in its files, so it carries on from wherever it was stopped. The winner of
//! the rounds is only a *candidate*. It takes the output's place once it has held its own against
//! the default evaluation, in a last match at more nodes.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::duel::Duel;
use super::games::{self, Games};
use super::{folder, training};
use crate::engine::{Catalog, Engine, Variant};
use crate::eval::nnue::{self, Domain, Network, NetworkError};
use crate::io::files::{self, Reservation, WriteError};
use crate::io::shard::Shard;
use crate::play::EvalChoice;
use crate::rules::RulesChecksum;
use crate::statistics::Tally;
use crate::train::data::DataError;
use crate::train::{Generation, common_domain, generate, kinship};

/// Many shallow games teach more than a few deep ones.
const SELF_PLAY_NODES: u64 = 150;
pub const MEASURING_NODES: u64 = 3000;
/// A round adds half to the plies so far, within these bounds.
const ROUND_PLIES: (usize, usize) = (150_000, 8_000_000);
/// A round's match has a pair of games for so many of its self-play games.
const GAMES_TO_A_PAIR: u64 = 20;
/// Fewer would decide little but luck.
const MIN_PAIRS: u64 = 60;
const MAX_PAIRS: u64 = 2000;
/// How likely it must be that a network is the better one. To replace what Circlet comes with takes
/// more than to replace one that has learnt from fewer games.
const FIRST_PROOF: f64 = 0.95;
const LATER_PROOF: f64 = 0.5;
/// Self-play has the round's number for its seed, and matches have others.
const MATCH_SEEDS: u64 = 1 << 32;
/// These two are files in the folder of games.
const CANDIDATE: &str = "candidate";
const WITHDRAWN: &str = "withdrawn";

#[derive(Debug, thiserror::Error)]
pub enum LearnError {
    #[error(transparent)]
    Data(#[from] DataError),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error("cannot carry on from {}: {cause}; remove it or name another --output", path.display())]
    Output { path: PathBuf, cause: NetworkError },
}

/// What came of a round.
pub struct Round {
    pub number: u64,
    /// In all the rounds that are trained on.
    pub positions: usize,
    /// Against the best so far.
    pub tally: Tally,
    pub is_kept: bool,
}

/// What came of a last match.
pub enum Trial {
    /// The network is in the output file.
    Passed(Tally),
    /// The candidate is given up.
    Rejected(Tally),
    /// The network that was in the output file has been moved to this path.
    Withdrawn(Tally, PathBuf),
}

pub struct Learner<'a> {
    variants: Vec<Variant>,
    rules: BTreeSet<RulesChecksum>,
    output: PathBuf,
    _reservation: Reservation,
    installed: Option<Arc<Network>>,
    candidate: Option<Arc<Network>>,
    pub games: Games<'a>,
    /// How long the last round took after its self-play.
    overhead: Option<Duration>,
}

/// `None` if there is no such file. One that is for other games is an error.
fn load(
    path: &Path,
    domain: &Domain,
    rules: &BTreeSet<RulesChecksum>,
) -> Result<Option<Arc<Network>>, LearnError> {
    let checked = || {
        let mut network = folder::load(path)?;
        if network.rules == *rules {
            network.domain.rename_as(domain);
        }
        let agreement =
            network.domain.check_covers(domain).and(domain.check_covers(&network.domain));
        agreement.map_err(NetworkError::Mismatch)?;
        let is_ours = network.rules.is_empty() || network.rules == *rules;
        if is_ours { Ok(Arc::new(network)) } else { Err(NetworkError::OtherRules) }
    };
    let network = path.exists().then(checked).transpose();
    network.map_err(|cause| LearnError::Output { path: path.into(), cause })
}

impl<'a> Learner<'a> {
    /// The variants must have a board and their letters in common.
    pub fn open(
        catalog: &'a Catalog,
        variants: Vec<Variant>,
        output: &Path,
    ) -> Result<Self, LearnError> {
        let domain = common_domain(variants.iter()).map_err(|cause| cause.in_file(output))?;
        let rules = variants.iter().map(|variant| variant.fingerprint().rules).collect();
        Ok(Self {
            _reservation: Reservation::of(output)?,
            installed: load(output, &domain, &rules)?,
            candidate: load(&games::folder_of(output).join(CANDIDATE), &domain, &rules)?,
            games: Games::open(output, catalog, &variants, domain)?,
            variants,
            rules,
            output: output.into(),
            overhead: None,
        })
    }

    pub fn best(&self) -> Option<&Arc<Network>> {
        self.candidate.as_ref().or(self.installed.as_ref())
    }

    fn aside(&self, name: &str) -> PathBuf {
        games::folder_of(&self.output).join(name)
    }

    /// `None` if there is no time for another round. The first of a run is always played.
    pub fn round(&mut self, deadline: Instant) -> Result<Option<Round>, LearnError> {
        let started = Instant::now();
        let left = deadline.saturating_duration_since(started);
        let reserve = self.overhead.map_or(left / 4, |overhead| overhead.mul_f64(1.3));
        if self.overhead.is_some() && left < reserve.mul_f64(1.5) {
            return Ok(None);
        }
        let games = self.play(left - reserve, reserve)?;
        let (number, played) = (self.games.rounds, Instant::now());
        let general = self.variants[0].general_network(&nnue::linked);
        let general = general.filter(|it| kinship(&it.domain, &self.games.corpus.domain).is_some());
        let trained = training::train(&self.games.corpus, general.as_deref(), self.best(), number);
        let challenger = Arc::new(Network { rules: self.rules.clone(), ..trained });
        let duel = self.duel(&challenger, self.best(), SELF_PLAY_NODES, number);
        let tally = duel.play((games as u64 / GAMES_TO_A_PAIR).min(MAX_PAIRS), deadline);
        let proof = if self.best().is_some() { LATER_PROOF } else { FIRST_PROOF };
        let is_kept = tally.count() >= 2 * MIN_PAIRS
            && tally.rating().is_some_and(|rating| rating.superiority > proof);
        if is_kept {
            files::replace(&self.aside(CANDIDATE), &challenger.to_bytes())?;
            self.candidate = Some(challenger);
        }
        self.overhead = Some(played.elapsed());
        Ok(Some(Round { number, positions: self.games.positions(), tally, is_kept }))
    }

    /// Adds a round's games to the corpus, and returns their number.
    fn play(&mut self, time: Duration, reserve: Duration) -> Result<usize, LearnError> {
        let path = self.games.next_round();
        let variants = self.variants.iter().map(|it| (it.clone(), evaluation(it, self.best())));
        let job = Generation {
            variants: variants.collect(),
            games: u64::MAX,
            soft_nodes: SELF_PLAY_NODES,
            seed: self.games.rounds,
            shard: Shard::WHOLE,
        };
        let (started, wanted) =
            (Instant::now(), (self.games.corpus.plies / 2).clamp(ROUND_PLIES.0, ROUND_PLIES.1));
        // The last round takes the time that would be too little for one more.
        let is_enough = |plies: usize| {
            let spent = started.elapsed();
            spent >= time || plies >= wanted && spent + spent / 2 + 2 * reserve < time
        };
        let (games, _) = generate(job, &path, &ProgressBar::hidden(), &is_enough)?;
        self.games.add_round(path)?;
        Ok(games)
    }

    fn duel(
        &self,
        challenger: &Arc<Network>,
        defender: Option<&Arc<Network>>,
        soft_nodes: u64,
        number: u64,
    ) -> Duel {
        let sides =
            |it: &Variant| (it.clone(), evaluation(it, Some(challenger)), evaluation(it, defender));
        Duel {
            variants: self.variants.iter().map(sides).collect(),
            soft_nodes,
            min_pairs: MIN_PAIRS,
            seed: MATCH_SEEDS + number,
        }
    }

    /// Matches the best network against the default evaluation, in games that had no say in
    /// choosing it, and installs it or takes it away. `None` if there is no network.
    pub fn try_best(&mut self, deadline: Instant) -> Result<Option<Trial>, LearnError> {
        let Some(best) = self.best() else { return Ok(None) };
        let duel = self.duel(best, None, MEASURING_NODES, MATCH_SEEDS + self.games.rounds);
        self.settle(duel.play(MAX_PAIRS, deadline)).map(Some)
    }

    fn settle(&mut self, tally: Tally) -> Result<Trial, LearnError> {
        let is_weaker = tally.score() < 0.5;
        if let Some(candidate) = self.candidate.take() {
            if !is_weaker {
                files::replace(&self.output, &candidate.to_bytes())?;
                self.installed = Some(candidate);
            }
            let path = self.aside(CANDIDATE);
            fs::remove_file(&path).map_err(WriteError::at(&path))?;
            return Ok(if is_weaker { Trial::Rejected(tally) } else { Trial::Passed(tally) });
        }
        if !is_weaker {
            return Ok(Trial::Passed(tally));
        }
        let path = self.aside(&format!("{WITHDRAWN}-{}", self.games.rounds));
        fs::rename(&self.output, &path).map_err(WriteError::at(&path))?;
        self.installed = None;
        Ok(Trial::Withdrawn(tally, path))
    }
}

/// The network, or else the evaluation that Circlet comes with.
fn evaluation(variant: &Variant, network: Option<&Arc<Network>>) -> EvalChoice {
    match network {
        Some(network) => variant.fit(network.clone()).ok().map(Arc::new),
        None => Engine::new().network_for(variant),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_network_that_holds_its_own_stays_in_the_output() {
        let (catalog, folder) = (Catalog::new(), tempfile::tempdir().unwrap());
        let output = folder.path().join("net");
        let open = || Learner::open(&catalog, vec![catalog.variant("atomic").unwrap()], &output);
        let [first, second] = [1, 2].map(|output_bias| {
            let rules = [catalog.variant("atomic").unwrap().fingerprint().rules].into();
            Network { rules, output_bias, ..(*nnue::embedded("atomic").unwrap()).clone() }
                .to_bytes()
        });
        let [lost, won] = [[61, 0, 59], [59, 0, 61]].map(|games| Tally { games, pairs: [0; 5] });
        let settle = |candidate: Option<&[u8]>, tally| {
            let path = open().unwrap().aside(CANDIDATE);
            candidate.iter().for_each(|bytes| fs::write(&path, bytes).unwrap());
            let trial = open().unwrap().settle(tally).unwrap();
            assert!(!path.exists());
            (trial, fs::read(&output).ok())
        };
        assert!(matches!(settle(Some(&first), lost), (Trial::Rejected(_), None)));
        assert!(matches!(settle(Some(&first), won), (Trial::Passed(_), Some(it)) if it == first));
        assert!(
            matches!(settle(Some(&second), lost), (Trial::Rejected(_), Some(it)) if it == first)
        );

        let mut edited = Catalog::new();
        edited.load("[atomic:atomic]\nblastImmuneTypes = q").unwrap();
        let refusal = Learner::open(&edited, vec![edited.variant("atomic").unwrap()], &output);
        assert!(matches!(refusal, Err(LearnError::Output { cause: NetworkError::OtherRules, .. })));

        let (Trial::Withdrawn(_, path), None) = settle(None, lost) else {
            panic!("it is still there")
        };
        assert!(fs::read(path).unwrap() == first);
    }
}
