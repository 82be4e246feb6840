//! The whole loop: self-play, training, a match against the best so far, and again.
//!
//! All that it knows is in its files, the best network and each round's games, so it carries on
//! from wherever it was stopped.

mod duel;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use circlet_core::engine::{Catalog, Engine, Variant};
use circlet_core::eval::network::{self, BLOCK, Domain, Network, NetworkError};
use circlet_core::io::files::{self, Reservation, WriteError};
use circlet_core::io::shard::Shard;
use circlet_core::io::sorting::Sorting;
use circlet_core::statistics::Tally;
use circlet_core::train::selfplay::Judge;
use circlet_core::train::{
    Corpus, DataError, Generation, Hindsight, Recipe, Surprises, Trainer, common_domain, generate,
    kinship,
};
use indicatif::ProgressBar;

use duel::Duel;

/// Many shallow games teach more than a few deep ones.
const SELF_PLAY_NODES: u64 = 150;
pub const MEASURING_NODES: u64 = 3000;
/// A round adds half to the plies so far, within these bounds.
const ROUND_PLIES: (usize, usize) = (150_000, 8_000_000);
/// Of the data files, only the newest so many bytes are read: some 25 million positions.
const WINDOW_BYTES: u64 = 180 << 20;
/// A round's match has a pair of games for so many of its self-play games, within these bounds.
const GAMES_TO_A_PAIR: usize = 20;
const PAIRS: (usize, usize) = (60, 2000);
/// However late it is, a match has so many pairs.
const FEWEST_PAIRS: u64 = 12;
/// How likely it must be that a network is the better one. To replace what Circlet comes with takes
/// more than to replace one that has learnt from fewer games.
const FIRST_PROOF: f64 = 0.95;
const LATER_PROOF: f64 = 0.5;
/// Self-play has the round's number for its seed, and matches have others.
const MATCH_SEEDS: u64 = 1 << 32;
/// The nearest network is not always the best start: a farther one may have learnt from more games.
const KIN_TRIED: usize = 2;
const HINDSIGHT_WEIGHT: f32 = 0.8;
/// With fewer positions, a network's own opinions are no better than the stored scores, and the
/// blunders in them do not average out.
const MANY_POSITIONS: usize = 3_000_000;
const OWN_SHARE: f32 = 0.8;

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

pub struct Learner<'a> {
    catalog: &'a Catalog,
    variants: Vec<Variant>,
    domain: Domain,
    output: PathBuf,
    folder: PathBuf,
    _reservation: Reservation,
    best: Option<Arc<Network>>,
    corpus: Corpus,
    /// The data files that have been read, oldest first.
    window: Vec<PathBuf>,
    pub rounds: u64,
    /// How long the last round took after its self-play.
    overhead: Option<Duration>,
}

impl<'a> Learner<'a> {
    /// The variants must have a board and their letters in common.
    pub fn open(
        catalog: &'a Catalog,
        variants: Vec<Variant>,
        output: &Path,
    ) -> Result<Self, LearnError> {
        let domain = common_domain(variants.iter()).map_err(|cause| cause.in_file(output))?;
        let reservation = Reservation::of(output)?;
        let load = || {
            let network = Network::load(output)?;
            network
                .domain
                .check_covers(&domain)
                .and(domain.check_covers(&network.domain))
                .map_err(NetworkError::Mismatch)?;
            Ok(Arc::new(network))
        };
        let best = output.exists().then(load).transpose();
        let best = best.map_err(|cause| LearnError::Output { path: output.into(), cause })?;
        let folder = output.with_added_extension("games");
        fs::create_dir_all(&folder).map_err(WriteError::at(&folder))?;
        let entries = fs::read_dir(&folder).map_err(WriteError::at(&folder))?.flatten();
        let numbered = entries.filter_map(|entry| {
            let number: u32 = entry.file_name().to_str()?.strip_suffix(".data")?.parse().ok()?;
            Some((u64::from(number), entry.path()))
        });
        let mut stored: Vec<(u64, PathBuf)> = numbered.collect();
        stored.arrange();
        let mut learner = Self {
            catalog,
            variants,
            corpus: Corpus::new(domain.clone(), hindsight(&domain, 0)),
            domain,
            output: output.into(),
            folder,
            _reservation: reservation,
            best,
            rounds: stored.last().map_or(0, |last| last.0),
            window: stored.into_iter().map(|it| it.1).collect(),
            overhead: None,
        };
        learner.reread(WINDOW_BYTES * 3 / 4);
        Ok(learner)
    }

    pub const fn has_network(&self) -> bool {
        self.best.is_some()
    }

    pub fn positions(&self) -> usize {
        self.corpus.counts().0
    }

    /// Keeps the newest data files that fit in so many bytes. Those that no longer read, as after a
    /// change of the rules, are passed over.
    fn reread(&mut self, most_bytes: u64) {
        while bytes(&self.window) > most_bytes {
            self.window.remove(0);
        }
        self.corpus = Corpus::new(self.domain.clone(), hindsight(&self.domain, self.positions()));
        self.window.retain(|path| {
            let added = self.corpus.add_file(path, self.catalog);
            added.map_err(|error| log::warn!("not learning from {error}")).is_ok()
        });
    }

    /// `None` if there is no time for another round. The first of a run is always played.
    pub fn round(&mut self, deadline: Instant) -> Result<Option<Round>, LearnError> {
        let started = Instant::now();
        let left = deadline.saturating_duration_since(started);
        let reserve = self.overhead.map_or(left / 4, |overhead| overhead.mul_f64(1.3));
        if self.overhead.is_some() && left < reserve.mul_f64(1.5) {
            return Ok(None);
        }
        self.rounds += 1;
        let games = self.play(left - reserve, reserve)?;
        let played = Instant::now();
        let challenger = Arc::new(self.train());
        let pairs = (games / GAMES_TO_A_PAIR).clamp(PAIRS.0, PAIRS.1) as u64;
        let duel = self.duel(&challenger, self.best.as_ref(), SELF_PLAY_NODES, self.rounds);
        let tally =
            duel.play(&|pair| pair < FEWEST_PAIRS || pair < pairs && Instant::now() < deadline);
        let proof = if self.best.is_some() { LATER_PROOF } else { FIRST_PROOF };
        let is_kept = tally.rating().is_some_and(|rating| rating.superiority > proof);
        if is_kept {
            files::replace(&self.output, &challenger.to_bytes())?;
            self.best = Some(challenger);
        }
        self.overhead = Some(played.elapsed());
        Ok(Some(Round { number: self.rounds, positions: self.positions(), tally, is_kept }))
    }

    /// Adds a round's games to the corpus, and returns their number.
    fn play(&mut self, time: Duration, reserve: Duration) -> Result<usize, LearnError> {
        let judged = self.variants.iter().map(|it| (it.clone(), judge(it, self.best.as_ref())));
        let job = Generation {
            variants: judged.collect(),
            games: u64::MAX,
            soft_nodes: SELF_PLAY_NODES,
            seed: self.rounds,
            shard: Shard::WHOLE,
        };
        let (started, wanted) =
            (Instant::now(), (self.corpus.plies / 2).clamp(ROUND_PLIES.0, ROUND_PLIES.1));
        // The last round takes the time that would be too little for one more.
        let is_enough = |plies: usize| {
            let spent = started.elapsed();
            spent >= time || plies >= wanted && spent + spent / 2 + 2 * reserve < time
        };
        let path = self.folder.join(format!("{}.data", self.rounds));
        let (games, _) = generate(job, &path, &ProgressBar::hidden(), &is_enough)?;
        self.window.push(path.clone());
        if bytes(&self.window) > WINDOW_BYTES {
            self.reread(WINDOW_BYTES * 3 / 4);
        } else {
            self.corpus.add_file(&path, self.catalog)?;
        }
        if self.corpus.hindsight != hindsight(&self.domain, self.positions()) {
            self.reread(WINDOW_BYTES);
        }
        Ok(games)
    }

    /// Trains from nothing, from the nearest embedded networks and from the best so far, and takes
    /// whichever does best on the held-out games.
    fn train(&self) -> Network {
        let kin =
            network::all_embedded().filter_map(|it| Some((kinship(&it.domain, &self.domain)?, it)));
        let mut kin: Vec<(f32, Arc<Network>)> = kin.collect();
        kin.arrange_by(|one, other| other.0.total_cmp(&one.0));
        let nearest = kin.iter().take(KIN_TRIED).map(|it| &it.1);
        let origins = [None].into_iter().chain(nearest.chain(&self.best).map(|it| Some(&**it)));
        let trained = origins.map(|origin| {
            let recipe = self.recipe(origin.is_some());
            let mut trainer = Trainer::new(recipe, &self.corpus, origin);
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

    fn recipe(&self, has_origin: bool) -> Recipe {
        Recipe {
            hidden: BLOCK,
            epochs: if has_origin { 4 } else { 8 },
            learning_rate: if has_origin { 0.001 } else { 0.002 },
            weight_decay: 0.5,
            result_share: 0.0,
            own_share: if self.positions() < MANY_POSITIONS { 0.0 } else { OWN_SHARE },
            seed: self.rounds,
        }
    }

    fn duel(
        &self,
        challenger: &Arc<Network>,
        defender: Option<&Arc<Network>>,
        soft_nodes: u64,
        number: u64,
    ) -> Duel {
        let sides = |it: &Variant| (it.clone(), judge(it, Some(challenger)), judge(it, defender));
        Duel {
            variants: self.variants.iter().map(sides).collect(),
            soft_nodes,
            seed: MATCH_SEEDS + number,
        }
    }

    /// The best network against what Circlet comes with, in games that had no say in choosing it.
    pub fn measure(&self, deadline: Instant) -> Option<Tally> {
        let duel = self.duel(self.best.as_ref()?, None, MEASURING_NODES, MATCH_SEEDS + self.rounds);
        Some(duel.play(&|pair| {
            pair < FEWEST_PAIRS || pair < PAIRS.1 as u64 && Instant::now() < deadline
        }))
    }
}

/// With drops, blasts or other goals, a game turns on sudden dangers, and those are what to learn.
fn hindsight(domain: &Domain, positions: usize) -> Hindsight {
    let is_telling = domain.families().next().is_some() || positions >= MANY_POSITIONS;
    let surprises = if is_telling { Surprises::Whole } else { Surprises::Limited };
    Hindsight { weight: HINDSIGHT_WEIGHT, surprises }
}

/// The network, or else what Circlet comes with.
fn judge(variant: &Variant, network: Option<&Arc<Network>>) -> Judge {
    match network {
        Some(network) => variant.game().fit(network.clone()).ok().map(Arc::new),
        None => Engine::new().network_for(variant),
    }
}

fn bytes(paths: &[PathBuf]) -> u64 {
    paths.iter().filter_map(|path| path.metadata().ok()).map(|file| file.len()).sum()
}

#[test]
fn surprises_are_limited_only_in_a_plain_game_with_few_positions() {
    for (name, positions, expected) in [
        ("euchess", MANY_POSITIONS - 1, Surprises::Limited),
        ("stations", 0, Surprises::Limited),
        ("euchess", MANY_POSITIONS, Surprises::Whole),
        ("kingofthehill", 0, Surprises::Whole),
    ] {
        let domain = common_domain([Catalog::new().variant(name).unwrap()].iter()).unwrap();
        assert_eq!(hindsight(&domain, positions).surprises, expected, "{name}");
    }
}
