//! Lays out an explanation on one SVG page, which is filled from the top down.
//!
//! A [`Picture`] shows a board. It may come with smaller pictures, called *panels*. It may also come with *figures*,
//! which are diagrams of something other than a board.

use super::svg::{LINE_HEIGHT, legend_entry};
use super::{Figure, Mark, Picture, wrapped, xml};

/// The total width of a row of panels, in pixels. A higher value gives larger panels, but the page would no longer fit
/// a laptop's screen.
const PAGE_WIDTH: f64 = 1140.0;
/// The least width of a page, in pixels. Without this minimum, a small board would give a narrow page, and the text
/// would wrap into very short lines.
const NARROWEST: f64 = 680.0;
/// The space in pixels to the left of each panel and around the page. The row numbers must fit in this space.
const GUTTER: f64 = 40.0;
/// The assumed width of a letter, in pixels. It is more than the real average, so that wrapped lines do not overflow.
const LETTER: f64 = 6.9;
/// The assumed width of a letter in a heading, in pixels.
const BOLD_LETTER: f64 = 9.6;
/// The least width of a figure, in pixels, so that the caption of a narrow figure does not wrap after every word.
const NARROWEST_CAPTION: f64 = 150.0;

#[derive(Default)]
pub struct Sheet {
    body: String,
    /// The right edge of the content so far, in pixels.
    right: f64,
    /// The lower edge of the content so far, in pixels.
    bottom: f64,
}

/// A picture or a figure that is ready to be placed on the page. `svg` draws it with its upper left corner at the
/// origin, and `caption` goes below it.
struct Block<'a> {
    svg: String,
    size: [f64; 2],
    caption: &'a str,
}

impl Sheet {
    /// Adds a title, a preface, one legend for all the `panels`, and then the panels with their captions.
    pub fn series(&mut self, title: &str, preface: &[String], panels: &[Picture]) {
        self.right = self.right.max(PAGE_WIDTH);
        self.heading(title);
        self.paragraphs(preface);
        self.legend(panels);
        self.panels(panels);
    }

    /// Adds a picture, with its caption as the heading. Its figures and panels follow, and then the `notes`.
    pub fn picture(&mut self, picture: &Picture, notes: &[String]) {
        let side = side_alone(picture);
        let board = Block { caption: "", ..Block::of_picture(picture, side) };
        let figures: Vec<Block> = picture.figures.iter().map(|figure| Block::of_figure(figure, side)).collect();
        let in_a_row: f64 = [&board].into_iter().chain(&figures).map(|block| GUTTER + block.size[0]).sum();
        let shared = if picture.panels.is_empty() { in_a_row.min(PAGE_WIDTH) } else { PAGE_WIDTH };
        self.right = self.right.max(NARROWEST).max(shared).max(GUTTER + board.size[0]);
        self.heading(&picture.caption);
        self.legend([picture].into_iter().chain(&picture.panels));
        self.flow([board].into_iter().chain(figures));
        self.panels(&picture.panels);
        self.bottom += LINE_HEIGHT / 2.0;
        self.paragraphs(picture.extent().map(|extent| format!("The picture shows {extent}.")).as_slice());
        self.paragraphs(notes);
    }

    /// A whole SVG document that has only the picture, with its legend in a column on the right.
    #[cfg(feature = "cli")]
    pub fn slide(picture: &Picture) -> String {
        let mut sheet = Self::default();
        sheet.flow([Block { caption: "", ..Block::of_picture(picture, side_alone(picture)) }].into_iter());
        let (left, mut baseline) = (sheet.right + GUTTER / 2.0, 1.5 * LINE_HEIGHT);
        each_meaning([picture], |mark, width| {
            baseline += LINE_HEIGHT + 4.0;
            sheet.body += &legend_entry(mark, left, baseline);
            sheet.right = sheet.right.max(left + width - GUTTER);
        });
        sheet.bottom = sheet.bottom.max(baseline);
        sheet.finish()
    }

    /// The whole SVG document.
    pub fn finish(self) -> String {
        xml::open(self.right + GUTTER, self.bottom + LINE_HEIGHT) + &self.body + "</svg>\n"
    }

    /// The width available to a line of text, in pixels.
    fn measure(&self) -> f64 {
        self.right.min(PAGE_WIDTH) - GUTTER
    }

    fn heading(&mut self, title: &str) {
        self.bottom += if self.body.is_empty() { 6.0 } else { LINE_HEIGHT };
        for line in wrapped(title, (self.measure() / BOLD_LETTER) as usize) {
            self.bottom += 22.0;
            self.body += &xml::text(GUTTER, self.bottom, "font-size=\"16\" font-weight=\"bold\"", line);
        }
        self.bottom += 4.0;
    }

    /// Adds paragraphs of text. A paragraph that begins with a space is an item of a list, and is indented.
    fn paragraphs(&mut self, paragraphs: &[String]) {
        for paragraph in paragraphs {
            let (indent, gap) = if paragraph.starts_with(' ') { (20.0, 0.0) } else { (0.0, 4.0) };
            self.bottom = self.paragraph(paragraph, GUTTER + indent, self.bottom + gap, self.measure() - indent);
        }
    }

    /// Adds one paragraph, wrapped to `width` pixels, and returns the baseline of its last line.
    fn paragraph(&mut self, text: &str, left: f64, top: f64, width: f64) -> f64 {
        wrapped(text, (width / LETTER) as usize).iter().fold(top, |above, line| {
            self.body += &xml::text(left, above + LINE_HEIGHT, "", line);
            above + LINE_HEIGHT
        })
    }

    fn legend<'a>(&mut self, pictures: impl IntoIterator<Item = &'a Picture<'a>>) {
        let mut left = f64::INFINITY;
        self.bottom += 4.0;
        each_meaning(pictures, |mark, width| {
            if left + width > GUTTER + self.measure() {
                (left, self.bottom) = (GUTTER, self.bottom + LINE_HEIGHT + 2.0);
            }
            self.body += &legend_entry(mark, left, self.bottom);
            left += width;
        });
    }

    /// Adds the panels, three to a row. A row gets fewer panels if the board's squares would otherwise be too small.
    fn panels(&mut self, panels: &[Picture]) {
        let longest = f64::from(panels.iter().map(|panel| panel.frame.width).fold(1, u32::max));
        let panel_width = |across: f64| PAGE_WIDTH / across - GUTTER;
        let fits = |&across: &f64| across <= panels.len() as f64 && panel_width(across) / longest >= 20.0;
        let width = panel_width([3.0, 2.0].into_iter().find(fits).unwrap_or(1.0));
        self.flow(panels.iter().map(|panel| {
            let side = (width / f64::from(panel.frame.width)).min(PAGE_WIDTH / f64::from(panel.frame.height)).min(36.0);
            let block = Block::of_picture(panel, if side >= 1.0 { side.floor() } else { side });
            Block { size: [width, block.size[1]], ..block }
        }));
    }

    /// Places blocks side by side, in as many rows as they need.
    fn flow<'a>(&mut self, blocks: impl Iterator<Item = Block<'a>>) {
        let (mut left, mut top) = (f64::INFINITY, 0.0);
        for Block { svg, size: [width, height], caption } in blocks {
            if left + width > self.right + 0.5 {
                (left, top) = (GUTTER, self.bottom + 2.0 * LINE_HEIGHT);
            }
            self.body += &format!("<g transform=\"translate({left:.0} {top:.0})\">\n{svg}</g>\n");
            self.bottom = self.bottom.max(self.paragraph(caption, left, top + height, width));
            self.right = self.right.max(left + width);
            left += width + GUTTER;
        }
    }
}

/// Calls `visit(mark, width)` once for each entry in the legend of `pictures`. A [`Mark`] is something drawn on a
/// board, with a text that says what it means. Marks with the same text share one entry. `width` is the entry's width
/// in pixels.
fn each_meaning<'a>(pictures: impl IntoIterator<Item = &'a Picture<'a>>, mut visit: impl FnMut(&Mark, f64)) {
    let (mut marks, mut ground, mut seen) = (Vec::<&Mark>::new(), Vec::new(), Vec::new());
    for picture in pictures {
        ground.extend(picture.ground_legend());
        marks.extend(&picture.marks);
    }
    for mark in ground.iter().chain(marks) {
        if !mark.meaning.is_empty() && !seen.contains(&&mark.meaning) {
            seen.push(&mark.meaning);
            visit(mark, 40.0 + LETTER * mark.meaning.len() as f64);
        }
    }
}

/// The side of a square, in pixels, for a picture that is drawn at full size rather than as a panel.
fn side_alone(picture: &Picture) -> f64 {
    let (shorter, longer) =
        (picture.frame.width.min(picture.frame.height), picture.frame.width.max(picture.frame.height));
    let side = match longer {
        ..=32 => (520 / longer.max(1)).clamp(26, 52),
        _ => (1100 / longer).clamp(if shorter < 60 { 8 } else { 3 }, 26),
    };
    f64::from(side).min(16_000.0 / f64::from(longer))
}

impl<'a> Block<'a> {
    fn of_picture(picture: &'a Picture, side: f64) -> Self {
        let mut svg = String::new();
        picture.write_axes(&mut svg, 0.0, 0.0, side, 15.0);
        picture.write_framed(&mut svg, 0.0, 0.0, side);
        let size = [picture.frame.width, picture.frame.height].map(|squares| side * f64::from(squares));
        Self { svg, size, caption: &picture.caption }
    }

    fn of_figure(figure: &'a Figure, side: f64) -> Self {
        let (svg, [width, height]) = figure.to_svg(side);
        Self { svg, size: [width.max(NARROWEST_CAPTION), height], caption: &figure.caption }
    }
}
