//! What the user must be told when XBoard will not show or referee the game that was chosen.

use circlet_core::engine::Variant;
use circlet_core::engine::xboard::{limits, names};

use crate::protocol::session::Session;

/// `asked` is the name that XBoard used, unless that was a generic one.
pub fn about_variant(session: &Session, asked: Option<&str>, is_first: bool) -> Option<String> {
    let variant = &session.variant;
    let mistaken = if names::is_native(variant) {
        session
            .preferred
            .as_ref()
            .filter(|it| is_first && !names::is_native(it) && names::is_taken(it.name()))
    } else {
        asked.is_some_and(names::is_taken).then_some(variant)
    };
    let notices = [mistaken.map(mistaken_name), legality(session), pictures(session)];
    let notices: Vec<String> = notices.into_iter().flatten().collect();
    (!notices.is_empty()).then(|| notices.join(" "))
}

fn mistaken_name(variant: &Variant) -> String {
    let (own, safe) = (variant.name(), names::name(variant));
    format!("XBoard takes {own} for one of its own games. Choose {safe} under New Variant.")
}

fn legality(session: &Session) -> Option<String> {
    let limits = limits(&session.variant);
    // `circlet xboard` has turned the test off if the game that it started needs that.
    let is_off = session.preferred.as_ref().is_some_and(|first| !self::limits(first).is_empty());
    // Whoever sets Stations up by hand has had to read about its flags.
    let is_known = session.variant.is_stations() && session.gallery.is_none();
    (!limits.is_empty() && !is_off && !is_known).then(|| {
        format!("Turn off Test Legality under Options: XBoard cannot follow {}.", limits.join(", "))
    })
}

fn pictures(session: &Session) -> Option<String> {
    let is_safe = names::is_native(&session.variant) && names::takes_pictures(&session.variant);
    let gallery = session.gallery.as_ref().filter(|_| !is_safe)?;
    let letters: Vec<String> =
        gallery.misdrawn(&session.variant).iter().map(char::to_string).collect();
    (!letters.is_empty()).then(|| {
        let (letters, name) = (letters.join(", "), session.variant.name());
        format!("For the right picture of {letters}, start `circlet xboard --variant {name}`.")
    })
}
