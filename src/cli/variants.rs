//! `circlet variants`

use std::io::{self, IsTerminal};

use anyhow::Result;
use circlet_core::engine::{Catalog, PieceLegend, Target, Variant};
use serde_json::{Value, json};

use super::common::{VariantFiles, load_catalog, report};
use super::json::{self, OutputChoice};

#[derive(clap::Args)]
pub struct Arguments {
    /// The game to show
    name: Option<String>,
    #[command(flatten)]
    files: VariantFiles,
    #[command(flatten)]
    output: OutputChoice,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let catalog = load_catalog(&arguments.files.paths, arguments.name.as_deref())?;
    let Some(name) = &arguments.name else {
        if arguments.output.json {
            return Ok(json::print(&catalog.variants().map(|it| summary(&it)).collect::<Value>())?);
        }
        return list(&catalog);
    };
    let variant = catalog.variant(name)?;
    if arguments.output.json {
        return Ok(json::print(&summary(&variant))?);
    }
    report!("{}\n\n{}\n{}\n", variant.name(), variant.start(), variant.start().fen())?;
    if variant.is_stations() { show_ships(&variant) } else { show_pieces(&variant) }
}

/// A script gets the same order, but only names, one to a line.
fn list(catalog: &Catalog) -> Result<()> {
    for (heading, names) in catalog.groups() {
        if io::stdout().is_terminal() {
            report!("{heading}")?;
            columns(&names)?;
        } else {
            names.iter().try_for_each(|name| report!("{name}"))?;
        }
    }
    if io::stdout().is_terminal() {
        report!("Armies, any two of which play as WHITE-BLACK")?;
        columns(&catalog.armies())?;
    }
    Ok(())
}

fn columns(names: &[&str]) -> Result<()> {
    const NAMES_IN_A_LINE: usize = 4;
    for line in names.chunks(NAMES_IN_A_LINE) {
        let line: Vec<String> = line.iter().map(|name| format!("{name:<21}")).collect();
        report!("  {}", line.join(" ").trim_end())?;
    }
    Ok(())
}

fn summary(variant: &Variant) -> Value {
    let piece = |piece: PieceLegend| {
        json!({
            "letter": piece.letter,
            "name": piece.name,
            "royal": piece.is_royal,
            "value": (!piece.is_royal).then_some(piece.value),
            "betza": (!variant.is_stations()).then_some(piece.betza),
            "marks": piece.marks.iter().map(|mark| mark.name()).collect::<Value>(),
        })
    };
    json!({
        "name": variant.name(),
        "files": variant.files(),
        "ranks": variant.ranks(),
        "fen": variant.start().fen(),
        "pieces": variant.legend().into_iter().map(piece).collect::<Value>(),
    })
}

fn heading(piece: &PieceLegend) -> String {
    let value = format!(", about {:.1} pawns", f64::from(piece.value) / 100.0);
    format!("{} {}{}", piece.letter, piece.name, if piece.is_royal { "" } else { &value })
}

fn show_pieces(variant: &Variant) -> Result<()> {
    report!("x moves or captures, o does so unless blocked, m only moves, c only captures")?;
    let (size, legend) = (variant.game().size(), variant.legend());
    if legend.iter().any(|piece| !piece.initial_targets.is_empty()) {
        report!("i is reached only by an initial move")?;
    }
    for piece in legend {
        let remark = if piece.wraps { ", which goes round the side edges" } else { "" };
        report!("\n{} ({}){remark}", heading(&piece), piece.betza)?;
        let targets = piece.targets.keys().chain(&piece.initial_targets);
        let reach = targets.map(|&(right, forward)| right.abs().max(forward.abs())).max();
        let reach = reach.unwrap_or(1).min(i32::from(size.files.max(size.ranks)) - 1).min(7);
        for forward in (-reach..=reach).rev() {
            let row = (-reach..=reach).map(|right| match piece.targets.get(&(right, forward)) {
                None if (right, forward) == (0, 0) => piece.letter,
                None if piece.initial_targets.contains(&(right, forward)) => 'i',
                None => '.',
                Some(Target { captures: false, .. }) => 'm',
                Some(Target { moves: false, .. }) => 'c',
                Some(Target { is_leap: true, .. }) => 'x',
                Some(_) => 'o',
            });
            report!("  {}", row.flat_map(|symbol| [' ', symbol]).collect::<String>())?;
        }
    }
    Ok(())
}

fn show_ships(variant: &Variant) -> Result<()> {
    report!(
        "A ship slides along a mark (*), may then turn, and cannot take a ship that faces it."
    )?;
    report!("The Station steps one cell, and may once leap to any empty cell: S before, K after.")?;
    let legend = variant.legend();
    for class in legend.chunk_by(|first, second| first.name == second.name).skip(1) {
        report!("\n{}", &heading(&class[0])[2..])?;
        for template in ["    0    ", "  5   1  ", "    @    ", "  4   2  ", "    3    "] {
            let draw = |piece: &PieceLegend| -> String {
                let symbol = |symbol: char| match symbol.to_digit(6) {
                    Some(index)
                        if piece.marks.iter().any(|mark| mark.index() == index as usize) =>
                    {
                        '*'
                    }
                    Some(_) => '.',
                    None if symbol == '@' => piece.letter,
                    None => symbol,
                };
                template.chars().map(symbol).collect()
            };
            report!("{}", class.iter().map(draw).collect::<Vec<_>>().join("  ").trim_end())?;
        }
    }
    Ok(())
}
