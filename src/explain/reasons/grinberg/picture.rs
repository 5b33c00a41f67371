//! The pictures of a refutation by Grinberg's theorem.
//!
//! The board is divided into *rooms*, which are regions that a circuit passes through just once. A *passage* is an edge
//! between two rooms. The theorem is applied to the plane graph that has the rooms as vertices and the passages as
//! edges. If a face of this graph has k sides, its *share* of Grinberg's sum is k − 2. The text of the explanation
//! refers to some faces by letters, and the pictures show these letters.
//!
//! There are three pictures:
//!
//! - the board, with its rooms and faces marked;
//! - the plane graph;
//! - some triangulated polygons, which show why the theorem holds.

use std::f64::consts::TAU;

use super::{Grinberg, graph};
use crate::board::{Rectangle, Square};
use crate::draw::{Badge, Figure, Ink, Label, Picture, Point, TINTS, centre};

/// Every room and face is labelled if the picture is at most this many squares wide and tall. In a larger picture the
/// labels would hide the rooms, so only an enlarged detail is fully labelled.
const LONGEST_LABELLED: u32 = 100;
/// The width and height of the enlarged detail, in squares. A higher value shows more faces, at a smaller scale.
const ENLARGED: u32 = 44;

/// The caption of the figure that shows the graph.
pub const GRAPH: &str = "The board as a graph: each room is a vertex, and each passage an edge.";
/// The caption of the figure that shows polygons cut into triangles.
pub const POLYGONS: &str = "Polygons with 3, 4, 5 and 6 corners split into 1, 2, 3 and 4 triangles.";

impl<'a> Grinberg<'a> {
    pub fn mark(&self, picture: &mut Picture<'a>) {
        let is_labelled = self.is_labelled();
        self.mark_rooms(picture);
        if is_labelled {
            self.mark_passages(picture);
            picture.figures.extend(self.graph());
        } else {
            picture.panels.extend(self.enlarged());
        }
        self.mark_faces(picture, is_labelled);
        picture.figures.push(polygons());
    }

    fn is_labelled(&self) -> bool {
        self.layout.frame.width.max(self.layout.frame.height) <= LONGEST_LABELLED
    }

    /// The part to enlarge, if the whole picture is too large for labels. The part is centred on an inner face,
    /// preferably one that has a letter.
    pub(super) fn enlarged_frame(&self) -> Option<Rectangle> {
        let inner = self.names.keys().copied().chain(0..self.layout.faces.len());
        let [x, y] = inner.map(|face| &self.layout.faces[face]).find(|face| !face.is_outer)?.spot;
        let point = Rectangle { x: x as u32, y: y as u32, width: 0, height: 0 };
        (!self.is_labelled()).then(|| point.grown(ENLARGED / 2, self.board))
    }

    pub(super) fn caption_of_enlarged(frame: Rectangle) -> String {
        format!("Enlarged: {frame}.")
    }

    fn enlarged(&self) -> Option<Picture<'a>> {
        let mut panel = Picture::new(self.board);
        panel.frame = self.enlarged_frame()?;
        panel.caption = Self::caption_of_enlarged(panel.frame);
        self.mark_rooms(&mut panel);
        self.mark_passages(&mut panel);
        self.mark_faces(&mut panel, true);
        Some(panel)
    }

    /// Tints the rooms by greedy colouring. Adjacent rooms get different tints unless the tints run out.
    fn mark_rooms(&self, picture: &mut Picture) {
        let rooms = &self.layout.rooms;
        let (mut tints, mut tinted) = (Vec::<usize>::new(), vec![Vec::new(); TINTS]);
        for room in rooms {
            let neighbours = || room.passages.iter().flat_map(|&passage| self.layout.passages[passage].rooms);
            let tint = (0..TINTS).find(|tint| neighbours().all(|other| tints.get(other) != Some(tint))).unwrap_or(0);
            tints.push(tint);
            tinted[tint].push(room.region.clone());
        }
        picture.tint(tinted, "rooms (adjacent rooms are marked differently)");
    }

    /// Marks the passages, and labels the rooms with their numbers.
    fn mark_passages(&self, picture: &mut Picture) {
        let passages = |is_forced: bool| {
            let passages = (0..self.layout.passages.len()).filter(|&passage| self.is_forced(passage) == is_forced);
            passages.map(|passage| self.layout.passages[passage].edge).collect()
        };
        picture.passages(passages(false), '+', Ink::Calm, "passages");
        picture.passages(passages(true), '!', Ink::Alarm, "passages that must be used");
        let numbers = self.room_labels().map(|(_, label)| label);
        picture.label(Badge::Disc, Ink::Wash, numbers.collect(), "a room's number");
    }

    /// Labels faces with their shares. If `all` is false, only the faces that are named by letters are labelled.
    fn mark_faces(&self, picture: &mut Picture, all: bool) {
        let modulus = self.proof.modulus;
        for (ink, meaning) in [
            (Ink::Wash, format!("a face whose share (sides - 2) is a multiple of {modulus}")),
            (Ink::Alarm, format!("a face whose share is not a multiple of {modulus}")),
        ] {
            let faces = (0..self.layout.faces.len()).filter(|&face| self.ink(face) == ink);
            let labels = faces.filter(|face| all || self.names.contains_key(face)).map(|face| self.face_label(face));
            picture.label(Badge::Box, ink, labels.collect(), &meaning);
        }
    }

    fn graph(&self) -> Option<Figure> {
        let ink = |passage| if self.is_forced(passage) { Ink::Alarm } else { Ink::Calm };
        let lines = graph::lines(&self.layout, self.board)?.into_iter().zip((0..).map(ink)).collect();
        let rooms = self.room_labels().map(|(_, label)| (label, Badge::Disc, Ink::Wash));
        let faces = (0..self.layout.faces.len()).map(|face| (self.face_label(face), Badge::Box, self.ink(face)));
        Some(Figure { caption: GRAPH.into(), unit: None, lines, labels: rooms.chain(faces).collect() })
    }

    fn room_labels(&self) -> impl Iterator<Item = (Square, Label)> {
        (1..).zip(&self.layout.rooms).map(|(number, room)| (room.middle, Label::new(centre(room.middle), number)))
    }

    fn face_label(&self, face: usize) -> Label {
        let name = self.names.get(&face).map(|name| format!("{name}:")).unwrap_or_default();
        Label::new(self.layout.faces[face].spot, format!("{name}{}", self.share(face)))
    }

    fn ink(&self, face: usize) -> Ink {
        if self.proof.remainder(face) == 0 { Ink::Wash } else { Ink::Alarm }
    }

    /// Whether the refutation deduces that a circuit must use this passage. Each room in `self.sides.ties` has only two
    /// passages, so a circuit must use both.
    fn is_forced(&self, passage: usize) -> bool {
        self.sides.ties.iter().any(|tie| self.layout.passages[passage].rooms.contains(&tie.room))
    }
}

/// Polygons with three to six corners, each triangulated, with its triangles numbered.
fn polygons() -> Figure {
    let mut figure = Figure { caption: POLYGONS.into(), unit: Some(48.0), ..Figure::default() };
    for sides in 3..=6 {
        let corner = |place: u32| -> Point {
            let angle = TAU * f64::from(place) / f64::from(sides);
            [2.3 * f64::from(sides) + angle.sin(), -angle.cos()]
        };
        for second in 1..sides - 1 {
            let corners = [0, second, second + 1].map(corner);
            let middle = [0, 1].map(|axis| corners.iter().map(|corner| corner[axis]).sum::<f64>() / 3.0);
            figure.lines.push((corners.into(), Ink::Wash));
            figure.lines.push((vec![corners[2], corners[0]], Ink::Wash));
            figure.labels.push((Label::new(middle, second), Badge::Bare, Ink::Wash));
        }
        figure.lines.push(((0..=sides).map(corner).collect(), Ink::Focus));
    }
    figure
}
