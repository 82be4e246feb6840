//! The model's file. docs/general-network.md describes its layout.

use super::model::{Model, rows};
use crate::eval::nnue::weights::Weights;
use crate::eval::nnue::{BLOCK, read_hidden_size};
use crate::io::container::{self, Damage, Format, FormatError};

const FORMAT: Format = Format { signature: b"CIRCLETG", version: 1, name: "a general model" };
/// What a parameter's 1.0 is stored as.
const ONE: f32 = 4096.0;

fn header() -> String {
    format!("descriptors {}\nrows {}\n", rows::MIXER_OUTPUTS - rows::MIXER_INPUTS, rows::ALL)
}

impl Model {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        let (found, mut fields) = FORMAT.open_sealed(bytes)?;
        if found != header() {
            return Err(FormatError::Foreign("for the descriptors and tables of this Circlet"));
        }
        let hidden = read_hidden_size(&mut fields)?;
        if fields.0.len() != 2 * hidden * rows::ALL {
            return Err(FormatError::Damaged(Damage::Weights));
        }
        let mut parameters = Weights::zeros(hidden / BLOCK, rows::ALL);
        for (real, &stored) in
            parameters.blocks.as_flattened_mut().iter_mut().zip(fields.0.as_chunks().0)
        {
            *real = f32::from(i16::from_le_bytes(stored)) / ONE;
        }
        Ok(Self { parameters })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = FORMAT.begin(&header());
        bytes.extend(((self.parameters.width * BLOCK) as u32).to_le_bytes());
        let reals = self.parameters.blocks.as_flattened().iter();
        bytes.extend(reals.flat_map(|real| ((real * ONE).round() as i16).to_le_bytes()));
        container::seal(bytes)
    }
}
