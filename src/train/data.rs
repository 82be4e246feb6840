//! The training data file: a header, then whole games, each sealed on its own, so that the file
//! can be appended to and a kill costs no finished game. docs/training.md gives the layout.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::board::{Colour, Geometry, Square, SquareIndex};
use crate::engine::{Position, VariantError};
use crate::eval::nnue::{Domain, Mismatch};
use crate::game::{Move, MoveType};
use crate::io::container::{BAD_HEADER, Damage, Fields, Format, FormatError};
use crate::io::files::WriteError;
use crate::io::memory::AllocationError;
use crate::rules::Kind;

pub const FORMAT: Format =
    Format { signature: b"CIRCLETD", version: 2, name: "Circlet training data" };

#[derive(Debug, thiserror::Error)]
pub enum DataError {
    #[error("{}: {cause}", path.display())]
    Contents { path: PathBuf, cause: Cause },
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error(transparent)]
    Memory(#[from] AllocationError),
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Format(#[from] FormatError),
    #[error(transparent)]
    Variant(#[from] VariantError),
    #[error(transparent)]
    Redefined(Mismatch),
    #[error("it does not go with the files before it: {0}")]
    UnlikeEarlierFiles(Mismatch),
    #[error("it holds other games than these: {0}")]
    OtherGames(Mismatch),
    #[error("the variants cannot share a network: {0}")]
    UnlikeVariants(Mismatch),
    #[error("its games were played by other rules")]
    OtherRules,
    #[error("the general model learns only from files of one variant, other than Stations")]
    NoSingleVariant,
    #[error("no variant was named")]
    NoVariant,
    #[error("game {number} starts from a position that {variant} does not allow")]
    IllegalStart { number: u64, variant: String },
    #[error("game {number} has a move that {variant} does not allow")]
    IllegalMove { number: u64, variant: String },
}

impl Cause {
    pub fn in_file(self, path: &Path) -> DataError {
        DataError::Contents { path: path.into(), cause: self }
    }
}

/// A drop starts here plus its letter's place in the alphabet, which is beyond the twelfth file.
const FROM_HAND: u8 = 0xC0;
/// Set in the arrival of a move that starts so far out, to tell it from a drop.
const FROM_BOARD: u8 = 0x80;

/// In the place of an arrival, this says that the squares hold the variation of the next move.
const VARIATION: u8 = b'#';

/// A move in a form that does not depend on how the engine numbers squares and pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StoredMove {
    bytes: [u8; 3],
    /// Its place among the moves that have these bytes, which differ in their side effects or
    /// their placement.
    variation: u16,
}

/// A square in a byte: its file and rank, or on a board too long for that its place in the order.
fn pack(geometry: &Geometry, at: Square) -> u8 {
    if geometry.size.files.max(geometry.size.ranks) <= 16 {
        return at.file << 4 | at.rank;
    }
    geometry.coordinates().take_while(|&other| other != at).count() as u8
}

impl StoredMove {
    pub fn new(position: &Position, played: Move) -> Self {
        let bytes = Self::bytes(position, played);
        let rivals = Self::may_vary(played).then(|| Self::variations(position, bytes));
        let variation = rivals.and_then(|moves| moves.iter().position(|&it| it == played));
        Self { bytes, variation: variation.unwrap_or(0) as u16 }
    }

    /// Whether it does more than its bytes say.
    fn may_vary(played: Move) -> bool {
        played.side_effects() != 0 || played.placement().is_some()
    }

    fn bytes(position: &Position, played: Move) -> [u8; 3] {
        let (game, geometry) = (position.variant().game(), position.variant().geometry());
        let [from, to] =
            [played.from(), played.to()].map(|it| pack(&geometry, game.coordinate(it)));
        let letter = |kind: Kind| game.letter(kind) as u8;
        let arrival = match played.move_type() {
            MoveType::PiecePromotion => b'+',
            MoveType::Demotion => b'-',
            MoveType::Promotion if played.becomes() == played.mover() => b'=',
            _ => letter(played.becomes()),
        };
        match played.is_drop() {
            true => [FROM_HAND + (letter(played.mover()) - b'A'), to, arrival],
            false if from >= FROM_HAND => [from, to, arrival | FROM_BOARD],
            false => [from, to, arrival],
        }
    }

    pub fn resolve(self, position: &Position) -> Option<Move> {
        Self::variations(position, self.bytes).get(usize::from(self.variation)).copied()
    }

    /// The legal moves that have these bytes: one that does nothing else first, and then by their text.
    /// The placements of one move follow it, by their square's byte and then by their letter.
    fn variations(position: &Position, bytes: [u8; 3]) -> Vec<Move> {
        let (game, geometry) = (position.variant().game(), position.variant().geometry());
        let byte = |square: SquareIndex| pack(&geometry, game.coordinate(square));
        // Moves come grouped by origin, so most are passed over without a lookup.
        let mut last = None;
        let mut starts_there = |candidate: Move| {
            let from = candidate.from();
            if candidate.is_drop() {
                return bytes[0] >= FROM_HAND;
            }
            last.take_if(|(known, _)| *known != from);
            last.get_or_insert_with(|| (from, byte(from) == bytes[0])).1
        };
        let mut moves = position
            .inner()
            .select_moves(&mut |it| starts_there(it) && Self::bytes(position, it) == bytes);
        moves.sort_by_cached_key(|&it| {
            let letter = |kind: Kind| (kind != Kind::NONE).then(|| game.letter(kind));
            let placement = it.placement().map(|placed| (byte(placed.square), letter(placed.kind)));
            ((it.side_effects() != 0).then(|| position.move_text(it.bare())), placement)
        });
        moves
    }
}

/// Set in the byte of a game's result if a FEN follows it.
const HAS_START: u8 = 0x80;

/// The score of a move that was not searched.
pub const UNSCORED: i16 = i16::MIN;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredGame {
    pub seed: u64,
    pub number: u64,
    /// An index into the header's variants.
    pub variant: u16,
    pub winner: Option<Colour>,
    /// A FEN, unless the game began as its variant does.
    pub start: Option<String>,
    /// From the start position, each with the mover's score in centipawns.
    pub moves: Vec<(StoredMove, i16)>,
}

impl StoredGame {
    pub fn points(&self, side: Colour) -> f32 {
        self.winner.map_or(0.5, |winner| f32::from(winner == side))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body = [self.seed.to_le_bytes(), self.number.to_le_bytes()].concat();
        body.extend(self.variant.to_le_bytes());
        let result = self.winner.map_or(1, |winner| 1 + winner.sign()) as u8;
        match &self.start {
            Some(fen) => body.extend([&[result | HAS_START], fen.as_bytes(), b"\n"].concat()),
            None => body.push(result),
        }
        for (played, score) in &self.moves {
            if played.variation > 0 {
                body.extend(played.variation.to_le_bytes().into_iter().chain([VARIATION, 0, 0]));
            }
            body.extend(played.bytes.into_iter().chain(score.to_le_bytes()));
        }
        // The length is checked apart, to tell a damaged file from one that was cut short.
        let length = body.len() as u32;
        [&[length, !length, crc32fast::hash(&body)].map(u32::to_le_bytes).concat(), &body[..]]
            .concat()
    }

    /// `None` if the bytes end before the game does, or hold only zeros from within it on, which
    /// is what a power cut leaves of the last writes.
    fn read(fields: &mut Fields<'_>) -> Result<Option<Self>, FormatError> {
        const DAMAGED: FormatError = FormatError::Damaged(Damage::GameChecksum);
        let is_blank = |bytes: &[u8]| bytes.iter().all(|&byte| byte == 0);
        let (Ok(length), Ok(inverse), Ok(checksum)) = (fields.word(), fields.word(), fields.word())
        else {
            return Ok(None);
        };
        if length != !inverse {
            return if checksum == 0 && is_blank(fields.0) { Ok(None) } else { Err(DAMAGED) };
        }
        let Ok(body) = fields.bytes(length as usize) else { return Ok(None) };
        if crc32fast::hash(body) != checksum {
            return if body.ends_with(&[0]) && is_blank(fields.0) {
                Ok(None)
            } else {
                Err(DAMAGED)
            };
        }
        let mut body = Fields(body);
        let (seed, number) = (u64::from_le_bytes(body.array()?), u64::from_le_bytes(body.array()?));
        let variant = u16::from_le_bytes(body.array()?);
        let [result] = body.array()?;
        let winner = match result & !HAS_START {
            0 => Some(Colour::Black),
            2 => Some(Colour::White),
            _ => None,
        };
        let mut start = None;
        if result & HAS_START != 0 {
            let line = body.bytes(memchr::memchr(b'\n', body.0).ok_or(DAMAGED)? + 1)?;
            start = Some(String::from_utf8_lossy(line).trim_end().to_owned());
        }
        let (mut moves, mut next_variation) = (Vec::new(), 0);
        for &[from, to, arrival, low, high] in body.0.as_chunks().0 {
            if arrival == VARIATION {
                next_variation = u16::from_le_bytes([from, to]);
            } else {
                let (bytes, variation) = ([from, to, arrival], std::mem::take(&mut next_variation));
                moves.push((StoredMove { bytes, variation }, i16::from_le_bytes([low, high])));
            }
        }
        Ok(Some(Self { seed, number, variant, winner, start, moves }))
    }
}

pub struct Contents {
    pub domain: Domain,
    pub games: Vec<StoredGame>,
    /// Where the last whole game ends.
    pub whole_bytes: usize,
}

impl Contents {
    /// Tells one set of games from another, whatever their order.
    pub fn fingerprint(&self) -> u64 {
        let checksums = self.games.iter().map(|game| crc32fast::hash(&game.to_bytes()));
        checksums.map(u64::from).fold(0, u64::wrapping_add)
    }
}

pub fn read(path: &Path) -> Result<Contents, Cause> {
    Ok(parse(&fs::read(path)?)?)
}

pub fn parse(bytes: &[u8]) -> Result<Contents, FormatError> {
    let (header, mut fields) = FORMAT.open(bytes)?;
    let domain = Domain::parse(header).ok_or(BAD_HEADER)?;
    let mut contents =
        Contents { domain, games: Vec::new(), whole_bytes: bytes.len() - fields.0.len() };
    while let Some(game) = StoredGame::read(&mut fields)? {
        contents.games.push(game);
        contents.whole_bytes = bytes.len() - fields.0.len();
    }
    Ok(contents)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Catalog;

    #[test]
    fn every_turn_with_a_placement_comes_back() {
        let mut catalog = Catalog::new();
        let lions = "[lions:chess]\ncustomPiece1 = n:KcaKmcabK\nwallingRule = edge\nwallOrMove = true\n\
                     [lion-gates:seirawan]\ncustomPiece1 = n:KcaKmcabK";
        catalog.load(lions).unwrap();
        for (name, fen) in [
            ("shouse", "4k3/1P6/8/8/8/8/8/R3K2R[HEP] w KQ - 0 1"),
            ("duck", "4k3/1P6/8/3*4/8/8/8/4K2R w K - 0 1"),
            ("amazons", "q9/10/10/10/10/10/10/*9/2*7/Q2*6 w - - 0 1"),
            ("sittuyin", "7k/8/8/3P4/8/8/8/K7[] w - - 0 1"),
            ("lions", "7k/8/8/8/8/1pp5/1N6/K7 w - - 0 1"),
            ("lion-gates", "7k/8/8/8/8/1p6/1pp5/1N5K[HE] w B - 0 1"),
        ] {
            let position = catalog.variant(name).unwrap().position(fen).unwrap();
            let legal = position.legal_moves();
            let moves = legal.iter().map(|&it| (StoredMove::new(&position, it), 0)).collect();
            let game =
                StoredGame { seed: 1, number: 2, variant: 0, winner: None, start: None, moves };
            let read = StoredGame::read(&mut Fields(&game.to_bytes())).unwrap().unwrap();
            let resolved = read.moves.iter().map(|(stored, _)| stored.resolve(&position).unwrap());
            assert_eq!(Vec::from_iter(resolved), legal, "{name}");
        }
    }
}
