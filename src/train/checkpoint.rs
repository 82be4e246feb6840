//! The state of a training run between two epochs.

use std::ops::Range;

use super::optimiser::Adam;
use crate::eval::nnue::weights::Weights;
use crate::io::container::{self, Format, FormatError};

const FORMAT: Format = Format { signature: b"CIRCLETC", version: 3, name: "a Circlet checkpoint" };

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

/// Returns the epoch, if `check` accepts the header. It answers with the parameters that the file
/// lacks, which are left as they are.
pub fn restore(
    bytes: &[u8],
    check: impl FnOnce(&str) -> Result<Range<usize>, FormatError>,
    parameters: &mut Weights,
    adam: &mut Adam,
) -> Result<u32, FormatError> {
    let (header, mut fields) = FORMAT.open_sealed(bytes)?;
    let lacking = check(header)?;
    let epoch = fields.word()?;
    let numbers = [parameters.blocks.as_flattened_mut(), &mut adam.means, &mut adam.squares];
    let numbers = numbers.into_iter().flat_map(|it| it.iter_mut().enumerate());
    for (_, number) in numbers.filter(|(index, _)| !lacking.contains(index)) {
        *number = f32::from_le_bytes(fields.array()?);
    }
    Ok(epoch)
}
