//! Which evaluation a game gets: a network file, one that the user has had Circlet learn, an
//! embedded one, or the handcrafted evaluation, in that order.

#![warn(missing_docs)]

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use etcetera::BaseStrategy;

use super::{Engine, Position, SettingError, Variant};
use crate::eval::network::{self, Fitted, Network};
use crate::rules::Fate;

/// How the notice of a learnt network starts.
pub const LEARNT_NOTICE: &str = "using the learnt network";

/// What judges a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evaluation {
    /// No network.
    Handcrafted,
    /// One that Circlet comes with.
    EmbeddedNetwork,
    /// One that `circlet learn` has kept.
    LearntNetwork,
    /// One that the user has named.
    NetworkFile,
}

/// Where `circlet learn` keeps the network of the game `name`, which is `variant` or a forebear.
/// Two games of one name, from different files, have a place each unless a network serves both.
pub fn learnt_path(variant: &Variant, name: &str) -> Option<PathBuf> {
    let folder = etcetera::choose_base_strategy().ok()?.data_dir().join("circlet").join("networks");
    let name = name.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "_");
    Some(folder.join(format!("{name}-{:08x}.network", variant.game().domain().fingerprint())))
}

#[derive(Default)]
pub(super) struct Networks {
    are_off: bool,
    are_learnt_ones_off: bool,
    own: Option<Arc<Network>>,
    /// Tells the user about learnt networks. Without it, none is looked for.
    herald: Option<fn(&str)>,
    told: Mutex<HashSet<String>>,
}

impl Networks {
    fn choose(&self, variant: &Variant) -> Option<(Fitted, Evaluation)> {
        let fit = |network: Option<Arc<Network>>| variant.game().fit(network?).ok();
        // Networks are handed down only among games in which stalemate is a draw.
        let is_drawn = variant.definition().is_none_or(|rules| rules.stalemate == Fate::Draw);
        let own = || Some((fit(self.own.clone())?, Evaluation::NetworkFile));
        let learnt = || {
            let mut names = variant.lineage().take(if is_drawn { usize::MAX } else { 1 });
            Some((names.find_map(|name| self.learnt(variant, name))?, Evaluation::LearntNetwork))
        };
        let embedded = || {
            let network = variant.lineage().find_map(network::embedded).filter(|_| is_drawn);
            Some((fit(network)?, Evaluation::EmbeddedNetwork))
        };
        (!self.are_off).then(|| own().or_else(learnt).or_else(embedded))?
    }

    fn learnt(&self, variant: &Variant, name: &str) -> Option<Fitted> {
        let herald = self.herald.filter(|_| !self.are_learnt_ones_off)?;
        let path = learnt_path(variant, name).filter(|path| path.exists())?;
        let fitted = Network::load(&path).and_then(|network| variant.game().fit(Arc::new(network)));
        let notice = match &fitted {
            Ok(_) => format!("{LEARNT_NOTICE} {}", path.display()),
            Err(error) => format!("{} is not used: {error}", path.display()),
        };
        if self.told.lock().unwrap_or_else(PoisonError::into_inner).insert(notice.clone()) {
            herald(&notice);
        }
        fitted.ok()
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
        let network = path.map(Network::load).transpose();
        let network = network.map_err(|error| SettingError::Network(error.to_string()))?;
        self.networks_mut().own = network.map(Arc::new);
        Ok(())
    }

    /// Fails, with the reason, if a network file is loaded that this variant will not use.
    pub fn check_network(&self, variant: &Variant) -> Result<(), SettingError> {
        let fitted = self.networks.own.clone().map(|network| variant.game().fit(network));
        fitted.transpose().map(drop).map_err(|error| SettingError::Network(error.to_string()))
    }

    /// Looks in the user's data folder from now on, and tells `herald` of each network found there.
    #[doc(hidden)]
    pub fn find_learnt_networks(&mut self, herald: fn(&str)) {
        self.networks_mut().herald = Some(herald);
    }

    #[doc(hidden)]
    pub fn set_learnt_networks_enabled(&mut self, enabled: bool) {
        self.networks_mut().are_learnt_ones_off = !enabled;
    }

    /// The network that a variant gets with the present settings.
    #[doc(hidden)]
    pub fn network_for(&self, variant: &Variant) -> Option<Arc<Fitted>> {
        self.networks.choose(variant).map(|(network, _)| Arc::new(network))
    }

    /// Which evaluation a position gets with the present settings.
    #[doc(hidden)]
    pub fn evaluation_for(&self, position: &Position) -> Evaluation {
        let chosen = self.networks.choose(position.variant());
        let chosen = chosen.filter(|_| !position.inner().has_bare_king());
        chosen.map_or(Evaluation::Handcrafted, |(_, evaluation)| evaluation)
    }
}
