//! Which evaluation a game gets: a network file, one that the user has had Circlet learn, an
//! embedded one, the general one, or the handcrafted evaluation, in that order.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::{Catalog, Engine, Position, SettingError, Variant};
use crate::eval::general;
use crate::eval::nnue::{self, Network, NetworkError, Nnue, Source};
use crate::rules::Fingerprint;

/// How the notice of a learnt network starts.
pub const LEARNT_NOTICE: &str = "using the learnt network";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evaluation {
    Handcrafted,
    GeneralNetwork,
    EmbeddedNetwork,
    LearntNetwork,
    NetworkFile,
}

pub(super) type Chosen = (Arc<Nnue>, Evaluation);

impl Variant {
    pub(crate) fn fingerprint(&self) -> Fingerprint {
        self.definition()
            .map_or_else(|| Fingerprint::of_fixed_game(self.name()), |rules| rules.fingerprint())
    }

    /// A network that knows its rules serves every game that has them, whatever its name.
    pub(crate) fn fit(&self, mut network: Arc<Network>) -> Result<Nnue, NetworkError> {
        if network.rules.is_empty() {
            return self.game().fit(network);
        }
        if !network.rules.contains(&self.fingerprint().rules) {
            // Another name, board or piece makes the clearer message.
            return self.game().fit(network).and(Err(NetworkError::OtherRules));
        }
        Arc::make_mut(&mut network).domain.rename_as(&self.game().domain());
        self.game().fit(network)
    }

    /// That of this game or of a forebear. A file may give a built-in game's name other goals.
    pub(crate) fn embedded_network(&self, source: &Source) -> Option<Nnue> {
        let (name, network) =
            self.lineage().find_map(|name| Some((name, nnue::shipped(name, source)?)))?;
        let has_its_goals = self.definition().is_none_or(|rules| {
            Catalog::built_in_definition(name).is_some_and(|built_in| rules.has_goals_of(&built_in))
        });
        self.fit(has_its_goals.then_some(network)?).ok()
    }

    /// What the shipped model of its family makes of this game, if that suits it.
    pub(crate) fn general_network(&self, source: &Source) -> Option<Arc<Network>> {
        let rules = self.definition().filter(|rules| general::suits(rules))?;
        let model = nnue::general_model(general::Family::of(rules), source)?;
        self.game().general_network().get_or_init(|| self.network_from(model)).clone()
    }

    /// `None` for Stations, which no model can describe.
    pub(crate) fn network_from(&self, model: &general::Model) -> Option<Arc<Network>> {
        Some(Arc::new(model.network(&self.game().description()?)))
    }
}

/// Finds the network that the user has had Circlet learn for a game.
pub type LearntNetworks = Box<dyn Fn(&Variant) -> Option<Nnue> + Send + Sync>;

pub(super) struct Networks {
    /// Where the files that ship with Circlet come from.
    source: Box<Source>,
    are_off: bool,
    are_learnt_ones_off: bool,
    from_file: Option<Arc<Network>>,
    learnt: Option<LearntNetworks>,
}

impl Networks {
    pub(super) fn new(source: Box<Source>) -> Self {
        Self { source, are_off: false, are_learnt_ones_off: false, from_file: None, learnt: None }
    }

    pub(super) fn choose(&self, variant: &Variant) -> Option<Chosen> {
        let from_file =
            || Some((variant.fit(self.from_file.clone()?).ok()?, Evaluation::NetworkFile));
        let learnt = || {
            let find = self.learnt.as_ref().filter(|_| !self.are_learnt_ones_off)?;
            Some((find(variant)?, Evaluation::LearntNetwork))
        };
        let embedded =
            || Some((variant.embedded_network(&self.source)?, Evaluation::EmbeddedNetwork));
        let general = || {
            let network = variant.general_network(&self.source)?;
            Some((variant.fit(network).ok()?, Evaluation::GeneralNetwork))
        };
        let (network, evaluation) = (!self.are_off)
            .then(|| from_file().or_else(learnt).or_else(embedded).or_else(general))??;
        Some((Arc::new(network), evaluation))
    }
}

impl Engine {
    /// With `false`, every game gets the handcrafted evaluation.
    pub fn set_networks_enabled(&mut self, enabled: bool) {
        self.networks_mut().are_off = !enabled;
    }

    /// Loads a network from `circlet learn` or `circlet train`, for the games that it fits; `None`
    /// unloads it.
    pub fn set_network_file(&mut self, path: Option<&Path>) -> Result<(), SettingError> {
        self.set_network(path.map(Network::load).transpose())
    }

    /// Like `set_network_file`, for a file that need not be on a disk.
    pub(crate) fn read_network(
        &mut self,
        file: impl Read,
        path: &Path,
    ) -> Result<(), SettingError> {
        self.set_network(Network::read(file, path).map(Some))
    }

    fn set_network(
        &mut self,
        network: Result<Option<Network>, NetworkError>,
    ) -> Result<(), SettingError> {
        let network = network.map_err(|error| SettingError::Network(error.to_string()))?;
        self.networks_mut().from_file = network.map(Arc::new);
        Ok(())
    }

    /// Fails, with the reason, if a network file is loaded that this variant will not use.
    pub fn check_network(&self, variant: &Variant) -> Result<(), SettingError> {
        let fitted = self.networks.from_file.clone().map(|network| variant.fit(network));
        fitted.transpose().map(drop).map_err(|error| SettingError::Network(error.to_string()))
    }

    pub(crate) fn set_learnt_networks(&mut self, learnt: LearntNetworks) {
        self.networks_mut().learnt = Some(learnt);
    }

    pub(crate) fn set_learnt_networks_enabled(&mut self, enabled: bool) {
        self.networks_mut().are_learnt_ones_off = !enabled;
    }

    /// The network that a variant gets with the present settings.
    pub(crate) fn network_for(&self, variant: &Variant) -> Option<Arc<Nnue>> {
        self.chosen_for(variant).map(|(network, _)| network)
    }

    /// Which evaluation a position gets with the present settings.
    pub(crate) fn evaluation_for(&self, position: &Position) -> Evaluation {
        let chosen = self.chosen_for(position.variant());
        let chosen = chosen.filter(|_| !position.inner().has_bare_king());
        chosen.map_or(Evaluation::Handcrafted, |(_, evaluation)| evaluation)
    }
}
