//! An argument by tables, in words, in a picture and as JSON: all the cuts, and at the decisive one
//! the crossings that each side allows.

mod decisive;
mod picture;

use serde::ser::SerializeMap;

use self::decisive::{Beyond, Decisive, SIDES, sides};
pub use self::picture::mark;
use crate::argument::{Content, CutTables, Part};
use crate::board::{Board, Fields, Rectangle, Region, entries};
use crate::text::{counted, items};

pub fn sentences(tables: &CutTables, board: &Board) -> Vec<String> {
    let (route, last) = (board.goal().noun(), tables.parts.len() - 1);
    let method = format!(
        "Once the forced moves are made, {} can be cut up through at most {} at a time. For each part a table lists the ways \
         through it: which exits the {route} uses, and how its paths pair them. Each table follows from those of the parts inside. \
         That work is too long to show; a certificate has all of it.",
        if tables.parts[last].exits.is_empty() { "the board" } else { "this much of the board" },
        counted(tables.widest_cut.len(), "edge"),
    );
    let is_wide = |part: &Part| matches!(part.content, Content::Wide { .. });
    let wide = tables.parts.iter().any(is_wide).then(|| {
        "A part too wide for that is given every way that its colours allow, less any that a search rules out."
            .to_owned()
    });
    let Some(decisive) = Decisive::of(tables) else {
        let headline = format!("No {route} can run through {}.", tables.region(last).outline(board));
        return [headline, method].into_iter().chain(wide).collect();
    };
    let headline = format!(
        "No way through A fits a way through B, across the {} between them.",
        counted(decisive.cut.len(), "edge")
    );
    let mut lines: Vec<String> = [headline, method].into_iter().chain(wide).collect();
    let numbered: Vec<String> = (1..).zip(&decisive.cut).map(|(number, edge)| format!("{number} is {edge}")).collect();
    lines.extend((!numbered.is_empty()).then(|| format!("Of the edges between A and B, {}.", numbered.join("; "))));
    let ways = [0, 1].map(|side| decisive.ways(side));
    for ((name, part), ways) in SIDES.into_iter().zip(decisive.parts).zip(&ways) {
        let (outline, count) = (tables.region(part).outline(board), counted(ways.len(), "way"));
        lines.push(format!("{name} is {outline}. By its table, its paths can join those edges in just {count}:"));
        lines.extend(items(
            ways.iter().enumerate().map(|(place, way)| format!("{name}{}: {}", place + 1, way.in_words())),
        ));
    }
    if ways.iter().flatten().flat_map(|way| &way.paths).any(|path| path.1 == Beyond::OtherExit) {
        lines.push("A path that goes \"onward\" leaves its side for the squares that are in neither A nor B.".into());
    }
    let pairs: Vec<[usize; 2]> = decisive.pairs().collect();
    lines.push(match pairs.len() {
        0 => "The two sides must use the same edges, and no way of A has those of a way of B.".into(),
        1 => "The two sides must use the same edges. Only one pair of ways does, and it fails:".into(),
        count => format!("The two sides must use the same edges. Only {count} pairs of ways do, and each fails:"),
    });
    let clash = |[a, b]: [usize; 2]| format!("A{} with B{}: {}", a + 1, b + 1, decisive.clash(ways[0][a], ways[1][b]));
    lines.extend(items(pairs.into_iter().map(clash)));
    lines
}

pub fn focus(tables: &CutTables) -> Option<Rectangle> {
    tables.region(tables.parts.len() - 1).bounds()
}

impl Fields for CutTables {
    fn fields<M: SerializeMap>(&self, board: &Board, map: &mut M) -> Result<(), M::Error> {
        let sides: Vec<Side> = sides(self).into_iter().map(|part| Side(self.region(part), &self.parts[part])).collect();
        let cut = Decisive::of(self).map(|decisive| decisive.cut).unwrap_or_default();
        entries!(map, "cuts": self.cuts(0), "widest_cut": self.widest_cut, "cut": cut, "sides": Fields::list_to_json(&sides, board));
        Ok(())
    }
}

struct Side<'a>(Region, &'a Part);

impl Fields for Side<'_> {
    fn fields<M: SerializeMap>(&self, board: &Board, map: &mut M) -> Result<(), M::Error> {
        entries!(map, "region": self.0.to_json(board), "exits": self.1.exits, "patterns": self.1.patterns);
        Ok(())
    }
}
