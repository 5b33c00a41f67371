//! Presents a repair (the squares to block or open so that a board has a route) in words, as JSON and as a picture.

use std::fmt;

use serde::Serialize;

use super::{Repair, RepairError};
use crate::board::{Region, Square};
use crate::draw::{Ink, Picture};
use crate::text::{counted, list};

#[derive(Default, Serialize)]
struct Line<'a> {
    board: usize,
    edits: Option<usize>,
    lower_bound: Option<usize>,
    optimal: bool,
    block: &'a [Square],
    open: &'a [Square],
    start: Option<Square>,
    moves: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
}

impl Repair {
    /// An SVG document that shows the route on the repaired board, and marks the squares that were blocked or opened.
    pub fn to_svg(&self) -> String {
        let mut shown = self.board.clone();
        self.blocked.iter().for_each(|&square| shown.unblock(square));
        let mut picture = Picture::new(&shown);
        picture.caption = format!("{}.", self.headline());
        picture.draw(self.circuit.edges());
        for (squares, symbol, ink, verb) in
            [(&self.blocked, 'x', Ink::Alarm, "blocked"), (&self.opened, '+', Ink::Calm, "opened")]
        {
            let meaning = format!("{} {verb}", counted(squares.len(), "square"));
            picture.spot(Region::from_sorted(squares.iter().copied()), symbol, ink, meaning);
        }
        picture.with_ends_of(&self.circuit).to_svg()
    }

    fn headline(&self) -> String {
        let edits = counted(self.edits(), "edit");
        let route = format!("{} of {}", self.board.goal().noun(), counted(self.board.open_count(), "square"));
        match self.edits() {
            0 => format!("0 edits: the board already has a {route}"),
            _ if self.is_fewest() => format!("{edits} (the fewest possible) for a {route}"),
            _ => format!("{edits} for a {route}; any repair needs at least {}", self.lower_bound),
        }
    }

    /// What `repair --format json` prints for board `number`.
    pub fn to_json(&self, number: usize) -> impl Serialize {
        Line {
            board: number,
            edits: Some(self.edits()),
            lower_bound: Some(self.lower_bound),
            optimal: self.is_fewest(),
            block: &self.blocked,
            open: &self.opened,
            start: Some(self.circuit.start()),
            moves: Some(self.circuit.to_string()),
            text: None,
        }
    }
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.headline())?;
        for (verb, squares) in [("block", &self.blocked), ("open", &self.opened)] {
            if !squares.is_empty() {
                write!(f, "\n  {verb} {}", list(squares))?;
            }
        }
        Ok(())
    }
}

impl RepairError {
    /// What `repair --format json` prints for board `number` if no repair was found. The object has the same fields as
    /// the object for a successful repair, plus a field `text` that gives the cause.
    pub fn to_json(self, number: usize) -> impl Serialize {
        let lower_bound = (self != Self::Impossible).then_some(0);
        Line { board: number, lower_bound, text: Some(self.to_string()), ..Line::default() }
    }
}
