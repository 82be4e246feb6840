//! `circlet xboard`, also spelled `circlet winboard`

mod flags;
mod gui;
mod openings;
mod pictures;

use std::path::{Path, PathBuf};

use anyhow::Result;
use circlet_core::engine::xboard::names;
use circlet_core::engine::{Catalog, NAME_BREAK};

use super::common::{VariantFiles, cache_folder, remark, show};
use crate::protocol::xboard::Gallery;
use flags::Launch;
use gui::{Flavour, Gui};

#[derive(clap::Args)]
pub struct Arguments {
    /// The game; `circlet variants` lists them [default: euchess]
    #[arg(long, short, value_name = "NAME")]
    variant: Option<String>,
    #[command(flatten)]
    files: VariantFiles,
    /// An XBoard engine for Circlet to play against
    #[arg(long, value_name = "COMMAND")]
    opponent: Option<String>,
    /// Start games from the positions (EPD or FEN) or games (PGN) in this file
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// XBoard or WinBoard, or its folder [default: on the PATH, or beside circlet]
    #[arg(long, value_name = "PATH")]
    gui: Option<PathBuf>,
    /// Print the GUI's command line, and start nothing
    #[arg(long)]
    print: bool,
    /// Write the pictures of --variant here, or else a folder for each game, and start nothing
    #[arg(long, value_name = "DIR", conflicts_with_all = ["opponent", "openings", "gui", "print"])]
    pictures: Option<PathBuf>,
    /// More flags for the GUI
    #[arg(last = true, value_name = "GUI FLAGS")]
    flags: Vec<String>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let catalog = arguments.files.catalog()?;
    if let Some(folder) = &arguments.pictures {
        return write_pictures(&catalog, arguments.variant.as_deref(), folder);
    }
    let variant = catalog.variant(arguments.variant.as_deref().unwrap_or("euchess"))?;
    let (own_name, gui_name) = (variant.name().to_owned(), names::name(&variant));
    let launch = Launch::new(arguments, &catalog, variant)?;
    if let Some(reason) = launch.untestable() {
        remark!("The GUI's legality test is off, because it cannot follow {reason}.");
    }
    if gui_name.contains(NAME_BREAK) {
        remark!(
            "The GUI would take {own_name} for a game of its own, so it is shown as {gui_name}."
        );
    }
    let gui = match (arguments.gui.as_deref(), arguments.print) {
        // Windows has no usual place for WinBoard, so there the line names the one found.
        (None, true) => {
            let found = Gui::find(None).ok().filter(|_| cfg!(windows));
            found.unwrap_or_else(|| Gui::named(Flavour::NATIVE))
        }
        (given, _) => Gui::find(given)?,
    };
    let pictures = launch.pictures(gui.flavour)?;
    let flags = launch.flags(gui.flavour, &pictures)?;
    if !arguments.print {
        return gui.run(&flags);
    }
    show!("{}", gui.line(&flags)?)?;
    if gui.flavour == Flavour::Xboard {
        let other = Gui::named(Flavour::Winboard);
        show!("# On Windows: {}", other.line(&launch.flags(other.flavour, &pictures)?)?)?;
    }
    Ok(())
}

fn write_pictures(catalog: &Catalog, only: Option<&str>, folder: &Path) -> Result<()> {
    let games = match only {
        Some(name) => vec![(catalog.variant(name)?, folder.into())],
        None => catalog.variants().map(|it| (it.clone(), folder.join(it.name()))).collect(),
    };
    for (variant, folder) in games {
        let gallery = Gallery::of(&variant);
        Flavour::BOTH.into_iter().try_for_each(|it| pictures::write(&gallery, it, &folder))?;
    }
    let folder = if only.is_some() { folder.into() } else { folder.join("GAME") };
    Ok(show!(
        "Give XBoard or WinBoard -pid {}, and WinBoard -size middling too.",
        folder.display()
    )?)
}
