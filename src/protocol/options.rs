//! The engine's options, which both protocols offer.

use std::path::Path;
use std::time::Duration;

use super::session::Session;
use crate::engine::{Engine, SettingError, VariantError};
use crate::io::text::{self, ReadError, quoted, suggestion};
use crate::search::{Setting, Skill, TuningError};

#[derive(Debug, thiserror::Error)]
#[error("option {} is not set: {cause}", quoted(name))]
pub struct OptionError {
    name: String,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error("there is no such option{hint}")]
    Unknown { hint: String },
    #[error("{} is not a number from {min} to {max}", quoted(value))]
    Number { value: String, min: usize, max: usize },
    #[error("{} is not true or false", quoted(.0))]
    Flag(String),
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Setting(#[from] SettingError),
    #[error(transparent)]
    Tuning(#[from] TuningError),
    #[error(transparent)]
    Variant(#[from] VariantError),
}

/// What to tell the user after an option has been set, or why it was not.
type Applied = Result<Vec<String>, Cause>;

pub enum OptionType {
    Spin {
        default: usize,
        min: usize,
        max: usize,
        set: fn(&mut Engine, usize) -> Result<(), SettingError>,
    },
    Check {
        default: bool,
        set: fn(&mut Session, bool),
    },
    Button(fn(&mut Engine)),
    File(fn(&mut Session, Option<&Path>) -> Applied),
    Folder(fn(&mut Session, Option<&Path>) -> Applied),
    Variant,
}

pub struct EngineOption {
    pub name: &'static str,
    pub option_type: OptionType,
    /// XBoard has commands of its own for some.
    pub is_uci_only: bool,
}

const fn shared(name: &'static str, option_type: OptionType) -> EngineOption {
    EngineOption { name, option_type, is_uci_only: false }
}

const fn uci_only(name: &'static str, option_type: OptionType) -> EngineOption {
    EngineOption { name, option_type, is_uci_only: true }
}

const fn spin(
    default: usize,
    [min, max]: [usize; 2],
    set: fn(&mut Engine, usize) -> Result<(), SettingError>,
) -> OptionType {
    OptionType::Spin { default, min, max, set }
}

const STRONGEST: usize = Skill::STRONGEST as usize;

pub const OPTIONS: [EngineOption; 19] = [
    uci_only("Hash", spin(Engine::DEFAULT_HASH, [1, Engine::MAX_HASH], Engine::set_hash)),
    uci_only("Threads", spin(1, [1, Engine::MAX_THREADS], Engine::set_threads)),
    shared("MultiPV", spin(1, [1, Engine::MAX_LINES], Engine::set_multi_pv)),
    // It only tells the GUI that the engine can ponder.
    uci_only("Ponder", OptionType::Check { default: false, set: |_, _| {} }),
    shared(
        "Move Overhead",
        spin(Engine::DEFAULT_OVERHEAD.as_millis() as usize, [0, 5000], set_overhead),
    ),
    shared("Clear Hash", OptionType::Button(Engine::clear)),
    shared("Skill Level", spin(STRONGEST, [0, STRONGEST], Engine::set_skill_level)),
    uci_only(
        "UCI_LimitStrength",
        OptionType::Check { default: false, set: |it, on| it.engine.limit_strength(on) },
    ),
    uci_only("UCI_Elo", spin(Skill::DEFAULT_ELO, Skill::ELO_RANGE, Engine::set_elo)),
    uci_only("UCI_ShowWDL", OptionType::Check { default: false, set: |it, on| it.shows_wdl = on }),
    uci_only("UCI_Variant", OptionType::Variant),
    uci_only("UCI_Chess960", OptionType::Check { default: false, set: set_chess960 }),
    shared("VariantPath", OptionType::File(load_variants)),
    shared(
        "Use NNUE",
        OptionType::Check { default: true, set: |it, on| it.engine.set_networks_enabled(on) },
    ),
    shared(
        "Use Learnt Networks",
        OptionType::Check {
            default: true,
            set: |it, on| it.engine.set_learnt_networks_enabled(on),
        },
    ),
    shared("EvalFile", OptionType::File(load_network)),
    shared("TuningFile", OptionType::File(load_tuning)),
    shared("TablePath", OptionType::Folder(load_tables)),
    // lichess-bot's stock configuration sets it, and python-chess refuses an undeclared option.
    uci_only("SyzygyPath", OptionType::Folder(ignore_syzygy)),
];

fn set_overhead(engine: &mut Engine, milliseconds: usize) -> Result<(), SettingError> {
    engine.set_move_overhead(Duration::from_millis(milliseconds as u64));
    Ok(())
}

fn set_chess960(session: &mut Session, wanted: bool) {
    session.chess960 = wanted;
    session.variant = session.variant.with_chess960(wanted);
}

fn load_network(session: &mut Session, path: Option<&Path>) -> Applied {
    match path {
        Some(path) => session.engine.read_network(session.open(path)?, path)?,
        None => session.engine.set_network_file(None)?,
    }
    Ok(session.network_warning().into_iter().collect())
}

fn load_tuning(session: &mut Session, path: Option<&Path>) -> Applied {
    let read = |path| text::take(session.open(path)?, path, Setting::MAX_BYTES);
    session.engine.settings = Setting::parse_all(&path.map(read).transpose()?.unwrap_or_default())?;
    Ok(Vec::new())
}

fn load_tables(session: &mut Session, path: Option<&Path>) -> Applied {
    session.engine.set_table_path(path)?;
    // The game may be chosen later, so this is no error.
    let unfit = session.engine.check_tables(&session.variant).err();
    Ok(unfit
        .map(|why| format!("TablePath is not used for {}: {why}", session.variant.name()))
        .into_iter()
        .collect())
}

fn ignore_syzygy(_: &mut Session, path: Option<&Path>) -> Applied {
    let notice = "Syzygy tablebases are not used; TablePath takes those of `circlet tables`";
    Ok(Vec::from_iter(path.map(|_| notice.into())))
}

fn load_variants(session: &mut Session, path: Option<&Path>) -> Applied {
    let mut catalog = session.base_catalog.clone();
    let refused = match path {
        Some(path) => catalog.open_from(session.open(path)?, path)?,
        None => Vec::new(),
    };
    session.catalog = catalog;
    let mut remarks: Vec<String> =
        refused.iter().map(|it| it.to_string().replace("\n ", ";")).collect();
    // The game in play may just have been redefined.
    let name = session.variant.name().to_owned();
    match session.catalog.variant(&name) {
        Ok(variant) if variant.plays_like(&session.variant) => {}
        Ok(_) => remarks.extend(session.choose(&name)?),
        Err(error) => remarks.push(format!("the former rules stay in play: {error}")),
    }
    Ok(remarks)
}

/// Sets an option, whose name may be in any letter case. Returns what to tell the user.
pub fn set(session: &mut Session, name: &str, value: &str) -> Result<Vec<String>, OptionError> {
    apply(session, name, value).map_err(|cause| OptionError { name: name.into(), cause })
}

fn apply(session: &mut Session, name: &str, value: &str) -> Applied {
    let spaced = name.split_whitespace().collect::<Vec<_>>().join(" ");
    let option = OPTIONS.iter().find(|option| option.name.eq_ignore_ascii_case(&spaced));
    let unknown = || Cause::Unknown { hint: suggestion(name, OPTIONS.iter().map(|it| it.name)) };
    match option.ok_or_else(unknown)?.option_type {
        OptionType::Spin { min, max, set, .. } => {
            let number = value.parse().ok().filter(|number| (min..=max).contains(number));
            let number = number.ok_or_else(|| Cause::Number { value: value.into(), min, max })?;
            set(&mut session.engine, number)?;
        }
        OptionType::Check { set, .. } => match value.to_ascii_lowercase().as_str() {
            "true" | "1" => set(session, true),
            "false" | "0" => set(session, false),
            _ => return Err(Cause::Flag(value.into())),
        },
        OptionType::Button(press) => press(&mut session.engine),
        OptionType::File(load) | OptionType::Folder(load) => {
            // Windows puts quotes around a copied path.
            let path = value.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(value);
            return load(session, (!["", "<empty>"].contains(&path)).then(|| Path::new(path)));
        }
        OptionType::Variant => return Ok(session.choose(value)?),
    }
    Ok(Vec::new())
}
