//! Draws the reason why a board has no route. The picture shows only the part of the board that the reason concerns.
//!
//! The user may fix some edges in advance. A *given line* is an edge that must be used, and a *given cross* is an edge
//! that must not be used.
//!
//! An *exit* of a region (a set of squares) is an edge that leaves the region. The board is coloured as a chessboard.
//! An exit is "from white" if its square inside the region is white, and "from black" otherwise.
//!
//! A *lemma* is a constraint on the exits of one region. If a search refuted the board, the reason lists the lemmas
//! that the search relied on.

use super::grinberg::Grinberg;
use super::label;
use crate::argument::{Argument, Lemma, Reason, dead_ends_up_to, edges_from};
use crate::board::{Board, Colour, Edge, Exit, Rectangle, Region};
use crate::draw::{Ink, LONGEST_TALLIED, Picture};
use crate::explain::question::mark_blamed;
use crate::explain::{LARGEST_WHOLE, SMALL_SIDE, frame_around};

/// A lemma's region is marked in the main picture only if it has at most this many squares. Larger regions tend to
/// overlap and hide each other.
const TINY_REGION: usize = 8;
/// At most this many lemmas get a small picture of their own, in addition to the main picture. A larger value would
/// show more of a long refutation, but would make the page longer.
const MOST_PANELS: usize = 12;

impl Reason {
    /// The rectangle of the board that the picture must show. For an [`Argument::Crossings`], part of a very large
    /// region can lie outside the rectangle.
    pub(crate) fn focus(&self, board: &Board) -> Rectangle {
        let ends = |edges: &[Edge]| edges.iter().flat_map(|edge| edge.ends()).collect::<Region>().bounds();
        let of_lemma = |lemma: &Lemma| match lemma {
            Lemma::Balance(balance) => ends(&balance.groups.concat()),
            Lemma::Cut(cut) if !cut.exits.is_empty() => {
                ends(&cut.exits.iter().map(|exit| exit.edge()).collect::<Vec<_>>())
            }
            _ => lemma.region().bounds(),
        };
        let parts = match self.argument() {
            Argument::TooFewSquares => vec![Region::whole(board).bounds()],
            Argument::ColourCount(_) | Argument::Cases(_) | Argument::ParityEquations(_) | Argument::Exhausted => {
                Vec::new()
            }
            Argument::ForcedConflict(square) => vec![Region::from_sorted(*square).bounds()],
            Argument::BadLine { square, .. } => vec![Region::from_sorted([*square]).bounds()],
            Argument::DeadEnd(square) => vec![dead_ends_up_to(board, *square).bounds()],
            Argument::Pendants(parts) => parts.iter().map(|(_, side)| side.bounds()).collect(),
            Argument::SeparateParts { part: region, .. }
            | Argument::CutEdge { side: region, .. }
            | Argument::CutSquare { side: region, .. }
            | Argument::RegionSurplus { region, .. } => vec![region.bounds()],
            Argument::ForcedLoop { steps, .. } => vec![ends(&steps.iter().map(|step| step.edge).collect::<Vec<_>>())],
            Argument::Tables(tables) => vec![super::tables::focus(tables)],
            Argument::GrinbergSum(argument) => vec![super::grinberg::focus(argument)],
            Argument::Crossings { hall, pockets } => {
                let others = ends(&edges_from(&hall.region.exits(board), hall.colour.other()));
                let regions = pockets.iter().map(|pocket| &pocket.region).chain([&hall.region]);
                let whole =
                    regions.map(|region| region.bounds().filter(|all| all.width.max(all.height) <= LARGEST_WHOLE));
                let exits = pockets.iter().map(|pocket| of_lemma(&Lemma::Cut(pocket.clone())));
                exits.chain([others]).chain(whole).collect()
            }
            Argument::Search { core, .. } => core.lemmas.iter().map(of_lemma).chain([core.window.bounds()]).collect(),
        };
        parts.into_iter().flatten().reduce(Rectangle::hull).unwrap_or(board.frame())
    }

    /// The picture of the reason. Every given line and cross of `board` is marked as a cause of the contradiction.
    pub(crate) fn picture<'a>(&'a self, board: &'a Board) -> Picture<'a> {
        let mut picture = self.picture_without_given_edges(board);
        mark_blamed(board, &mut picture);
        let mut picture = picture.with_ends();
        if let Argument::Cases(cases) = self.argument() {
            super::cases::number(cases, &mut picture);
        }
        picture
    }

    /// The picture of one case in a proof by cases. Here `board` is a modified copy of the user's board. The
    /// edges that the case has decided are stored in `board` as given lines and crosses.
    ///
    /// If Grinberg's theorem refutes the case, the given lines are not drawn. That argument does not use the lines, and
    /// they would hide the argument's own marks.
    pub(crate) fn picture_in_a_case<'a>(&'a self, board: &'a Board) -> Picture<'a> {
        let mut picture = self.picture_without_given_edges(board);
        match self.argument() {
            Argument::GrinbergSum(_) => picture.cross(board.crosses().collect(), Ink::Wash, "ruled out".into()),
            _ => super::cases::mark_known(board, &mut picture),
        }
        let mut picture = picture.with_ends();
        // The modified `board` sometimes represents the possible ends of a tour as doors (gaps in the outer wall). The
        // user's board might not have these doors, so the legend calls them "possible ends".
        let doors = picture.marks.iter_mut().filter(|mark| mark.meaning == "doors" && mark.symbol == 'D');
        doors.for_each(|mark| mark.meaning = "possible ends".into());
        picture
    }

    fn picture_without_given_edges<'a>(&'a self, board: &'a Board) -> Picture<'a> {
        let mut picture = Picture::new(board);
        picture.frame = frame_around(self.focus(board), board);
        picture.chequered = matches!(
            self.argument(),
            Argument::ColourCount(_)
                | Argument::RegionSurplus { .. }
                | Argument::Crossings { .. }
                | Argument::Search { .. }
        );
        match self.argument() {
            Argument::TooFewSquares => picture.shade(Region::whole(board), 'o', Ink::Focus, "the open squares"),
            Argument::ColourCount(_) if board.rows().max(board.cols()) <= LONGEST_TALLIED => {
                picture.shade(Region::whole(board), 'o', Ink::Wash, "the open squares");
                picture.tally(&Region::whole(board));
            }
            Argument::ColourCount(_) | Argument::Exhausted => {}
            Argument::Cases(cases) => super::cases::mark(cases, &mut picture),
            Argument::ParityEquations(argument) => super::equations::mark(argument, &mut picture),
            Argument::ForcedConflict(square) => {
                picture.shade(Region::from_sorted(*square), '!', Ink::Alarm, "the contradiction")
            }
            Argument::BadLine { square, .. } => {
                picture.shade(Region::from_sorted([*square]), '!', Ink::Alarm, "where the lines go wrong");
            }
            Argument::DeadEnd(square) => {
                let all = dead_ends_up_to(board, *square);
                let meaning = if all.len() == 1 { "the dead end" } else { "the dead ends" };
                let ways_in = all.exits(board);
                // If an end of the tour is not fixed, the chessboard colours restrict where it may lie. So show the
                // colours.
                picture.chequered = board.ends().free.total() > 0;
                picture.shade(all, '!', Ink::Alarm, meaning);
                picture.point_out(ways_in, '+', Ink::Calm, "the only way in".into());
            }
            Argument::Pendants(parts) => {
                for (index, (_, side)) in parts.iter().enumerate() {
                    picture.shade(side.clone(), label(index), Ink::Wash, "regions where the tour must start or end");
                }
                picture.shade(parts.iter().map(|&(square, _)| square).collect(), '!', Ink::Alarm, "the only way in");
            }
            Argument::SeparateParts { part, .. } => picture.shade(part.clone(), 'o', Ink::Focus, "the smallest part"),
            Argument::CutEdge { edge, side } => {
                picture.shade(side.clone(), 'o', Ink::Wash, "cut off");
                picture.point_out(exits_of(&[*edge], Colour::White), '!', Ink::Alarm, "the only way in".into());
            }
            Argument::CutSquare { square, side } => {
                picture.shade(side.clone(), 'o', Ink::Wash, "cut off");
                picture.shade(Region::from_sorted([*square]), '!', Ink::Alarm, "the only way in");
            }
            Argument::ForcedLoop { region, steps } => {
                picture.shade(region.clone(), '*', Ink::Focus, "the loop");
                let edges = |used| steps.iter().filter(|step| step.used == used).map(|step| step.edge).collect();
                picture.draw_lines(edges(true), Ink::Wash, "forced".into());
                picture.cross(edges(false), Ink::Wash, "ruled out: a square already uses two edges".into());
                picture.number(&super::forcing_squares(steps));
            }
            Argument::RegionSurplus { region, colour } => {
                let exits = &edges_from(&region.exits(board), *colour);
                picture.shade(region.clone(), 'o', Ink::Focus, "the region");
                picture.tally(region);
                let meaning = format!("its exits from {colour} squares");
                picture.point_out(exits_of(exits, *colour), '!', Ink::Alarm, meaning);
            }
            Argument::Tables(tables) => super::tables::mark(tables, board, &mut picture),
            Argument::GrinbergSum(argument) => Grinberg::new(argument, board).mark(&mut picture),
            Argument::Crossings { hall, pockets } => {
                // This is a pigeonhole argument. For example, a central region (the *hall*) has exits from white that
                // lead to 4 side regions (the *pockets*). The route must use one such exit for each pocket. But the
                // hall's numbers of white and black squares imply that the route can use at most 3 such exits.
                let other = hall.colour.other();
                picture.shade(hall.region.clone(), 'o', Ink::Wash, "the hall");
                for (index, pocket) in pockets.iter().enumerate() {
                    picture.shade(pocket.region.clone(), label(index), Ink::Focus, "pockets");
                }
                let shared = pockets.iter().flat_map(|pocket| pocket.region.squares());
                let shared = shared.filter(|&square| hall.region.contains(square)).collect();
                picture.shade(shared, '&', Ink::Calm, "in both the hall and a pocket");
                // The picture covers pairs of white and black squares with dominoes, so that the uncovered squares show
                // a region's surplus of one colour. Dominoes must not overlap. So a pocket gets no dominoes if it
                // overlaps `tiled`, which is the union of the regions that already have dominoes.
                let mut tiled = hall.region.clone();
                picture.tally(&hall.region);
                for pocket in pockets {
                    if !pocket.region.squares().any(|square| tiled.contains(square)) {
                        picture.lay_dominoes(&pocket.region);
                        tiled = Region::union([&tiled, &pocket.region]);
                    }
                }
                let others = exits_of(&edges_from(&hall.region.exits(board), other), other);
                picture.point_out(others, '+', Ink::Calm, format!("the hall's exits from {other}"));
                let meaning = format!("the hall's exits from {} that the pockets need", hall.colour);
                picture.point_out(exits_of(&hall.groups.concat(), hall.colour), '!', Ink::Alarm, meaning);
            }
            Argument::Search { core, .. } => {
                picture.shade(core.window.clone(), 'o', Ink::Wash, "squares whose edges the argument counts");
                let lemmas = || core.lemmas.iter().enumerate();
                for (index, lemma) in lemmas().filter(|(_, lemma)| lemma.region().len() <= TINY_REGION) {
                    picture.shade(lemma.region().clone(), label(index), Ink::Focus, "the smallest regions");
                }
                let is_small = picture.frame.width.max(picture.frame.height) <= 2 * SMALL_SIDE;
                for (index, lemma) in lemmas().filter(|_| is_small).take(MOST_PANELS) {
                    picture.panels.push(panel(board, picture.frame, label(index), lemma));
                }
            }
        }
        picture
    }
}

/// A small picture of one lemma. Each lemma gets its own picture, since the regions of several lemmas may overlap.
fn panel<'a>(board: &'a Board, frame: Rectangle, label: char, lemma: &Lemma) -> Picture<'a> {
    let mut panel = Picture::new(board);
    (panel.frame, panel.chequered) = (frame, true);
    panel.shade(lemma.region().clone(), 'o', Ink::Focus, "the region");
    panel.tally(lemma.region());
    let (exits, rule) = match lemma {
        Lemma::Balance(balance) => {
            (exits_of(&balance.groups.concat(), balance.colour), format!("at most {} used", balance.at_most))
        }
        _ => (lemma.region().exits(board), "an exit must be used".into()),
    };
    panel.point_out(exits, '!', Ink::Alarm, "its exits".into());
    panel.caption = format!("{label}: {rule}");
    panel
}

fn exits_of(edges: &[Edge], from: Colour) -> Vec<Exit> {
    edges.iter().map(|&edge| Exit::along(edge, from)).collect()
}
