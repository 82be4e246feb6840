//! Reads FEN: Fairy-Stockfish's, lichess's ways of writing hands and checks, and shogi's SFEN.

use super::sfen::{self, MAX_IN_HANDS};
use super::{Cell, FenError, Malformed, Mark, Setup};
use crate::board::{Colour, Geometry, PerColour, Ranks, Size, Square};
use crate::rules::fairy::check_counts;
use crate::rules::{Definition, PieceKey};

/// What a game's FENs may hold beyond those of chess.
#[derive(Clone, Copy, Default)]
struct Dialect {
    /// Marks on pieces, and several en passant squares.
    is_fairy: bool,
    has_hands: bool,
    is_like_shogi: bool,
    /// Whether White may be called red.
    is_like_xiangqi: bool,
    has_gates: bool,
    has_counts: bool,
    /// The checks to give at the start, if they are counted.
    checks: Option<PerColour<u8>>,
}

impl Dialect {
    fn of(rules: &Definition) -> Self {
        let checks = || rules.stated_checks().unwrap_or(PerColour([1; 2]));
        Self {
            is_fairy: rules.is_fairy,
            has_hands: rules.has_hands(),
            is_like_shogi: rules.is_like_shogi(),
            is_like_xiangqi: rules.has(PieceKey::HORSE),
            has_gates: rules.placing.has_gates,
            has_counts: rules.regional.counting.is_some(),
            checks: rules.goals.counts_checks.then(checks),
        }
    }
}

impl Setup {
    /// Every field after the pieces may be left out.
    pub fn parse(text: &str, geometry: Geometry) -> Result<Self, FenError> {
        Ok(read(text, geometry, Dialect::default())?)
    }

    /// Also reads what these rules add to a FEN. Where ranks bend, it may show the sheared board, as
    /// XBoard's does.
    pub fn parse_for(text: &str, rules: &Definition) -> Result<Self, FenError> {
        let (geometry, dialect) = (rules.geometry, Dialect::of(rules));
        let sheared = || {
            let setup =
                (geometry.ranks() == Ranks::Bent).then(|| read(text, geometry.sheared(), dialect));
            Some(setup?.ok()?.renamed(geometry))
        };
        Ok(read(text, geometry, dialect).or_else(|error| sheared().ok_or(error))?)
    }

    /// Like `parse_for`, but pieces may have marks in any game, and either side may be in check.
    pub fn parse_leniently(text: &str, rules: &Definition) -> Result<Self, FenError> {
        let setup = read(text, rules.geometry, Dialect { is_fairy: true, ..Dialect::of(rules) })?;
        let is_turned = |&(at, _): &(Square, Cell)| setup.mark(at) == Mark::Promoted;
        if let Some((at, Cell::Piece(letter))) = setup.cells().find(is_turned)
            && !rules.is_fairy
        {
            return Err(Malformed::NoPromotedForm { letter, at }.into());
        }
        Ok(Self { tolerates_check: true, ..setup })
    }

    /// The start position. A game has no castling rights, gates or checks to count that its rules
    /// lack, whatever FEN it inherits.
    pub fn start(rules: &Definition) -> Result<Self, FenError> {
        let is_idle = |field: &&str| !rules.goals.counts_checks && check_counts(field).is_some();
        let mut fields: Vec<_> =
            rules.start_fen.split_whitespace().filter(|it| !is_idle(it)).collect();
        // As in Fairy-Stockfish's files, these three fields are a short FEN and no SFEN.
        fields.extend(matches!(fields[..], [_, _, "-"]).then_some("-"));
        let mut fields = Vec::from_iter(fields.into_iter().map(String::from));
        if let Some(rights) = fields.get_mut(2).filter(|_| rules.has_lost_gates()) {
            rights.retain(|letter| "KQkq".contains(letter));
            rights.extend(rights.is_empty().then_some('-'));
        }
        let mut start = Self::parse_for(&fields.join(" "), rules)?;
        let partners = |colour: Colour| rules.kind_set(&rules.sides[colour].castling_partners);
        let is_file =
            |right: char| right.to_ascii_lowercase() < (b'a' + rules.geometry.size.files) as char;
        start.castling.retain(|right| {
            rules.castling && partners(Colour::of_letter(right)).any()
                || rules.placing.has_gates && (is_file(right) || !"KQkq".contains(right))
        });
        Ok(start)
    }
}

fn read(text: &str, geometry: Geometry, dialect: Dialect) -> Result<Setup, Malformed> {
    let size = geometry.size;
    let translated = sfen::as_fen(text, dialect.is_like_shogi)?;
    let mut fields = translated.as_deref().unwrap_or(text).split_whitespace().peekable();
    let (board, hands) = split_hands(fields.next().ok_or(Malformed::Empty)?, size, dialect)?;
    let cells = placement(board, &geometry, dialect)?;
    let side = match fields.next().unwrap_or("w") {
        "w" | "W" => Colour::White,
        "r" if dialect.is_like_xiangqi => Colour::White,
        "b" | "B" => Colour::Black,
        other => return Err(Malformed::Side(other.into())),
    };
    let is_count = |field: &&str| dialect.checks.is_some() && field.contains('+');
    let is_word =
        |field: &&str| !field.starts_with(|first: char| first.is_ascii_digit()) && !is_count(field);
    // hexchess.club leaves out the castling field.
    let names_square = |field: &&str| field.ends_with(|last: char| last.is_ascii_digit());
    let lacks_castling = geometry.is_hexagonal() && fields.peek().is_some_and(names_square);
    let mut word = || fields.next_if(is_word).filter(|&field| field != "-");
    let castling = (!lacks_castling).then(&mut word).flatten().unwrap_or_default().to_owned();
    let most_rights = if dialect.has_gates { 2 * usize::from(size.files + 2) } else { 8 };
    if !castling.chars().all(|it| it.is_ascii_alphabetic()) || castling.len() > most_rights {
        return Err(Malformed::CastlingField(castling));
    }
    let en_passant = word().map_or(Ok(Vec::new()), |field| en_passant(field, size, dialect))?;
    let has_limit = dialect.has_counts && fields.clone().filter(|it| !is_count(it)).count() > 2;
    let limit = |field: &str| field.parse().map_err(|_| Malformed::CountingLimit(field.into()));
    let counting_limit = fields.next_if(|_| has_limit).map(limit).transpose()?;
    let early_checks = fields.next_if(is_count);
    let mut counter = |malformed: fn(String) -> Malformed| {
        let parse = |field: &str| field.parse::<u32>().map_err(|_| malformed(field.into()));
        fields.next_if(|field| !is_count(field)).map(parse).transpose()
    };
    let clock = counter(Malformed::Clock)?.unwrap_or(0).try_into().unwrap_or(u16::MAX);
    let move_number = counter(Malformed::MoveNumber)?.unwrap_or(1).max(1);
    let checks = early_checks.or_else(|| fields.next_if(is_count));
    let checks_left = dialect.checks.map(|at_start| checks_left(checks, at_start)).transpose()?;
    if let Some(extra) = fields.next() {
        return Err(Malformed::ExtraField(extra.into()));
    }
    Ok(Setup {
        geometry,
        cells,
        hands,
        side,
        castling,
        en_passant,
        checks_left,
        counting_limit: counting_limit.filter(|&limit| limit > 0),
        clock,
        move_number,
        tolerates_check: false,
    })
}

/// `2+3` says how many are left to give, and lichess's `+1+0` how many have been given.
fn checks_left(field: Option<&str>, at_start: PerColour<u8>) -> Result<PerColour<u8>, Malformed> {
    let Some(field) = field else { return Ok(at_start) };
    let counts = match field.strip_prefix('+') {
        Some(given) => check_counts(given)
            .map(|given| PerColour::from_fn(|side| at_start[side].saturating_sub(given[side]))),
        None => check_counts(field),
    };
    counts.ok_or_else(|| Malformed::Checks(field.into()))
}

fn en_passant(field: &str, size: Size, dialect: Dialect) -> Result<Vec<Square>, Malformed> {
    let most = if dialect.is_fairy { usize::from(Size::MAX.files) } else { 1 };
    let (mut squares, mut rest) = (Vec::new(), field);
    while !rest.is_empty() {
        let next = Square::split_from(rest, 0);
        let next = next.filter(|(at, _)| {
            at.file < size.files && at.rank <= size.ranks.max(10) && squares.len() < most
        });
        let (at, later) = next.ok_or_else(|| Malformed::EnPassant(field.into()))?;
        squares.push(Square { rank: at.rank.saturating_sub(1), ..at });
        rest = later;
    }
    Ok(squares)
}

/// The hands follow the board in brackets, or on lichess as one more rank.
fn split_hands(
    field: &str,
    size: Size,
    dialect: Dialect,
) -> Result<(&str, Option<String>), Malformed> {
    let has_extra_rank = dialect.has_hands && field.matches('/').count() == usize::from(size.ranks);
    let (board, letters) = match (field.split_once('['), field.rsplit_once('/')) {
        (Some((board, rest)), _) => {
            (board, rest.strip_suffix(']').ok_or_else(|| Malformed::Hands(format!("[{rest}")))?)
        }
        (None, Some(parts)) if has_extra_rank => parts,
        _ => (field, ""),
    };
    let letters = if letters == "-" { "" } else { letters };
    if !dialect.has_hands && !letters.is_empty() {
        Err(Malformed::PiecesInHand)
    } else if letters.len() > MAX_IN_HANDS {
        Err(Malformed::FullHands(MAX_IN_HANDS))
    } else if !letters.chars().all(|letter| letter.is_ascii_alphabetic()) {
        Err(Malformed::Hands(letters.into()))
    } else {
        Ok((board, dialect.has_hands.then(|| letters.into())))
    }
}

fn placement(
    field: &str,
    geometry: &Geometry,
    dialect: Dialect,
) -> Result<Vec<(Cell, Mark)>, Malformed> {
    let (rows, size) = (Vec::from_iter(field.split('/').rev()), geometry.size);
    if rows.len() != usize::from(size.ranks) {
        let (found, wanted) = (rows.len(), size.ranks);
        return Err(Malformed::RankCount { placement: field.into(), found, wanted });
    }
    let mut setup = Setup::new(*geometry, Colour::White, 0, |_| Cell::Empty);
    for (rank, row) in (0..).zip(rows) {
        let (cells, squares) = (read_rank(row, rank + 1, dialect)?, geometry.fen_rank(rank));
        let (found, wanted) = (cells.len(), squares.clone().count());
        if found != wanted {
            return Err(match geometry.ranks() {
                Ranks::Straight => Malformed::RankLength { rank: rank + 1, found, wanted },
                Ranks::Bent => Malformed::BentRankLength { rank: rank + 1, found, wanted },
            });
        }
        for (at, cell) in squares.zip(cells) {
            if !geometry.contains(at) && cell.0 != Cell::Blocked {
                return Err(Malformed::OffHexagon(at));
            }
            let index = setup.index(at);
            setup.cells[index] = cell;
        }
    }
    Ok(setup.cells)
}

/// `rank` is its number, for the errors.
fn read_rank(row: &str, rank: u8, dialect: Dialect) -> Result<Vec<(Cell, Mark)>, Malformed> {
    let (mut cells, mut symbols) = (Vec::new(), row.chars().peekable());
    while let Some(symbol) = symbols.next() {
        match symbol {
            '*' => cells.push((Cell::Blocked, Mark::None)),
            'a'..='z' | 'A'..='Z' => {
                let sign = symbols.next_if(|&next| "~^".contains(next) && dialect.is_fairy);
                let mark = match sign {
                    Some('~') => Mark::FormerPawn,
                    Some(_) => Mark::Moved,
                    None => Mark::None,
                };
                cells.push((Cell::Piece(symbol), mark));
            }
            '+' if dialect.is_fairy => {
                let letter = symbols.next_if(char::is_ascii_alphabetic);
                let letter = letter.ok_or(Malformed::Symbol { symbol, rank })?;
                cells.push((Cell::Piece(letter), Mark::Promoted));
            }
            '1'..='9' => {
                let digits = [Some(symbol), symbols.next_if(char::is_ascii_digit)];
                let digits = digits.into_iter().flatten().filter_map(|digit| digit.to_digit(10));
                let run = digits.fold(0, |run, digit| run * 10 + digit as usize);
                cells.resize(cells.len() + run, (Cell::Empty, Mark::None));
            }
            _ => return Err(Malformed::Symbol { symbol, rank }),
        }
    }
    Ok(cells)
}
