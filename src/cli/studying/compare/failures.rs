//! `compare --save-failures`: saves each board on which a contender (an engine or an outside program) failed, so that
//! the failure can be reproduced.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::board::Board;
use crate::cli::console::Console;
use crate::cli::files;
use crate::cli::printer::fitting;
use crate::format::{Format, write_boards};
use crate::lab::compare::Contender;

/// A file name includes at most this many characters of a contender's name, which can be a long command line. A higher
/// limit would make similar names easier to tell apart, but the file name could become too long for the file system.
const LONGEST_STEM: usize = 40;

/// The folder in which the boards are saved.
pub struct Folder<'a> {
    path: &'a Path,
    /// Each contender's name, made safe for a file name. No two of these names are equal, even if case is ignored.
    stems: Vec<String>,
}

impl<'a> Folder<'a> {
    /// Creates the folder if necessary. Also checks that it is writable, so that an error is reported before the
    /// comparison starts.
    pub fn open(path: &'a Path, contenders: &[Contender]) -> Result<Self> {
        std::fs::create_dir_all(path).with_context(|| format!("cannot make the folder {}", path.display()))?;
        let mut folder = Self { path, stems: Vec::new() };
        for contender in contenders {
            let plain = |letter: char| if letter.is_alphanumeric() || letter == '-' { letter } else { '_' };
            let mut stem: String = contender.name.chars().take(LONGEST_STEM).map(plain).collect();
            while folder.stems.iter().any(|earlier| earlier.to_lowercase() == stem.to_lowercase()) {
                stem.push('_');
            }
            folder.stems.push(stem);
        }
        files::check_writable(&folder.file(1, 0))?;
        Ok(folder)
    }

    fn file(&self, number: usize, contender: usize) -> PathBuf {
        self.path.join(format!("board-{number}-{}.in", self.stems[contender]))
    }

    /// Saves `board`, on which `contender` failed, and returns the file's path. The file format depends on the board,
    /// since not every format can record walls, pre-drawn lines or the ends of a tour.
    pub fn save(&self, number: usize, contender: usize, board: &Board, console: &Console) -> Result<PathBuf> {
        let (path, mut text) = (self.file(number, contender), Vec::new());
        let has_lines = board.given().is_some() && Format::Pzprv3.require_fit(board).is_ok();
        let format = if has_lines { Format::Pzprv3 } else { fitting(board) };
        write_boards(&mut text, [board], format)?;
        files::write(&path, console, |out| out.write_all(&text)).map(|()| path)
    }
}
