//! Converts a [`Picture`] to JSON *layers*, which the web page paints on its canvas. A layer lists squares, edges or
//! moves that are all drawn with the same shape and the same colour (`ink`).

use serde_json::{Value, json};

use crate::board::{Rectangle, Region};
use crate::draw::{Badge, EdgeSign, Ink, Label, Mark, Picture, Point, Shape, TINTS};
use crate::serve::numbering::Numbering;

const TINT_INKS: [&str; TINTS] = ["wash", "focus", "guess", "calm"];

pub fn picture_to_json(picture: &Picture, numbering: Numbering) -> Value {
    let Rectangle { x, y, width, height } = picture.frame;
    json!({
        "caption": picture.caption,
        "chequered": picture.chequered,
        "frame": {"left": x, "top": y, "right": x + width, "bottom": y + height},
        "layers": layers(picture, numbering),
    })
}

pub fn layers(picture: &Picture, numbering: Numbering) -> Vec<Value> {
    let lines = picture.lines.iter().map(|lines| numbering.edges(lines.edges()));
    let lines = lines.map(|edges| json!({"shape": "lines", "ink": "route", "items": edges}));
    lines.chain(picture.marks.iter().filter_map(|mark| layer(mark, numbering))).collect()
}

/// Encodes the position of a label as one number. Let s be the index of the label's square in `numbering`. The result
/// is 2s if the label is at the centre of the square, and 2s + 1 if it is at the lower right corner.
pub fn place_of_badge(at: Point, numbering: Numbering) -> u32 {
    let label = Label::new(at, "");
    2 * numbering.square(label.square()) + u32::from(label.is_on_corner())
}

/// Converts one mark of a picture to a layer. Returns `None` for marks that need no layer. For example, the page
/// already draws a route's start and end as part of the board.
fn layer(Mark { shape, symbol, ink, meaning }: &Mark, numbering: Numbering) -> Option<Value> {
    let (name, items) = match shape {
        Shape::Area(region) | Shape::Spots(region) => ("area", numbering.squares(region.squares())),
        Shape::Tinted(_, regions) => ("rooms", numbering.squares(regions.iter().flat_map(Region::squares))),
        Shape::Spare(region) => ("rings", numbering.squares(region.squares())),
        Shape::Exits(exits) => {
            let name = if *ink == Ink::Calm { "darts" } else { "arrows" };
            (name, exits.iter().map(|exit| numbering.step(exit.from, exit.direction)).collect())
        }
        Shape::Edges(sign, edges) => {
            let name = match (sign, ink) {
                (EdgeSign::Line | EdgeSign::Passage(_), Ink::Alarm) => "bold",
                (EdgeSign::Line | EdgeSign::Passage(_) | EdgeSign::Share(_), _) => "lines",
                (EdgeSign::Cross, Ink::Alarm) => "bold-crosses",
                (EdgeSign::Cross, _) => "crosses",
                (EdgeSign::Dots, _) => "dots",
            };
            (name, numbering.edges(edges.iter().copied()))
        }
        Shape::Band(edges) | Shape::Halos(edges) => ("band", numbering.edges(edges.iter().copied())),
        Shape::Dominoes(edges) => ("dominoes", numbering.edges(edges.iter().copied())),
        Shape::Labels(Badge::Order, labels) => ("labels", numbering.squares(labels.iter().map(Label::square))),
        Shape::Labels(badge, labels) => {
            let place = |label: &Label| place_of_badge(label.at, numbering);
            (if *badge == Badge::Box { "boxes" } else { "discs" }, labels.iter().map(place).collect())
        }
        Shape::Pin(_) | Shape::Rings(_) | Shape::Ground(_) => return None,
    };
    let ink = match (shape, ink) {
        (Shape::Tinted(tint, _), _) => TINT_INKS[*tint],
        (Shape::Labels(..), Ink::Wash) => "pencil",
        (Shape::Edges(..), Ink::Wash) => "route",
        (_, Ink::Wash) => "wash",
        (_, Ink::Focus) => "focus",
        (_, Ink::Alarm) => "alarm",
        (_, Ink::Calm) => "calm",
    };
    let mut layer = json!({"shape": name, "ink": ink, "items": items, "meaning": meaning});
    match shape {
        Shape::Area(_) if symbol.is_ascii_uppercase() => layer["letter"] = symbol.to_string().into(),
        Shape::Labels(_, labels) => layer["texts"] = labels.iter().map(|label| &*label.text).collect(),
        _ => {}
    }
    Some(layer)
}
