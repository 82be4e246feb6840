//! Which pieces mate a bare king, by endgame tables that are built for the purpose.

use circlet_core::engine::Variant;
use circlet_core::io::files::WriteError;
use circlet_core::tables::{Builder, Material, Step, TableError};

use super::roster::Roster;

/// From this share of the positions a piece is said to force mate. A short-range piece that wins
/// in general is still lost in a few.
const GENERAL_WIN: f64 = 0.9;

pub struct LoneMate {
    /// Its place in the roster.
    pub member: usize,
    /// Of the positions in which its side is to move.
    pub won: f64,
    /// The most moves that a win takes, and a position in which it does.
    pub longest: Option<(u32, String)>,
    pub is_spoilt_by_move_rule: bool,
}

impl LoneMate {
    pub fn is_forced(&self) -> bool {
        self.won >= GENERAL_WIN
    }
}

/// Pieces that promote are left out.
pub fn find(variant: &Variant, roster: &Roster) -> Result<Vec<LoneMate>, TableError> {
    let model = variant.table_model()?;
    let lone = roster.0.iter().enumerate().filter_map(|(index, member)| {
        Some((index, model.alone(member.owner.letter(member.letter()))?))
    });
    let (members, materials): (Vec<usize>, Vec<Material>) = lone.unzip();
    let folder = tempfile::tempdir().map_err(WriteError::at(&std::env::temp_dir()))?;
    let mut mates = Vec::new();
    Builder::new(&model, folder.path()).build(
        &materials,
        &mut |step| -> Result<(), TableError> {
            if let Step::Finished(summary) = step
                && let Some(index) =
                    materials.iter().position(|it| model.name(it) == summary.material)
            {
                let shares = summary.shares[roster.0[members[index]].owner];
                mates.push(LoneMate {
                    member: members[index],
                    won: shares.won as f64 / shares.total().max(1) as f64,
                    longest: summary
                        .longest
                        .as_ref()
                        .map(|(moves, setup)| (*moves, setup.to_string())),
                    is_spoilt_by_move_rule: shares.spoilt > 0,
                });
            }
            Ok(())
        },
    )?;
    Ok(mates)
}
