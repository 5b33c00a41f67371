//! A series of pictures on one SVG page, each above its caption, with one legend for all.

use super::svg::{LINE_HEIGHT, legend_entry};
use super::{Mark, Picture, wrapped, xml};

/// The pixels that the panels of a row share.
const PAGE_WIDTH: f64 = 1140.0;
/// Pixels to the left of a panel, which hold its coordinates, and around the page.
const GUTTER: f64 = 40.0;
/// A generous mean of the width of a letter.
const LETTER: f64 = 6.9;
const LEGEND_ENTRY: f64 = 250.0;

pub fn sheet(title: &str, preface: &[String], panels: &[Picture]) -> String {
    // Squares are as large as lets three panels stand in a row, or else two, or else one.
    let longest = f64::from(panels.iter().map(|panel| panel.frame.width).fold(1, u32::max));
    let room = |across: f64| PAGE_WIDTH / across - GUTTER;
    let fits = |&across: &f64| across <= panels.len() as f64 && room(across) / longest >= 16.0;
    let across = [3.0, 2.0].into_iter().find(fits).unwrap_or(1.0);
    let width = room(across);

    let (mut body, mut top) = (xml::text(GUTTER, 28.0, "font-size=\"16\" font-weight=\"bold\"", title), 34.0);
    for paragraph in preface {
        top = write_paragraph(&mut body, paragraph, GUTTER, top, PAGE_WIDTH - GUTTER);
    }
    let mut marks: Vec<&Mark> = panels.iter().flat_map(|panel| &panel.marks).collect();
    marks.sort_by_key(|mark| &mark.meaning);
    marks.dedup_by_key(|mark| &mark.meaning);
    top += 6.0;
    for row in marks.chunks((PAGE_WIDTH / LEGEND_ENTRY) as usize) {
        top += LINE_HEIGHT;
        body.extend(
            (0..).zip(row).map(|(index, mark)| legend_entry(mark, GUTTER + LEGEND_ENTRY * f64::from(index), top)),
        );
    }
    for row in panels.chunks(across as usize) {
        let (first, mut bottom) = (top + 2.0 * LINE_HEIGHT, top);
        for (index, panel) in (0..).zip(row) {
            let left = GUTTER + (width + GUTTER) * f64::from(index);
            let side = (width / f64::from(panel.frame.width)).min(PAGE_WIDTH / f64::from(panel.frame.height)).min(28.0);
            let side = if side >= 1.0 { side.floor() } else { side };
            panel.write_axes(&mut body, left, first, side, 15.0);
            panel.write_framed(&mut body, left, first, side);
            let below = first + side * f64::from(panel.frame.height);
            bottom = bottom.max(write_paragraph(&mut body, &panel.caption, left, below, width));
        }
        top = bottom;
    }
    xml::open(PAGE_WIDTH + GUTTER, top + LINE_HEIGHT) + &body + "</svg>\n"
}

/// Returns the last baseline.
fn write_paragraph(svg: &mut String, text: &str, left: f64, top: f64, width: f64) -> f64 {
    wrapped(text, (width / LETTER) as usize).iter().fold(top, |above, line| {
        *svg += &xml::text(left, above + LINE_HEIGHT, "", line);
        above + LINE_HEIGHT
    })
}
