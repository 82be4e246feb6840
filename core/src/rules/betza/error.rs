//! Why a description is refused.

use super::{MOST_CHARACTERS, MOST_LEGS, MOST_ROUTES, UNLIMITED};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BetzaError {
    #[error("unknown Betza letter {0:?}")]
    UnknownLetter(char),
    #[error("the Betza modifier {letter:?} ({meaning}) is not supported")]
    Unsupported { letter: char, meaning: &'static str },
    #[error("the Betza modifiers '{0}' have no atom after them")]
    MissingAtom(String),
    #[error("a long Betza leap is written as (1,4) or FX, and goes 1 to {UNLIMITED} squares")]
    BadLeap,
    #[error("the Betza term '{term}' {cause}")]
    BadTerm { term: String, cause: TermError },
    #[error("a Betza description may have at most {MOST_CHARACTERS} characters")]
    TooLong,
    #[error(
        "a Betza description may have at most {MOST_LEGS} legs a term and {MOST_ROUTES} routes"
    )]
    TooComplex,
}

/// Each message completes a sentence that begins with the term.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TermError {
    #[error("allows no move")]
    NoMove,
    #[error("has direction letters that select nothing")]
    NoDirection,
    #[error("combines more than one of n, j, q, z, p and g")]
    SeveralGaits,
    #[error("winds on one of its legs, which needs the form with brackets, as in [W?zB]")]
    BendAmongLegs,
    #[error("must jump, which only a single leap or a rider of D, N or A can")]
    CannotJump,
    #[error("needs its o on every leg, or before the bracket")]
    PartlyWrapped,
    #[error("hops, which only a rider can")]
    CannotHop,
    #[error("is a grasshopper, which takes no range")]
    GrasshopperRange,
    #[error("has a y with no leg after it")]
    NoLegAfterY,
    #[error("captures on the way, which is not supported")]
    CaptureOnTheWay,
    #[error("castles, so it takes only i, s, l, r and j")]
    CastlingModifier,
    #[error("may have one i, on its first leg")]
    LateInitial,
    #[error("captures en passant, which needs a c beside the e")]
    EnPassantAlone,
    #[error("lacks a leg")]
    NoLeg,
    #[error("needs -, ? or ] after each leg")]
    NoSeparator,
    #[error("takes only directions, m, c, i and o before its bracket")]
    ModifierBeforeBracket,
    #[error("has an a, y or O inside its bracket")]
    LetterInBracket,
    #[error("has a g before its last leg")]
    EarlyGrasshopper,
}
