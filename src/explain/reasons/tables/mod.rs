//! An argument by tables, in words, in a picture and as JSON: all the cuts, and at the decisive one
//! the crossings that each side allows.

use std::collections::{BTreeMap, BTreeSet};

use serde::ser::SerializeMap;

use crate::argument::{Content, CutTables, Part};
use crate::board::{Board, Colour, Edge, Exit, Fields, Rectangle, Region, entries};
use crate::draw::{Ink, Picture};
use crate::text::{counted, items, list};

const SIDES: [char; 2] = ['A', 'B'];
/// The crossings of each side that get a picture, and the squares shown around the cut in it.
const MOST_PANELS: usize = 3;
const PANEL_MARGIN: u32 = 4;
/// The cuts around smaller parts would only clutter the picture.
const SMALLEST_PART_SHOWN: usize = 16;

/// Where a path that crosses the decisive cut has its other end, on one side.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Beyond {
    /// It comes back by this edge of the cut.
    Cut(usize),
    OtherExit,
    /// The tour's first square, or its last.
    End(usize),
}

/// A pattern as it looks from the cut.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Crossing {
    /// The edges of the cut that it uses, by their places.
    used: Vec<usize>,
    /// Each path once, from an edge of the cut.
    paths: Vec<(usize, Beyond)>,
    holds_end: [bool; 2],
}

/// The cut between the last two parts, and what each allows there.
struct Decisive {
    parts: [usize; 2],
    cut: Vec<Edge>,
    allowed: [BTreeSet<Crossing>; 2],
}

impl Decisive {
    fn of(tables: &CutTables) -> Option<Self> {
        let parts = tables.decisive()?;
        let [first, second] = parts.map(|part| &tables.parts[part]);
        let cut: Vec<Edge> = first.exits.iter().copied().filter(|exit| second.exits.contains(exit)).collect();
        let allowed =
            [first, second].map(|part| part.patterns.iter().map(|paths| Crossing::of(part, paths, &cut)).collect());
        Some(Self { parts, cut, allowed })
    }

    /// For each set of edges that both sides can use, why they still do not fit.
    fn clashes(&self, is_tour: bool) -> Vec<String> {
        let using =
            |side: usize, used: &[usize]| self.allowed[side].iter().filter(|own| own.used == used).collect::<Vec<_>>();
        let sets: BTreeSet<&Vec<usize>> = self.allowed[0].iter().map(|crossing| &crossing.used).collect();
        let clash = |used: &Vec<usize>| {
            let (first, second) = (using(0, used), Some(using(1, used)).filter(|second| !second.is_empty())?);
            let share_an_end = |a: &Crossing, b: &Crossing| (0..2).any(|end| a.holds_end[end] && b.holds_end[end]);
            let sharing: Vec<bool> = first.iter().flat_map(|a| second.iter().map(|b| share_an_end(a, b))).collect();
            let closes = if is_tour {
                "their paths close a loop or end the tour too soon"
            } else {
                "their paths close a loop that misses some squares"
            };
            let causes = [(true, "each needs the same end of the tour"), (false, closes)];
            let causes: Vec<&str> =
                causes.into_iter().filter(|(is, _)| sharing.contains(is)).map(|(_, cause)| cause).collect();
            Some(format!("{}: {}", edges_in_words(used), causes.join(", or ")))
        };
        sets.into_iter().filter_map(clash).collect()
    }
}

impl Crossing {
    fn of(part: &Part, paths: &[[u8; 2]], cut: &[Edge]) -> Self {
        let beyond = |place: u8| match part.exits.get(usize::from(place)) {
            Some(exit) => cut.iter().position(|edge| edge == exit).map_or(Beyond::OtherExit, Beyond::Cut),
            None => Beyond::End(usize::from(place) - part.exits.len()),
        };
        let ends = || paths.iter().map(|path| path.map(beyond));
        let on_cut = |end| if let Beyond::Cut(edge) = end { Some(edge) } else { None };
        let mut used: Vec<usize> = ends().flatten().filter_map(on_cut).collect();
        let mut paths: Vec<_> = ends().filter_map(|[a, b]| Some((on_cut(a.min(b))?, a.max(b)))).collect();
        used.sort_unstable();
        paths.sort_unstable();
        Self { used, paths, holds_end: [0, 1].map(|end| ends().flatten().any(|held| held == Beyond::End(end))) }
    }

    fn in_words(&self) -> String {
        let paths = self.paths.iter().map(|&(from, beyond)| match beyond {
            Beyond::Cut(back) => format!("{} to {}", from + 1, back + 1),
            Beyond::OtherExit => format!("{} onward", from + 1),
            Beyond::End(end) => format!("{} to the {}", from + 1, ["start", "end"][end]),
        });
        if self.paths.is_empty() { "no edge".into() } else { paths.collect::<Vec<_>>().join(", ") }
    }
}

fn edges_in_words(used: &[usize]) -> String {
    let numbers: Vec<usize> = used.iter().map(|edge| edge + 1).collect();
    if used.is_empty() { "by no edge".into() } else { format!("by {}", list(&numbers)) }
}

pub fn sentences(tables: &CutTables, board: &Board) -> Vec<String> {
    let (route, last) = (board.goal().noun(), tables.parts.len() - 1);
    let method = format!(
        "Once the forced moves are made, {} can be cut up through at most {} at a time. For each part a table lists the ways \
         through it: which exits the {route} uses, and how its paths pair them. Each table follows from those of the parts inside.",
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
    for ((name, part), allowed) in SIDES.into_iter().zip(decisive.parts).zip(&decisive.allowed) {
        let words: BTreeSet<(&Vec<usize>, String)> =
            allowed.iter().map(|crossing| (&crossing.used, crossing.in_words())).collect();
        lines.push(format!(
            "{name} is {}. Its paths can cross the cut in {}:",
            tables.region(part).outline(board),
            counted(words.len(), "way")
        ));
        lines.extend(items(words.into_iter().map(|(_, words)| words)));
    }
    let mut paths = decisive.allowed.iter().flatten().flat_map(|crossing| &crossing.paths);
    if paths.any(|path| path.1 == Beyond::OtherExit) {
        lines.push("A path that goes \"onward\" leaves its side by an exit that is not on this cut.".into());
    }
    match decisive.clashes(board.goal().is_tour()) {
        clashes if clashes.is_empty() => {
            lines.push("The two sides must use the same edges, and no way of A has those of a way of B.".into())
        }
        clashes => {
            lines.push("The two sides must use the same edges. That leaves only these, and each fails:".into());
            lines.extend(items(clashes.into_iter()));
        }
    }
    lines
}

pub fn focus(tables: &CutTables) -> Option<Rectangle> {
    tables.region(tables.parts.len() - 1).bounds()
}

pub fn mark<'a>(tables: &CutTables, board: &'a Board, picture: &mut Picture<'a>) {
    let as_exits = |edges: &[Edge]| edges.iter().map(|&edge| Exit::along(edge, Colour::White)).collect();
    let decisive = Decisive::of(tables);
    let sides: Vec<Region> = sides(tables).into_iter().map(|part| tables.region(part)).collect();
    let shade = |picture: &mut Picture| {
        for ((name, side), ink) in SIDES.into_iter().zip(&sides).zip([Ink::Wash, Ink::Focus]) {
            picture.shade(side.clone(), name, ink, format!("side {name}"));
        }
    };
    shade(picture);
    let cut = decisive.as_ref().map_or(&[][..], |decisive| &decisive.cut);
    let others: BTreeSet<Edge> = tables.cuts(SMALLEST_PART_SHOWN).concat().into_iter().collect();
    picture.point_out(as_exits(&Vec::from_iter(others)), '+', Ink::Calm, "the cuts around parts".into());
    picture.point_out(as_exits(&tables.widest_cut), '=', Ink::Focus, "the widest cut".into());
    picture.point_out(as_exits(cut), '!', Ink::Alarm, "the decisive cut".into());
    let around = cut.iter().flat_map(|edge| edge.ends()).collect::<Region>().bounds();
    let Some((decisive, around)) = decisive.as_ref().zip(around) else { return };
    for (side, (name, allowed)) in SIDES.into_iter().zip(&decisive.allowed).enumerate() {
        let by_words: BTreeMap<_, _> = allowed.iter().map(|own| ((&own.used, own.in_words()), own)).collect();
        for ((_, words), crossing) in by_words.into_iter().take(MOST_PANELS) {
            let mut panel = Picture::new(board);
            (panel.frame, panel.caption) = (around.grown(PANEL_MARGIN, board), format!("{name}: {words}"));
            shade(&mut panel);
            let edges = |used| {
                (0..)
                    .zip(cut)
                    .filter(|(place, _)| crossing.used.contains(place) == used)
                    .map(|(_, &edge)| edge)
                    .collect()
            };
            panel.link(edges(true), Ink::Alarm, "used".into());
            panel.cross(edges(false), Ink::Alarm, "not used".into());
            let own_ends = cut.iter().filter_map(|edge| edge.ends().into_iter().find(|&end| sides[side].contains(end)));
            (1..).zip(own_ends).for_each(|(number, end)| panel.label(end, number.to_string()));
            picture.panels.push(panel);
        }
    }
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

/// The two parts at the decisive cut, or the one that has no pattern by itself.
fn sides(tables: &CutTables) -> Vec<usize> {
    tables.decisive().map_or(vec![tables.parts.len() - 1], Vec::from)
}
