//! The findings for programs. docs/scripting.md has the fields.

use circlet_core::board::Colour;
use circlet_core::search::Score;
use circlet_core::statistics::Tally;
use serde_json::{Value, json};

use super::Standing;
use crate::json::{interval, score};
use crate::study::findings::{Findings, pooled, share};

fn results(tally: &Tally) -> Value {
    let [losses, draws, wins] = tally.games;
    let score = interval(tally.score_estimate());
    json!({ "games": tally.count(), "wins": wins, "draws": draws, "losses": losses, "score": score })
}

fn side(colour: Colour) -> String {
    colour.to_string().to_lowercase()
}

fn pieces(findings: &Findings<'_>) -> Value {
    let members = findings.roster.0.iter().zip(&findings.values).enumerate();
    let piece = members.map(|(index, (member, value))| {
        let mate = findings.mates.iter().flatten().find(|mate| mate.member == index).map(|mate| {
            json!({
                "forced": mate.is_forced(),
                "won": mate.won,
                "longest": mate.longest.as_ref().map(|longest| longest.0),
                "position": mate.longest.as_ref().map(|longest| &longest.1),
                "spoilt": mate.is_spoilt_by_move_rule,
            })
        });
        json!({
            "letter": member.letter(),
            "name": member.name,
            "value": interval(value.as_ref().map(|value| value.estimate)),
            "games": value.as_ref().map_or(0, |value| value.games),
            "mate": mate,
        })
    });
    piece.collect()
}

fn army(findings: &Findings<'_>, name: &str) -> Value {
    let rivals = findings.study.rivals.iter().zip(&findings.armies).map(|(rival, tallies)| {
        json!({
            "name": rival.name,
            "as_white": results(&tallies[Colour::White]),
            "as_black": results(&tallies[Colour::Black]),
            "both": results(&pooled(tallies)),
            "verdict": Standing::of(&pooled(tallies)).word(),
            "evaluation": rival.pairings[Colour::White].evaluation,
        })
    });
    json!({ "name": name, "opponents": rivals.collect::<Value>() })
}

pub fn json(findings: &Findings<'_>) -> Value {
    let (study, balance) = (findings.study, &findings.balance);
    let (count, members) = (balance.results.count(), &findings.roster.0);
    let endings = balance.endings.iter().map(|(name, games)| {
        json!({ "name": name, "games": games, "share": interval(share(*games, count)) })
    });
    let values = members.iter().zip(&findings.values).filter_map(|(member, value)| {
        Some((member.letter().to_string(), value.as_ref()?.estimate.value))
    });
    let openings = findings.openings.iter().map(|(opening, tally)| {
        json!({
            "move": opening.coordinates,
            "san": opening.line,
            "score": score(Score::from_internal(opening.score)),
            "depth": opening.depth,
            "results": results(tally),
        })
    });
    let forced_wins = findings.forced_wins.iter().map(|win| {
        let winner = side(if win.white_wins { Colour::White } else { Colour::Black });
        json!({ "after": win.after, "winner": winner, "moves": win.length, "san": win.line })
    });
    json!({
        "variant": study.subject.variant.name(),
        "seed": study.seed,
        "nodes": study.nodes,
        "depth": findings.depth,
        "evaluation": study.subject.evaluation,
        "games": findings.games,
        "repeats": findings.repeats,
        "seconds": findings.seconds,
        "first_to_move": side(balance.first_player),
        "first_player": results(&balance.results),
        "draws": interval(share(balance.results.games[1], count)),
        "length": interval(balance.length),
        "branching_factor": interval(balance.branching),
        "endings": endings.collect::<Value>(),
        "unit": members.first().map(|unit| unit.letter()),
        "piece_values": values.collect::<Value>(),
        "pieces": pieces(findings),
        "no_tables": findings.mates.as_ref().err().map(ToString::to_string),
        "openings": openings.collect::<Value>(),
        "forced_wins": forced_wins.collect::<Value>(),
        "army": study.army.as_ref().map(|name| army(findings, name)),
    })
}
