//! The state of a training run between two epochs.

use super::optimiser::Adam;
use crate::eval::nnue::weights::Weights;
use crate::io::container::{self, Format, FormatError};

const FORMAT: Format = Format { signature: b"CIRCLETC", version: 2, name: "a Circlet checkpoint" };

pub const OTHER_RUN: FormatError =
    FormatError::Foreign("of this run: it had other data, or another start");

/// `header` says what the run is.
pub fn write(header: &str, epoch: u32, parameters: &Weights, adam: &Adam) -> Vec<u8> {
    let mut bytes = FORMAT.begin(header);
    bytes.extend(epoch.to_le_bytes());
    let numbers = [parameters.blocks.as_flattened(), &adam.means, &adam.squares];
    bytes.extend(numbers.into_iter().flatten().flat_map(|number| number.to_le_bytes()));
    container::seal(bytes)
}

/// Returns the epoch, if `check` accepts the header.
pub fn restore(
    bytes: &[u8],
    check: impl FnOnce(&str) -> Result<(), FormatError>,
    parameters: &mut Weights,
    adam: &mut Adam,
) -> Result<u32, FormatError> {
    let (header, mut fields) = FORMAT.open_sealed(bytes)?;
    check(header)?;
    let epoch = fields.word()?;
    let numbers = [parameters.blocks.as_flattened_mut(), &mut adam.means, &mut adam.squares];
    for number in numbers.into_iter().flatten() {
        *number = f32::from_le_bytes(fields.array()?);
    }
    Ok(epoch)
}
