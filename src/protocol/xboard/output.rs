//! What the engine says to XBoard.

use circlet_core::NAME;
use circlet_core::engine::xboard::names;
use circlet_core::engine::xboard::notation::{MATE_SCORE, move_text};
use circlet_core::engine::{Outcome, Position};
use circlet_core::io::text::quoted;
use circlet_core::search::{Report, Score};

use crate::protocol::options::{Control, SETTINGS};
use crate::protocol::say;
use crate::protocol::session::Session;

pub fn features(session: &Session) {
    say(&format!("feature done=0 myname=\"{NAME}\""));
    say("feature setboard=1 usermove=1 ping=1 colors=0 sigint=0 sigterm=0 san=0 highlight=1");
    say(
        "feature playother=1 time=1 draw=1 reuse=1 analyze=1 exclude=1 nps=1 memory=1 smp=1 debug=1",
    );
    variants(session);
    for setting in SETTINGS.iter().filter(|setting| !setting.is_uci_only) {
        let description = match setting.control {
            Control::Spin { default, least, most, .. } => format!("-spin {default} {least} {most}"),
            Control::Check { default, .. } => format!("-check {}", u8::from(default)),
            Control::Button(_) => "-button".into(),
            Control::Folder(_) => "-path ".into(),
            Control::File(_) | Control::Variant => "-file ".into(),
        };
        say(&format!("feature option=\"{} {description}\"", setting.name));
    }
    say("feature done=1");
}

pub fn variants(session: &Session) {
    let names = names::on_offer(&session.catalog, session.preferred.as_ref());
    say(&format!("feature variants=\"{}\"", names.join(",")));
}

pub fn error(cause: &str, command: &str) {
    say(&format!("Error ({cause}): {}", quoted(command).trim_matches('\'')));
}

pub fn thinking(position: &Position, report: &Report) {
    let score = match report.score {
        Score::Centipawns(centipawns) => centipawns,
        Score::Mate(moves @ 1..) => MATE_SCORE + moves,
        Score::Mate(moves) => moves - MATE_SCORE,
    };
    let (depth, centiseconds) = (report.depth, report.elapsed.as_millis() / 10);
    let line = position.line(&report.moves, move_text).join(" ");
    let line = if line.is_empty() { "(no move)" } else { &line };
    say(&format!("{depth} {score} {centiseconds} {} {line}", report.nodes));
}

pub fn result(outcome: Outcome) {
    say(&format!("{} {{{outcome}}}", Outcome::notation(outcome.winner)));
}
