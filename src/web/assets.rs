//! The page's files, embedded in the binary.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("assets/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = embed![
    "index.html",
    "style.css",
    "icon.svg",
    "analysis.js",
    "api.js",
    "art.js",
    "board.js",
    "dom.js",
    "game.js",
    "geometry.js",
    "input.js",
    "main.js",
    "opponent.js",
    "picker.js",
    "pieces.js",
    "records.js",
    "rules.js",
    "scoresheet.js",
    "setup.js",
];

pub async fn serve(uri: Uri) -> Response {
    let name = Some(uri.path().trim_start_matches('/'))
        .filter(|name| !name.is_empty())
        .unwrap_or("index.html");
    let Some(&(_, contents)) = FILES.iter().find(|file| file.0 == name) else {
        return (StatusCode::NOT_FOUND, "There is no such page.").into_response();
    };
    let media_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    ([(header::CONTENT_TYPE, media_type)], contents).into_response()
}
