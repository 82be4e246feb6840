//! Where castling takes place, for any files, rank and partners, and how a FEN names its rights.
//!
//! A position's rights are the squares of the kings and partners that have not moved.

use super::{Cell, FenError, Impossible, Malformed, Move, Setup};
use crate::board::{Bitboard, Colour, Square, SquareIndex};
use crate::rules::{Definition, Kind, KindSet, Wing};

/// One side's pieces of the kinds that castle, wherever they stand, and its rights.
#[derive(Clone, Copy)]
pub struct Army<B> {
    pub kings: B,
    pub partners: B,
    pub rights: B,
}

pub struct CastlingRules<B> {
    /// The rank to castle on; empty if the game has no castling.
    pub rank: B,
    files: u8,
    pub king: Kind,
    pub partners: KindSet,
    /// Where the king and its partner end, by wing.
    destinations: [(SquareIndex, SquareIndex); 2],
    /// Where the king and each wing's partner stand if they have not moved, outside Chess960.
    pub king_home: Option<SquareIndex>,
    pub partner_homes: [Option<SquareIndex>; 2],
}

impl<B: Bitboard> CastlingRules<B> {
    pub fn new(rules: &Definition, start: &Setup, colour: Colour) -> Result<Self, FenError> {
        let (size, own) = (rules.size, &rules.sides[colour]);
        let rank = size.relative_rank(colour, rules.castling_rank.min(size.ranks - 1));
        let square = |file: u8| B::square(Square::new(file, rank));
        let kings = rules.kind_set(&[own.castling_king]);
        let partners = rules.kind_set(&own.castling_partners);
        let holds = |kinds: KindSet, file: u8| {
            let mut pieces = rules.kinds().filter(|&(kind, _)| kinds.has(kind));
            let cell = start.cell(Square::new(file, rank));
            pieces.any(|(_, piece)| cell == Cell::Piece(colour.letter(piece.letter)))
        };
        let king_files: Vec<u8> = (0..size.files).filter(|&file| holds(kings, file)).collect();
        let king_file = if let [only] = king_files[..] { only } else { rules.castling_king_file };
        let (files, outermost) = Self::files(rules, colour, king_file);

        let outer_right = outermost[0].min(size.files - 1);
        let right = (king_file + 1..=outer_right).rev().find(|&file| holds(partners, file));
        let left = (outermost[1]..king_file.min(size.files)).find(|&file| holds(partners, file));
        let homes = [right.unwrap_or(outer_right), left.unwrap_or(outermost[1])];

        // The partner ends beside the king, on the side that the king came from.
        let fits = (1..size.files).contains(&files[0]) && files[1] < size.files - 1;
        let has_rights = start.castling.chars().any(|right| Colour::of_letter(right) == colour);
        if rules.castling && has_rights && !fits {
            return Err(Impossible::NoRoomToCastle(colour).into());
        }
        let whole_rank = B::from_coordinates((0..size.files).map(|file| Square { file, rank }));
        Ok(Self {
            rank: whole_rank.when(rules.castling && fits),
            files: size.files,
            king: kings.kinds().next().unwrap_or(Kind::KING),
            partners,
            destinations: [(files[0], -1), (files[1], 1)]
                .map(|(file, inwards)| (square(file), square(file).offset(inwards))),
            king_home: (king_file < size.files).then(|| square(king_file)),
            partner_homes: homes.map(|file| (file < size.files).then(|| square(file))),
        })
    }

    /// The king's destinations and the partners' outermost files, by wing. XBoard's `O` atom in
    /// the king's Betza overrides the keys.
    fn files(rules: &Definition, colour: Colour, king_file: u8) -> ([u8; 2], [u8; 2]) {
        let (mut files, mut outermost) =
            (rules.sides[colour].castling_files, rules.castling_partner_files);
        let kings = rules.kinds().filter(|&(kind, _)| kind == Kind::KING);
        for term in kings.flat_map(|(_, king)| king.betza.castling()) {
            let white = colour == Colour::White;
            if if white { term.right } else { term.left } {
                files[0] = king_file + term.distance;
                outermost[0] = (rules.size.files - 1).saturating_sub(term.inset);
            }
            if if white { term.left } else { term.right } {
                files[1] = king_file.wrapping_sub(term.distance);
                outermost[1] = term.inset;
            }
        }
        (files, outermost)
    }

    /// Where the king and its partner end.
    #[inline(always)]
    pub fn destinations(
        &self,
        king: SquareIndex,
        partner: SquareIndex,
    ) -> (SquareIndex, SquareIndex) {
        self.destinations[wing(king, partner) as usize]
    }

    /// For each of a side's rights, kingside first: the partner, and where the king would end.
    pub fn plans(&self, kings: B, partners: B) -> Vec<(SquareIndex, SquareIndex)> {
        let plan = |partner| (partner, self.destinations(kings.lowest(), partner).0);
        let mut plans: Vec<_> = partners.squares().map(plan).collect();
        plans.reverse();
        plans
    }

    /// The pieces that could be a king's partners on one wing, outermost first.
    fn partners_on(&self, army: Army<B>, king: SquareIndex, side: Wing) -> Vec<SquareIndex> {
        let partners = (army.partners & self.rank & !army.kings).squares();
        let mut partners: Vec<_> = partners.filter(|&at| wing(king, at) == side).collect();
        if side == Wing::King {
            partners.reverse();
        }
        partners
    }

    /// The king and partner that a letter of the castling field names: `K` or `Q` as in X-FEN, or
    /// a file as in Shredder's FEN. `None` if the right is stale.
    pub fn read(&self, army: Army<B>, right: char, chess960: bool) -> Result<Option<B>, Malformed> {
        let (named_wing, named_file) = match right.to_ascii_uppercase() {
            'K' => (Some(Wing::King), None),
            'Q' => (Some(Wing::Queen), None),
            file if (file as u8 - b'A') < self.files => (None, Some(file as u8 - b'A')),
            _ => return Err(Malformed::CastlingRight(right)),
        };
        let kings = army.kings & self.rank;
        let home = self.king_home.filter(|&home| kings.has(home));
        let Some(king) = home.or(kings.squares().next().filter(|_| chess960)) else {
            return Ok(None);
        };
        for side in Wing::BOTH.into_iter().filter(|&side| named_wing.is_none_or(|it| it == side)) {
            let (partners, home) =
                (self.partners_on(army, king, side), self.partner_homes[side as usize]);
            let chosen = partners.iter().find(|&&at| {
                named_file.is_none_or(|file| B::coordinate(at).file == file)
                    && (chess960 || Some(at) == home)
            });
            let has_other = |chosen: SquareIndex| {
                partners.iter().any(|&other| other != chosen && army.rights.has(other))
            };
            if let Some(&partner) = chosen.filter(|&&partner| !has_other(partner)) {
                return Ok(Some(B::of(king) | B::of(partner)));
            }
        }
        Ok(None)
    }

    /// A side's letters in the castling field, in either case.
    pub fn write(&self, army: Army<B>, chess960: bool) -> impl Iterator<Item = char> {
        let kings = army.kings & army.rights;
        self.plans(kings, army.rights ^ kings).into_iter().map(move |(partner, _)| {
            let side = wing(kings.lowest(), partner);
            let is_outermost = self.partners_on(army, kings.lowest(), side)[0] == partner;
            let is_home = self.partner_homes[side as usize] == Some(partner);
            if is_outermost || is_home && !chess960 {
                ['K', 'Q'][side as usize]
            } else {
                B::coordinate(partner).file_letter()
            }
        })
    }
}

/// A right needs both its pieces. `barring` is a castling that closes its wing to the opponent too.
#[inline(always)]
pub fn usable_rights<B: Bitboard>(king: B, mut partners: B, barring: Option<Move>) -> B {
    if let Some(castling) = barring {
        let taken = wing(castling.from(), castling.to());
        partners = partners.keeping(|partner| wing(king.lowest(), partner) != taken);
    }
    (king | partners).when(king.any() && partners.any())
}

pub fn wing(king: SquareIndex, partner: SquareIndex) -> Wing {
    if partner > king { Wing::King } else { Wing::Queen }
}

/// What a FEN's reader is told about a right that cannot be true.
pub fn stale(right: char) -> String {
    format!(
        "castling right {right} dropped: the game has no such castling, or its king or rook is not \
         at home"
    )
}
