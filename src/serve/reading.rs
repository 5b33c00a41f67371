//! Reads a list of boards from the text or the file that the browser page sends. It accepts the same formats and
//! settings as the command line.

use std::num::NonZeroU32;

use serde::Deserialize;
use serde_json::{Value, json};

use super::limits;
use super::refusal::Refusal;
use super::sketch::Sketch;
use crate::format::{Caveat, Content, Format, Reading};
use crate::run::Options;
use crate::text::counted;

/// The boards that were read from one input. If the input has too many boards or too many squares in total, the later
/// boards are left out.
#[derive(Default)]
pub struct Shelf {
    boards: Vec<Sketch>,
    are_mazes: bool,
    /// Warnings for the user about how the boards were read.
    notes: Vec<String>,
}

impl Shelf {
    /// Adds `board` and returns true, unless that would exceed a limit. In that case, adds a warning and returns false.
    pub fn add(&mut self, board: Sketch) -> bool {
        let squares = self.boards.iter().chain([&board]).map(Sketch::area).sum::<usize>();
        let fits = self.boards.len() < limits::SHELF_BOARDS && squares <= limits::SHELF_SQUARES;
        if fits {
            self.boards.push(board);
        } else {
            self.notes.push(format!("the page takes only the first {}", counted(self.boards.len(), "board")));
        }
        fits
    }

    pub fn add_maze(&mut self, maze: Sketch) -> bool {
        self.are_mazes = true;
        self.add(maze)
    }

    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    pub fn to_json(&self) -> Value {
        json!({"boards": self.boards, "mazes": self.are_mazes, "notes": self.notes})
    }

    /// Adds the next board of `content`. Returns false if there is no next board, or if that board exceeds a limit.
    fn take_from(&mut self, content: &mut Content) -> Result<bool, Refusal> {
        let Content::Boards(reader) = content else {
            return content.next_plan()?.map_or(Ok(false), |(plan, _)| Ok(self.add_maze(Sketch::of_plan(&plan)?)));
        };
        let Some(entry) = reader.next_entry()? else {
            let doubt = "the numbers were read as sizes and coordinates (the contest format); if they are a grid \
                         of digits, enter a legend such as open=0,blocked=1 in the Marks field";
            self.notes.extend(reader.resembles_a_matrix().then(|| doubt.into()));
            return Ok(false);
        };
        let sketch = Sketch::of_entry(&entry)?;
        let caveat = entry.caveat.map(|caveat| match caveat {
            Caveat::VariantRules => "is marked as having variant rules, which are ignored",
            Caveat::Margin => "has empty outer rows or columns; they are read as squares, but may be only a margin",
            Caveat::OneLine => "is read as one row; to split it into several, put a line `ROWS COLS` above it",
            Caveat::SparePixels => "has leftover pixels at its right or bottom, too few for a square; they are ignored",
        });
        self.notes.extend(caveat.map(|caveat| format!("board {} {caveat}", self.boards.len() + 1)));
        Ok(self.add(sketch))
    }
}

/// The settings for reading boards. Each field corresponds to the command-line flag of the same name.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spelling {
    from: Option<String>,
    legend: Option<String>,
    encoding: Option<String>,
    cell: Option<NonZeroU32>,
    threshold: Option<f64>,
    #[serde(default)]
    invert: bool,
}

pub fn format_named(name: &str) -> Result<Format, Refusal> {
    Format::ALL.iter().copied().find(|format| format.name() == name).ok_or(Refusal::Unfit("the format is not known"))
}

impl Spelling {
    /// Reads the boards in `bytes`. Fails if the first board is invalid. If a later board is invalid, returns the
    /// boards before it, with the error as a warning.
    pub fn read(&self, bytes: &[u8], options: &Options) -> Result<Shelf, Refusal> {
        let mut settings = self.settings()?;
        settings.watch = options.meter().watch().clone();
        let (mut content, mut shelf) = (settings.content("the input", bytes)?, Shelf::default());
        let for_text = self.from.is_some() || self.legend.is_some() || self.encoding.is_some();
        let for_images = self.cell.is_some() || self.threshold.is_some() || self.invert;
        match content.is_image() {
            true if for_text => shelf.notes.push("the settings for text have no effect on an image".into()),
            false if for_images => shelf.notes.push("the settings for images have no effect on text".into()),
            _ => {}
        }
        loop {
            options.meter().watch().check()?;
            match shelf.take_from(&mut content) {
                Ok(true) => {}
                Ok(false) if shelf.boards.is_empty() => return Err(Refusal::Unfit("the input holds no board")),
                Ok(false) => return Ok(shelf),
                Err(refusal) if shelf.boards.is_empty() => return Err(refusal),
                Err(refusal) => {
                    let boards = counted(shelf.boards.len(), "board");
                    shelf.notes.push(format!("reading stopped after {boards}: {refusal}"));
                    return Ok(shelf);
                }
            }
        }
    }

    fn settings(&self) -> Result<Reading, Refusal> {
        let format = self.from.as_deref().map(format_named).transpose()?;
        if self.legend.is_some() && format.is_some_and(|format| format != Format::Grid) {
            return Err(Refusal::Unfit("the Marks field is only for grids; clear it, or choose the format Grid"));
        }
        if self.threshold.is_some_and(|threshold| !(0.0..=100.0).contains(&threshold)) {
            return Err(Refusal::Unfit("the threshold is a percentage from 0 to 100"));
        }
        let mut settings = format.into_iter().fold(Reading::default(), Reading::format);
        settings.pixels.cell = self.cell.unwrap_or(settings.pixels.cell);
        settings.pixels.threshold = self.threshold.unwrap_or(settings.pixels.threshold);
        settings.pixels.invert = self.invert;
        let settings = self.legend.iter().try_fold(settings, |settings, legend| settings.legend(legend))?;
        Ok(self.encoding.iter().try_fold(settings, |settings, label| settings.encoding(label))?)
    }
}
