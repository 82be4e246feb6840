//! The network file. docs/training.md describes its layout.

use std::collections::BTreeSet;
use std::io::Read;
use std::path::Path;

use super::{BLOCK, Block, Domain, MAX_HIDDEN, MAX_OUTPUT_WEIGHT, Mismatch, Network};
use crate::io::container::{self, BAD_HEADER, Damage, Fields, Format, FormatError};
use crate::io::text::{self, ReadError};
use crate::rules::RulesChecksum;

const FORMAT: Format = Format { signature: b"CIRCLETN", version: 3, name: "a Circlet network" };
/// These lines may come before the domain in a header, in this order. A file has the lowest version
/// that knows its lines, which is 3 for the first and 2 for the second.
const MOTIFS: &str = "motifs ";
const RULES: &str = "rules ";
pub const MAX_FILE_BYTES: u64 = 32 << 20;

#[derive(Debug, thiserror::Error)]
pub enum NetworkError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("the network is refused: {0}")]
    Format(#[from] FormatError),
    #[error("the network does not fit this game: {0}")]
    Mismatch(Mismatch),
    #[error("the network does not fit this game: it was learnt for other rules")]
    OtherRules,
    #[error("the network does not fit this game: it knows {own} motifs, not {game}")]
    Motifs { own: usize, game: usize },
}

impl Network {
    pub fn load(path: &Path) -> Result<Self, NetworkError> {
        Self::read(text::open(path)?, path)
    }

    /// `path` names the file in messages.
    pub fn read(file: impl Read, path: &Path) -> Result<Self, NetworkError> {
        Ok(Self::from_bytes(&text::take_bytes(file, path, MAX_FILE_BYTES)?)?)
    }

    /// Reads only the header.
    pub(super) fn peek_domain(bytes: &[u8]) -> Result<Domain, FormatError> {
        Ok(Header::parse(FORMAT.open(bytes)?.0).ok_or(BAD_HEADER)?.domain)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        let (header, mut fields) = FORMAT.open_sealed(bytes)?;
        let Header { motifs, rules, domain } = Header::parse(header).ok_or(BAD_HEADER)?;
        let hidden = read_hidden_size(&mut fields)?;
        let inputs = blocks(&mut fields, domain.motif_inputs(motifs.into()).end * hidden)?;
        let (biases, outputs) = (blocks(&mut fields, hidden)?, blocks(&mut fields, 2 * hidden)?);
        let output_bias = fields.word()? as i32;
        let allowed = -MAX_OUTPUT_WEIGHT..=MAX_OUTPUT_WEIGHT;
        if !fields.0.is_empty()
            || !outputs.iter().flat_map(|it| &it.0).all(|it| allowed.contains(it))
        {
            return Err(FormatError::Damaged(Damage::Weights));
        }
        Ok(Self { domain, rules, inputs, biases, outputs, output_bias })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let (mut version, mut header) = (1, self.domain.to_string());
        if !self.rules.is_empty() {
            let rules: Vec<String> = self.rules.iter().map(|it| format!("{:08x}", it.0)).collect();
            (version, header) = (2, format!("{RULES}{}\n{header}", rules.join(" ")));
        }
        if self.motifs() != 0 {
            (version, header) = (3, format!("{MOTIFS}{}\n{header}", self.motifs()));
        }
        let mut bytes = Format { version, ..FORMAT }.begin(&header);
        bytes.extend((self.hidden() as u32).to_le_bytes());
        let blocks = self.inputs.iter().chain(&self.biases).chain(&self.outputs);
        bytes.extend(blocks.flat_map(|block| block.0).flat_map(i16::to_le_bytes));
        bytes.extend(self.output_bias.to_le_bytes());
        container::seal(bytes)
    }
}

pub fn read_hidden_size(fields: &mut Fields<'_>) -> Result<usize, FormatError> {
    let hidden = fields.word()? as usize;
    let is_valid = (1..=MAX_HIDDEN).contains(&hidden) && hidden.is_multiple_of(BLOCK);
    is_valid.then_some(hidden).ok_or(FormatError::Damaged(Damage::HiddenSize))
}

struct Header {
    motifs: u16,
    rules: BTreeSet<RulesChecksum>,
    domain: Domain,
}

impl Header {
    fn parse(mut text: &str) -> Option<Self> {
        let mut line = |name: &str| {
            let value;
            (value, text) = text.strip_prefix(name)?.split_once('\n')?;
            Some(value)
        };
        let motifs = line(MOTIFS).map_or(Ok(0), str::parse).ok()?;
        let checksums = line(RULES).unwrap_or_default().split_whitespace();
        let rules = checksums.map(|it| u32::from_str_radix(it, 16).ok().map(RulesChecksum));
        Some(Self { motifs, rules: rules.collect::<Option<_>>()?, domain: Domain::parse(text)? })
    }
}

fn blocks(fields: &mut Fields<'_>, weights: usize) -> Result<Vec<Block>, FormatError> {
    let pairs = fields.bytes(2 * weights)?.as_chunks::<2>().0;
    Ok(pairs
        .as_chunks::<BLOCK>()
        .0
        .iter()
        .map(|block| Block(block.map(i16::from_le_bytes)))
        .collect())
}
