//! Reads a description into terms. Whatever it cannot honour, it refuses.

use super::directions::{self, COMPASS, Heading};
use super::word::{Word, take_while};
use super::{
    Atom, Bend, Betza, BetzaError, CastlingTerm, Gait, Leg, MOST_CHARACTERS, MOST_LEGS, Modes,
    Need, Term, TermError, UNLIMITED,
};

pub fn description(text: &str) -> Result<Betza, BetzaError> {
    if text.len() > MOST_CHARACTERS {
        return Err(BetzaError::TooLong);
    }
    let mut betza = Betza {
        text: text.to_owned(),
        terms: Vec::new(),
        castling: Vec::new(),
        is_pawn_like: false,
    };
    let mut rest = text;
    while !rest.is_empty() {
        let start = rest;
        let prefix = take_while(&mut rest, |letter| letter.is_ascii_lowercase());
        let legs = if let Some(inside) = rest.strip_prefix('[') {
            rest = inside;
            bracket_legs(prefix, &mut rest)?
        } else {
            rest = start;
            let word = Word::read(&mut rest)?;
            if word.letter == 'O' {
                castling(&word).map(|term| betza.castling.push(term)).map(|()| Vec::new())
            } else {
                check_modifiers(word.modifiers)?;
                chained_legs(&word)
            }
        };
        let text = start[..start.len() - rest.len()].to_owned();
        match legs.and_then(|legs| term(&text, legs)) {
            Err(cause) => return Err(BetzaError::BadTerm { term: text, cause }),
            Ok(term) if term.legs.len() > MOST_LEGS => return Err(BetzaError::TooComplex),
            Ok(term) if term.legs.is_empty() => {}
            Ok(term) => betza.terms.push(term),
        }
    }
    Ok(betza)
}

fn term(text: &str, legs: Vec<Leg>) -> Result<Term, TermError> {
    let (is_initial, takes_en_passant) = (text.contains('i'), text.contains('e'));
    // XBetza has other meanings for a second `i`, and for one on a later leg.
    let first_leg = text.split(['a', '-', '?']).next().unwrap_or_default();
    if !legs.is_empty() && text.matches('i').count() > usize::from(first_leg.contains('i')) {
        return Err(TermError::LateInitial);
    }
    if takes_en_passant && !text.contains('c') {
        return Err(TermError::EnPassantAlone);
    }
    if legs.iter().any(|leg| leg.wraps != legs[0].wraps) {
        return Err(TermError::PartlyWrapped);
    }
    Ok(Term { text: text.to_owned(), legs, is_initial, takes_en_passant })
}

fn check_modifiers(modifiers: &str) -> Result<(), BetzaError> {
    for letter in modifiers.chars() {
        let meaning = match letter {
            'd' => "capture a friend",
            'u' => "unload",
            'k' => "capture only the king",
            't' => "cannot capture the king",
            'x' => "relay",
            _ if "mcienpgqyajoz".contains(letter) || directions::LETTERS.contains(letter) => {
                continue;
            }
            _ => return Err(BetzaError::UnknownLetter(letter)),
        };
        return Err(BetzaError::Unsupported { letter, meaning });
    }
    Ok(())
}

fn castling(word: &Word<'_>) -> Result<CastlingTerm, TermError> {
    let has = |letters: &str| word.modifiers.contains(|letter| letters.contains(letter));
    if word.modifiers.contains(|letter| !"islrj".contains(letter)) {
        return Err(TermError::CastlingModifier);
    }
    Ok(CastlingTerm {
        left: has("ls") || !has("r"),
        right: has("rs") || !has("l"),
        distance: word.range.unwrap_or(1) as u8,
        inset: word.modifiers.matches('j').count().min(UNLIMITED as usize) as u8,
    })
}

fn direction_letters(modifiers: &str) -> String {
    modifiers.chars().filter(|&letter| directions::LETTERS.contains(letter)).collect()
}

fn modes(modifiers: &str) -> Modes {
    let (moves, captures) = (modifiers.contains('m'), modifiers.contains('c'));
    Modes { moves: moves || !captures, captures: captures || !moves }
}

/// What `n`, `j`, `q`, `z`, `p` and `g` make of a leg that has so many leaps.
fn gait(modifiers: &str, word: &Word<'_>, range: i32, is_last: bool) -> Result<Gait, TermError> {
    let has = |letter: char| modifiers.contains(letter);
    let bent = |circles: bool| Gait::Bent(Bend { circles, is_kings: word.letter == 'K' });
    let gaits = [
        (has('n'), Gait::Lame),
        (has('j') && !word.steps(), Gait::Jump),
        (has('q'), if word.steps() && range > 1 { Gait::Slip } else { bent(true) }),
        (has('z'), bent(false)),
        ((has('p') || has('g')) && is_last, Gait::Hop),
    ];
    let mut gaits = gaits.into_iter().filter_map(|(chosen, gait)| chosen.then_some(gait));
    let gait = gaits.next().unwrap_or(Gait::Plain);
    let may_skip = matches!(gait, Gait::Plain | Gait::Hop | Gait::Jump);
    match gait {
        _ if gaits.next().is_some() || has('p') && has('g') || has('j') && !may_skip => {
            Err(TermError::SeveralGaits)
        }
        Gait::Bent(_) if word.modifiers.contains('a') => Err(TermError::BendAmongLegs),
        Gait::Jump if range > 1 && word.atoms[0].0 > 2 => Err(TermError::CannotJump),
        _ => Ok(gait),
    }
}

/// Builds one of a word's legs from the modifiers that are not directions.
fn leg(
    modifiers: &str,
    word: &Word<'_>,
    atoms: Vec<Atom>,
    heading: Heading,
    mut range: i32,
    is_last: bool,
) -> Result<Leg, TermError> {
    let has = |letter: char| modifiers.contains(letter);
    let (hops, gait) = (has('p') || has('g'), gait(modifiers, word, range, is_last)?);
    match gait {
        Gait::Bent(_) => range = word.range.unwrap_or(2 * UNLIMITED),
        Gait::Hop if range == 1 => return Err(TermError::CannotHop),
        Gait::Hop if has('g') && range == UNLIMITED => range = 1,
        Gait::Hop if has('g') => return Err(TermError::GrasshopperRange),
        _ => {}
    }
    if is_last && has('y') {
        return Err(TermError::NoLegAfterY);
    }
    if !is_last && has('c') {
        return Err(TermError::CaptureOnTheWay);
    }
    let junction = match (hops, has('m') || has('y')) {
        (true, true) => Need::Nothing,
        (true, false) => Need::Occupied,
        (false, _) => Need::Empty,
    };
    let skip = if word.steps() { modifiers.matches('j').count() as i32 } else { 0 };
    let stop = is_last.then(|| modes(modifiers));
    Ok(Leg { atoms, heading, range, gait, skip, wraps: has('o'), stop, junction })
}

/// A plain term, or XBetza's legs joined by `a`.
fn chained_legs(word: &Word<'_>) -> Result<Vec<Leg>, TermError> {
    let parts: Vec<&str> = word.modifiers.split('a').collect();
    // A turn of 45 degrees exchanges the straight and the diagonal leap of the same length.
    let (turning_atoms, any_way_but_back) = match word.atoms[..] {
        [Atom(long, short)] if short != 0 && short != long => (word.atoms.clone(), 0b1110_1111),
        [Atom(long, _)] => (vec![Atom(long, 0), Atom(long, long)], 0b0100_0101),
        _ => (word.atoms.clone(), 0b1110_1111),
    };
    let mut range = word.range.unwrap_or(1);
    let mut legs = Vec::new();
    for (index, modifiers) in parts.iter().enumerate() {
        let letters = direction_letters(modifiers);
        let points = directions::compass_points(&letters);
        let heading = match index {
            // In a multi-leg move XBoard reads `fK` as straight ahead only.
            0 if parts.len() > 1 && word.atoms.len() > 1 && !letters.is_empty() => {
                points.map(|bits| Heading::Absolute(directions::selected(COMPASS, bits).collect()))
            }
            0 => directions::absolute(&letters, &word.atoms),
            _ if letters.is_empty() => Some(Heading::Turns(any_way_but_back)),
            _ => points.map(Heading::Turns),
        };
        let is_last = index + 1 == parts.len();
        let heading = heading.ok_or(TermError::NoDirection)?;
        legs.push(leg(modifiers, word, turning_atoms.clone(), heading, range, is_last)?);
        if modifiers.contains(['y', 'g']) {
            range = if range == 1 { UNLIMITED } else { 1 };
        }
    }
    Ok(legs)
}

/// The legs after a `[`, joined by `-` (must go on) or `?` (may stop).
fn bracket_legs(prefix: &str, rest: &mut &str) -> Result<Result<Vec<Leg>, TermError>, BetzaError> {
    check_modifiers(prefix)?;
    let mut words = Vec::new();
    loop {
        if rest.is_empty() || rest.starts_with([']', '-', '?']) {
            return Ok(Err(TermError::NoLeg));
        }
        let word = Word::read(rest)?;
        check_modifiers(word.modifiers)?;
        let Some(separator) = rest.chars().next().filter(|&mark| "-?]".contains(mark)) else {
            return Ok(Err(TermError::NoSeparator));
        };
        *rest = &rest[1..];
        words.push((word, separator));
        if separator == ']' {
            return Ok(bracketed(prefix, &words));
        }
    }
}

fn bracketed(prefix: &str, words: &[(Word<'_>, char)]) -> Result<Vec<Leg>, TermError> {
    if prefix.contains(['n', 'p', 'g', 'q', 'y', 'a', 'j', 'z']) {
        return Err(TermError::ModifierBeforeBracket);
    }
    let allowed = modes(prefix);
    let mut legs = Vec::new();
    for (word, separator) in words {
        let is_last = *separator == ']';
        if word.letter == 'O' || word.modifiers.contains(['a', 'y']) {
            return Err(TermError::LetterInBracket);
        }
        if !is_last && word.modifiers.contains('g') {
            return Err(TermError::EarlyGrasshopper);
        }
        let letters = direction_letters(word.modifiers);
        let heading = if legs.is_empty() {
            directions::absolute(&(direction_letters(prefix) + &letters), &word.atoms)
        } else if letters.is_empty() || letters == "f" {
            Some(Heading::Outward)
        } else {
            directions::compass_points(&letters).map(Heading::Turns)
        };
        let heading = heading.ok_or(TermError::NoDirection)?;
        let range = word.range.unwrap_or(1);
        let mut leg = leg(word.modifiers, word, word.atoms.clone(), heading, range, is_last)?;
        leg.wraps |= prefix.contains('o');
        let own = modes(word.modifiers);
        leg.stop = (*separator != '-').then_some(Modes {
            moves: own.moves && allowed.moves,
            captures: own.captures && allowed.captures,
        });
        legs.push(leg);
    }
    Ok(legs)
}
