//! One HTML file with no script, which loads nothing.

use circlet_core::io::text::single_line;

use super::{Section, diagrams, plots, sections};
use crate::study::findings::Findings;

const STYLE: &str = include_str!("page.css");

/// For an element's text or a quoted attribute.
pub(super) fn escaped(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    entities.iter().fold(single_line(text), |text, (sign, entity)| text.replace(*sign, entity))
}

/// Nothing if there is no text.
pub(super) fn element(name: &str, text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("<{name}>{}</{name}>\n", escaped(text)) }
}

fn table(rows: &[Vec<String>]) -> String {
    let rows = rows.iter().enumerate().map(|(index, row)| {
        let name = if index == 0 { "th" } else { "td" };
        let cells = row.iter().map(|cell| format!("<{name}>{}</{name}>", escaped(cell)));
        format!("<tr>{}</tr>\n", String::from_iter(cells))
    });
    let rows = String::from_iter(rows);
    if rows.is_empty() { rows } else { format!("<div class=wide><table>\n{rows}</table></div>\n") }
}

fn section(section: &Section) -> String {
    let plots = section.plots.iter().map(|(caption, plot)| {
        let (drawn, caption) = (plots::draw(plot, caption), element("figcaption", caption));
        format!("<figure class=plot>{caption}{drawn}</figure>\n")
    });
    format!(
        "<section>{}{}{}<div class=figures>{}</div>{}</section>\n",
        element("h2", &section.title),
        element("p", &section.lead),
        table(&section.table),
        String::from_iter(plots),
        element("small", &section.note),
    )
}

pub fn page(findings: &Findings<'_>) -> String {
    let (title, variant) = (sections::title(findings), &findings.study.subject.variant);
    format!(
        "<!doctype html>\n<html lang=en>\n<head>\n<meta charset=utf-8>\n\
        <meta name=viewport content=\"width=device-width, initial-scale=1\">\n\
        {}<style>\n{STYLE}</style>\n</head>\n<body>\n<main>\n{}{}{}{}</main>\n</body>\n</html>\n",
        element("title", &title),
        element("h1", &title),
        diagrams::start(variant),
        String::from_iter(sections::all(findings).iter().map(section)),
        diagrams::pieces(variant),
    )
}
