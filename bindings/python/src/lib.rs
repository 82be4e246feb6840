//! The native half of the Python package. The classes in python/circlet wrap it.

mod engine;
mod errors;
mod game;
mod moves;
mod pgn;
mod pyffish;
mod referee;
mod variants;
mod waiting;

/// The native half of `circlet`. It is no part of the interface.
#[pyo3::pymodule]
mod _circlet {
    #[pymodule_export]
    use crate::{
        engine::{Engine, Search},
        game::Game,
        moves::Move,
        pgn::{Reader, write_pgn},
        pyffish::{
            captures_to_hand, game_result, get_fen, get_fog_fen, get_san, get_san_moves,
            gives_check, has_insufficient_material, is_capture, is_immediate_game_end,
            is_optional_game_end, legal_moves, load_variant_config, load_variant_path,
            piece_to_partner, start_fen, validate_fen, variants,
        },
        variants::{Variant, load_file, load_text, variant_names},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
