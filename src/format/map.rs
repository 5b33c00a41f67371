//! The `.map` files of the Moving AI Lab's pathfinding benchmarks.

use std::io::{self, Write};

use super::rows::{Alphabet, Rows, Symbol, write_rows};
use crate::board::Board;
use crate::text::{Lines, ReadError, quoted};

const ALPHABET: Alphabet = Alphabet {
    symbol: |character| match character.to_ascii_uppercase() {
        '.' | 'G' | 'S' => Some(Symbol::Open),
        '@' | 'O' | 'T' | 'W' => Some(Symbol::Blocked),
        _ => None,
    },
    legend: "a map has `.`, `G` or `S` for open and `@`, `O`, `T` or `W` for blocked",
};

/// Whether a line opens a map.
pub fn looks_like(line: &str) -> bool {
    line.len() < 100 && line.to_ascii_lowercase().split_whitespace().eq(["type", "octile"])
}

/// The next map, or `None` after the last.
pub fn read(lines: &mut Lines) -> Result<Option<Board>, ReadError> {
    if !lines.advance_to_text()? {
        return Ok(None);
    }
    if !looks_like(&lines.text()) {
        return Err(lines.error(format!("expected `type octile`, but found {}", quoted(&lines.text()))));
    }
    let (mut height, mut width) = (None, None);
    let (height, width) = loop {
        lines.require("the line `map`")?;
        let line = lines.text().to_ascii_lowercase();
        let size = |word: &str| word.parse::<u32>().map_err(|error| lines.error(format!("{}: {error}", quoted(word))));
        match (&line.split_whitespace().take(3).collect::<Vec<_>>()[..], height, width) {
            (["height", word], None, _) => height = Some(size(word)?),
            (["width", word], _, None) => width = Some(size(word)?),
            (["map"], Some(height), Some(width)) => break (height, width),
            _ => {
                return Err(
                    lines.error(format!("expected `height H`, `width W`, then `map`, but found {}", quoted(&line)))
                );
            }
        }
    };
    let board = Rows::read(lines, height, width, &ALPHABET)?;
    if lines.advance_to_text()? {
        lines.hold();
        if !looks_like(&lines.text()) {
            return Err(lines.error(format!("more rows follow than the height of {height} promises")));
        }
    }
    Ok(Some(board))
}

pub fn write(out: &mut dyn Write, board: &Board) -> io::Result<()> {
    writeln!(out, "type octile\nheight {}\nwidth {}\nmap", board.rows(), board.cols())?;
    write_rows(out, board.rows(), board.cols(), |square| if board.is_open(square) { "." } else { "@" })
}
