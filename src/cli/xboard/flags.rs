//! The flags that open XBoard or WinBoard straight into a game.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use circlet_core::engine::xboard::{limits, names};
use circlet_core::engine::{Catalog, Variant};
use circlet_core::rules::Definition;

use super::gui::{Flavour, path_text, quoted};
use super::openings::Openings;
use super::{Arguments, pictures};
use crate::protocol::xboard::Gallery;

/// XBoard cuts an engine's command short after this many bytes.
const LONGEST_COMMAND: usize = 511;
const MODE_FLAGS: [&str; 5] = ["mm", "mg", "matchMode", "matchGames", "mode"];

pub struct Launch<'a> {
    arguments: &'a Arguments,
    variant: Variant,
    gallery: Gallery,
    openings: Option<Openings>,
}

impl<'a> Launch<'a> {
    pub fn new(arguments: &'a Arguments, catalog: &Catalog, variant: Variant) -> Result<Self> {
        let openings = arguments.openings.as_ref();
        ensure!(
            openings.is_none() || names::is_native(&variant) || names::generic(&variant).is_some(),
            "XBoard would read the openings of {} as {}; `circlet match` can play them",
            variant.name(),
            names::parent(&variant)
        );
        let openings = openings.map(|file| Openings::copy(file, catalog, &variant)).transpose()?;
        Ok(Self { arguments, gallery: Gallery::shared(catalog, &variant), variant, openings })
    }

    /// Why XBoard's legality test must be off, if it must.
    pub fn untestable(&self) -> Option<String> {
        let mut limits = limits(&self.variant);
        let size = self.variant.game().size();
        let has_positions = matches!(self.openings, Some(Openings::Positions(_)));
        if has_positions && !names::is_native(&self.variant) && (size.files, size.ranks) != (8, 8) {
            limits.push("a file of positions on a board of this size".into());
        }
        (!limits.is_empty()).then(|| limits.join(", "))
    }

    /// Writes them if they are not in the cache yet.
    pub fn pictures(&self, flavour: Flavour) -> Result<PathBuf> {
        pictures::cached(&self.gallery, flavour)
    }

    pub fn flags(&self, flavour: Flavour, pictures: &Path) -> Result<Vec<String>> {
        let mut flags = Flags::default();
        self.engines(&mut flags)?;
        // These flags suit one game, and should not become the user's settings.
        flags.add("-saveSettingsOnExit false");
        self.game(&mut flags)?;
        self.refereeing(&mut flags);
        self.looks(&mut flags, flavour, pictures)?;
        let sets_mode = |flag: &String| {
            let name = flag.strip_prefix(['-', '/']).and_then(|it| it.split(['=', ':']).next());
            name.is_some_and(|name| MODE_FLAGS.contains(&name))
        };
        if self.arguments.opponent.is_some() && !self.arguments.flags.iter().any(sets_mode) {
            flags.add("-mg 2");
        }
        flags.0.extend(self.arguments.flags.iter().cloned());
        Ok(flags.0)
    }

    fn engines(&self, flags: &mut Flags) -> Result<()> {
        let word = |path: &Path| path_text(path).map(|text| quoted(&text));
        let mut circlet =
            format!("{} --variant {}", word(&env::current_exe()?)?, self.variant.name());
        for file in &self.arguments.files.paths {
            circlet += &format!(" --variant-file {}", word(file)?);
        }
        // Only the first engine describes the game.
        let pictures = if names::takes_pictures(&self.variant) { " --own-pictures" } else { "" };
        let first = format!("{circlet}{pictures}");
        ensure!(
            first.len() <= LONGEST_COMMAND,
            "XBoard takes an engine's command of at most {LONGEST_COMMAND} bytes, not {first}"
        );
        // Without this WinBoard opens a dialog first.
        flags.add("-cp");
        flags.set("-fcp", first);
        flags.set("-scp", self.arguments.opponent.clone().unwrap_or(circlet));
        if self.arguments.opponent.is_some() {
            // WinBoard would look for it in its own folder.
            flags.set("-sd", path_text(Path::new("."))?);
        }
        Ok(())
    }

    fn game(&self, flags: &mut Flags) -> Result<()> {
        let (variant, size) = (&self.variant, self.variant.game().size());
        if names::is_native(variant) || self.openings.is_none() {
            flags.set("-variant", names::name(variant));
        } else {
            // XBoard reads opening files before the engine has described the game.
            flags.set("-variant", names::parent(variant));
            flags.set("-pieceToCharTable", self.gallery.table(variant));
            if (size.files, size.ranks) != (8, 8) {
                flags.set("-boardWidth", size.files);
                flags.set("-boardHeight", size.ranks);
            }
        }
        let (load, file, order) = match &self.openings {
            Some(Openings::Positions(file)) => ("-lpf", file, "-lpi -2"),
            Some(Openings::Games(file)) => ("-lgf", file, "-lgi -2"),
            None => return Ok(()),
        };
        flags.set(load, path_text(file)?);
        flags.add(order);
        Ok(())
    }

    fn refereeing(&self, flags: &mut Flags) {
        flags.add(if self.untestable().is_none() { "-legal" } else { "-xlegal" });
        if !names::is_native(&self.variant) {
            flags.add("-materialDraws false -trivialDraws false");
        }
        if self.variant.definition().is_some_and(|rules| rules.moves.explodes) {
            // It knows no check among explosions, and so neither mate nor stalemate.
            flags.add("-testClaims false");
        }
        // XBoard applies these two even without its legality test.
        let (usual, rules) = (Definition::default(), self.variant.definition());
        if rules.is_some_and(|rules| rules.move_rule != usual.move_rule) {
            flags.add("-ruleMoves 0");
        }
        if rules.is_some_and(|rules| rules.repetition_rule != usual.repetition_rule) {
            flags.add("-repeatsToDraw 0");
        }
    }

    fn looks(&self, flags: &mut Flags, flavour: Flavour, pictures: &Path) -> Result<()> {
        // The dialog for promotions has only the orthodox pieces, and no turns.
        flags.add("-sweepPromotions true -showTargetSquares true -highlightDragging true");
        if self.variant.is_stations() {
            // The pictures do not turn with the board.
            flags.add("-autoFlipView false");
        }
        if names::takes_pictures(&self.variant) {
            flags.set("-pid", path_text(pictures)?);
        }
        match flavour {
            Flavour::Xboard => flags.add("-trueColors false"),
            Flavour::Winboard => {
                // Left to itself it opens these on top of the board.
                flags.add("-moveHistoryUp false -evalGraphUp false -engineOutputUp false");
                // It would choose a size for eight ranks, too large for ten.
                flags.add("-usePieceFont false -size middling");
            }
        }
        Ok(())
    }
}

#[derive(Default)]
struct Flags(Vec<String>);

impl Flags {
    fn add(&mut self, words: &str) {
        self.0.extend(words.split(' ').map(Into::into));
    }

    fn set(&mut self, flag: &str, value: impl ToString) {
        self.0.extend([flag.into(), value.to_string()]);
    }
}
