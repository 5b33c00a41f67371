//! Explains a dynamic-programming proof that a board has no route. The explanation is written in words, as a picture
//! and as JSON.
//!
//! The board is split into parts by small cuts. A *pattern* (frontier state) of a part describes how a route could
//! cross the part's boundary. It says which boundary edges are used, and how paths inside the part pair them up. The
//! *table* of a part lists all its possible patterns.
//!
//! The whole computation is too long to show. So the explanation shows only two parts, A and B, whose tables conflict:
//! no pattern of A is compatible with any pattern of B. The cut between A and B is the *decisive* cut.

mod decisive;
mod picture;

use serde::ser::SerializeMap;

use self::decisive::{Decisive, Pattern, SIDES, sides};
pub use self::picture::mark;
use self::picture::{ENLARGED, place_of_number};
use super::{Statement, Subject};
use crate::argument::{CutTables, Part};
use crate::board::{Board, Edge, Fields, Rectangle, Region, entries};
use crate::explain::name_in_picture;
use crate::text::counted;

pub fn statements(tables: &CutTables, board: &Board) -> Vec<Statement> {
    let Some(decisive) = Decisive::of(tables) else {
        let part = tables.region(tables.parts.len() - 1);
        let headline = Statement::from(format!("No {} can run through ", board.goal().noun()));
        let headline = headline
            .then(Statement::term(
                name_in_picture(&part, board, "\"no route can visit all these squares\""),
                squares_of(&part),
            ))
            .then(".");
        return [headline].into_iter().chain([method(tables, board)]).collect();
    };
    let regions = decisive.parts.map(|part| tables.region(part));
    let side = |side: usize| Statement::term(SIDES[side], squares_of(&regions[side]));
    let edges = |words: String, edges: Vec<Edge>| {
        let labels = edges.iter().map(|&edge| place_of_number(edge, &regions[0])).collect();
        Statement::term(words, Subject { edges, labels, ..Subject::default() })
    };
    let used_by = |[name, rest]: [String; 2], pattern: &Pattern| {
        let caption = format!("{name}{rest}");
        edges(name, pattern.used.iter().map(|&place| decisive.cut[place]).collect()).then(rest).beside(caption)
    };

    let headline =
        Statement::from("Every way to cover region ").then(side(0)).then(" conflicts with every way to cover region ");
    let cut = edges(format!("the {}", counted(decisive.cut.len(), "edge")), decisive.cut.clone());
    let mut lines = vec![headline.then(side(1)).then(", at ").then(cut).then(" between them.")];
    lines.push(method(tables, board));
    if !decisive.cut.is_empty() {
        let each = (1..)
            .zip(&decisive.cut)
            .map(|(number, &edge)| edges(format!("edge {number}"), vec![edge]).then(format!(" is {edge}")));
        let numbering = Statement::from("Number the edges between A and B: ").then(Statement::joined(each, "; "));
        lines.push(numbering.then(".").beside(ENLARGED));
    }
    let patterns = [0, 1].map(|side| decisive.patterns(side));
    for (index, (region, patterns)) in regions.iter().zip(&patterns).enumerate() {
        let name = name_in_picture(region, board, format!("as region {}", SIDES[index]));
        let n_patterns = counted(patterns.len(), "pattern");
        let rest = format!(" is {name}. Restricted to the edges between A and B, its table has just {n_patterns}:");
        lines.push(Statement::from("Region ").then(side(index)).then(rest));
        let each = patterns
            .iter()
            .enumerate()
            .map(|(place, pattern)| used_by(Decisive::pattern_in_words(index, place, pattern), pattern));
        lines.extend(Statement::items(each));
    }
    let pairs: Vec<[usize; 2]> = decisive.pairs().collect();
    let rule = Statement::from("Patterns of A and B can be joined only if they use ")
        .then(edges("the same edges".into(), decisive.cut.clone()));
    lines.push(rule.then(match pairs.len() {
        0 => " between A and B. No pair of patterns meets this condition.".into(),
        1 => " between A and B. Only one pair meets this condition, but it fails for another reason:".into(),
        count => format!(" between A and B. Only {count} pairs meet this condition, but they fail for other reasons:"),
    }));
    let each = pairs.into_iter().map(|pair| used_by(decisive.pair_in_words(&patterns, pair), patterns[0][pair[0]]));
    lines.extend(Statement::items(each));
    lines
}

/// The paragraph that tells the reader how the tables are made.
fn method(tables: &CutTables, board: &Board) -> Statement {
    let is_whole = tables.parts[tables.parts.len() - 1].exits.is_empty();
    let widest = Subject { edges: tables.widest_cut.clone(), ..Subject::default() };
    Statement::from("Once the forced moves are made, ")
        .then(if is_whole { "the board" } else { "the area marked in the picture" })
        .then(" is split recursively into parts, by cuts of ")
        .then(Statement::term(format!("at most {}", counted(tables.widest_cut.len(), "edge")), widest))
        .then(format!(
            ". An exit of a part is an edge that leads out of it. For each part, a table lists its patterns. A \
             pattern says which exits the {} uses, and which of them are linked by paths inside the part. Dynamic \
             programming computes each table from the tables of smaller parts. That work is too long to show, but a \
             certificate has all of it.",
            board.goal().noun()
        ))
}

fn squares_of(region: &Region) -> Subject {
    Subject { squares: region.squares().collect(), ..Subject::default() }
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
