//! The files of the browser page, which are embedded in the binary. A request can fetch only these files, so it never
//! touches the file system.

use axum::http::Uri;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};

use super::refusal::Refusal;

macro_rules! embedded {
    ($($path:literal)+) => {
        &[$(($path, include_str!(concat!("page/", $path)))),+]
    };
}

const FILES: &[(&str, &str)] = embedded! {
    "index.html" "icon.svg" "theme.css" "layout.css" "panel.css"
    "main.js" "clicks.js" "dom.js" "notice.js" "question.js" "refresh.js" "server.js" "settings.js" "study.js"
    "text.js" "types.js"
    "board/address.js" "board/controls.js" "board/edits.js" "board/goal.js" "board/grid.js" "board/history.js"
    "board/keyboard.js" "board/pointer.js" "board/session.js" "board/tools.js"
    "canvas/brush.js" "canvas/camera.js" "canvas/legend.js" "canvas/paint.js" "canvas/shapes.js" "canvas/stage.js"
    "dialogs/open.js" "dialogs/reading.js" "dialogs/save.js" "dialogs/shelf.js"
    "panel/command.js" "panel/player.js" "panel/progress.js" "panel/slides.js" "panel/slideshow.js" "panel/tabs.js"
    "panel/verdict.js" "panel/words.js"
    "views/answer.js" "views/costs.js" "views/frames.js" "views/hints.js" "views/repair.js" "views/robot.js"
    "views/solvers.js" "views/steps.js"
};

pub async fn serve(uri: Uri) -> Result<Response, Refusal> {
    let wanted = uri.path().strip_prefix('/').filter(|path| !path.is_empty()).unwrap_or("index.html");
    let (path, text) = FILES.iter().find(|(path, _)| *path == wanted).ok_or(Refusal::NotFound)?;
    let kind = match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Ok(([(CONTENT_TYPE, kind)], *text).into_response())
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    fn count_files(folder: &Path) -> usize {
        let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        entries.map(|path| if path.is_dir() { count_files(&path) } else { 1 }).sum()
    }

    #[test]
    fn every_file_of_the_page_is_embedded() {
        assert_eq!(FILES.len(), count_files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/serve/page")));
    }
}
