//! `circlet xboard`

mod files;

use std::env;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use super::common::{VariantFiles, show};
use crate::engine::{Catalog, Variant};
use crate::protocol::xboard::setup;
use files::{games_for_xboard, positions_for_xboard, write_pictures};

#[derive(clap::Args)]
pub struct Arguments {
    /// The game; `circlet variants` lists them
    #[arg(long, short, default_value = "euchess", value_name = "NAME")]
    variant: String,
    #[command(flatten)]
    files: VariantFiles,
    /// An XBoard engine for Circlet to play against
    #[arg(long, value_name = "COMMAND")]
    opponent: Option<String>,
    /// Start games from the positions (EPD or FEN) or games (PGN) in this file
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Print the command lines for XBoard and WinBoard, and start nothing
    #[arg(long)]
    print: bool,
    /// More flags for XBoard
    #[arg(last = true, value_name = "XBOARD FLAGS")]
    flags: Vec<String>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let catalog = arguments.files.catalog()?;
    let flags = flags(arguments, &catalog, &catalog.variant(&arguments.variant)?)?;
    if arguments.print {
        let line = |quote: fn(&str) -> String| {
            let is_plain = |word: &str| {
                word.chars().all(|it| it.is_ascii_alphanumeric() || "-_./+".contains(it))
            };
            let words = flags.iter().map(|word| {
                if is_plain(word) && !word.is_empty() { word.clone() } else { quote(word) }
            });
            words.collect::<Vec<_>>().join(" ")
        };
        show!("xboard {}", line(|word| format!("'{}'", word.replace('\'', r"'\''"))))?;
        // WinBoard takes braces as quotes, and leaves what is inside them alone.
        return Ok(show!("# On Windows: winboard {}", line(|word| format!("{{{word}}}")))?);
    }
    // Debian keeps games off some users' paths.
    for program in ["xboard", "/usr/games/xboard", "winboard"] {
        if let Ok(status) = Command::new(program).args(&flags).status() {
            ensure!(status.success(), "{program} ended with {status}");
            return Ok(());
        }
    }
    bail!("XBoard is not installed, or not on the path; --print shows the command line")
}

fn flags(arguments: &Arguments, catalog: &Catalog, variant: &Variant) -> Result<Vec<String>> {
    let mut engine =
        vec![engine_word(&env::current_exe()?)?, "--variant".into(), variant.name().into()];
    for file in &arguments.files.paths {
        engine.extend(["--variant-file".into(), engine_word(&path::absolute(file)?)?]);
    }
    let engine = engine.join(" ");
    let mut flags: Vec<String> = Vec::new();
    let mut add = |words: &[&str]| flags.extend(words.iter().map(|&word| word.into()));
    add(&["-fcp", &engine, "-scp", arguments.opponent.as_ref().unwrap_or(&engine)]);
    // These flags suit one game, and should not become the user's settings.
    add(&["-saveSettingsOnExit", "false"]);

    let (is_native, size) = (setup::is_native(variant), variant.game().size());
    let mut tests_legality = !variant.is_stations();
    if is_native || arguments.openings.is_none() {
        add(&[
            "-variant",
            if is_native && variant.name() == "chess" { "normal" } else { variant.name() },
        ]);
    } else {
        // XBoard reads opening files before the engine has described the game.
        add(&["-variant", setup::parent(variant), "-pieceToCharTable", &setup::table(variant)]);
        if (size.files, size.ranks) != (8, 8) {
            add(&["-boardWidth", &size.files.to_string(), "-boardHeight", &size.ranks.to_string()]);
        }
    }
    if let Some(file) = &arguments.openings {
        let is_pgn =
            file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgn"));
        let file = if is_pgn {
            games_for_xboard(file, catalog, variant)?
        } else {
            positions_for_xboard(file, catalog, variant)?
        };
        let [load, index] = if is_pgn { ["-lgf", "-lgi"] } else { ["-lpf", "-lpi"] };
        add(&[load, &file.to_string_lossy(), index, "-2"]);
        // With legality testing on, XBoard refuses a fairy position on a board of another size.
        tests_legality &= is_pgn || is_native || (size.files, size.ranks) == (8, 8);
    }
    add(&[if tests_legality { "-legal" } else { "-xlegal" }]);
    if !is_native {
        add(&["-materialDraws", "false", "-trivialDraws", "false"]);
    }
    if variant.is_stations() {
        add(&[
            "-sweepPromotions",
            "true",
            "-showTargetSquares",
            "true",
            "-pid",
            &write_pictures()?.to_string_lossy(),
        ]);
    }
    let sets_mode = |flag: &String| {
        ["-mm", "-mg", "-matchMode", "-matchGames", "-mode"].contains(&flag.as_str())
    };
    if arguments.opponent.is_some() && !arguments.flags.iter().any(sets_mode) {
        add(&["-mg", "2"]);
    }
    flags.extend(arguments.flags.iter().cloned());
    Ok(flags)
}

/// XBoard splits an engine's command at spaces, except within either kind of quote.
fn engine_word(path: &Path) -> Result<String> {
    let text = path
        .to_str()
        .with_context(|| format!("XBoard cannot be given the path {}", path.display()))?;
    ensure!(
        !text.contains('"') && !text.contains(char::is_control),
        "XBoard cannot be given the path {text:?}"
    );
    Ok(if text.contains([' ', '\'']) { format!("\"{text}\"") } else { text.into() })
}
