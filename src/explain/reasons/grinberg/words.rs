//! Puts a refutation by Grinberg's theorem into sentences.
//!
//! A *room* is a set of squares that a circuit passes through just once. A *passage* is an edge between two rooms. The
//! rooms and passages form a plane graph. If a face of this graph has k sides, its *share* is k − 2. The theorem says
//! that the shares of the faces inside a circuit add up to n − 2, where n is the number of rooms.
//!
//! Words that name a room, a passage or a face are linked to that part of the picture, so that the web page can
//! highlight the part.

use std::collections::{BTreeMap, BTreeSet};

use super::Grinberg;
use super::picture::{GRAPH, POLYGONS};
use super::sides::{Group, remainder, wanted};
use crate::draw::centre;
use crate::explain::reasons::{Statement, Subject};
use crate::text::counted;

impl Grinberg<'_> {
    pub fn statements(&self) -> Vec<Statement> {
        [self.theorem(), self.faces_in_words(), self.conclusion()].concat()
    }

    /// The room's number as text, linked to the room's squares.
    fn room(&self, room: usize) -> Statement {
        let own = &self.layout.rooms[room];
        let subject =
            Subject { squares: own.region.squares().collect(), edges: Vec::new(), labels: vec![centre(own.middle)] };
        Statement::term(room + 1, subject)
    }

    /// The text `words`, linked to the labels of `faces` and to the passages around those faces.
    fn faces(&self, words: impl ToString, faces: impl IntoIterator<Item = usize>) -> Statement {
        let faces: Vec<usize> = faces.into_iter().collect();
        let passages: BTreeSet<_> = faces.iter().flat_map(|&face| &self.proof.faces[face]).copied().collect();
        let labels = faces.iter().map(|&face| self.layout.faces[face].spot).collect();
        Statement::term(words, Subject { edges: Vec::from_iter(passages), labels, ..Subject::default() })
    }

    /// The face's letter as text, linked to the face.
    fn face(&self, face: usize) -> Statement {
        self.faces(&self.names[&face], [face])
    }

    /// The text `words`, linked to the labels of all faces.
    fn all_faces(&self, words: impl ToString) -> Statement {
        let labels = self.layout.faces.iter().map(|face| face.spot).collect();
        Statement::term(words, Subject { labels, ..Subject::default() })
    }

    fn theorem(&self) -> Vec<Statement> {
        let (rooms, faces) = (self.proof.vertices, self.proof.faces.len());
        let which = match rooms - self.proof.rooms.len() {
            0 => "Each room has at most three passages",
            _ => "Each room is a single square or has at most three passages",
        };
        let passages =
            Subject { edges: self.layout.passages.iter().map(|passage| passage.edge).collect(), ..Subject::default() };
        let mut definition = Statement::from(format!("The board falls into {rooms} regions, called rooms, and "))
            .then(Statement::term("a passage", passages))
            .then(format!(
                " is an edge between two rooms. {which}, so a circuit passes through each room just once: in by \
                 one passage, and out by another."
            ));
        definition.illustration = self.enlarged_frame().map(Self::caption_of_enlarged);
        vec![
            format!("By Grinberg's theorem, no circuit passes through these {rooms} rooms.").into(),
            definition,
            Statement::from("Draw the rooms as points and the passages as lines. The lines divide the plane into ")
                .then(self.all_faces(counted(faces, "face")))
                .then(format!(
                    ". A circuit is then a polygon whose {rooms} corners are the rooms, and each face lies wholly \
                     inside it or outside it."
                ))
                .beside(GRAPH),
            Statement::from(
                "Every triangulation of a polygon with n corners has n - 2 triangles: three corners make one \
                 triangle, and each extra corner adds one more triangle.",
            )
            .beside(POLYGONS),
            Statement::from(
                "Cut each face inside the circuit into triangles; together they triangulate the circuit's polygon. A \
                 face with k sides (passages) gives k - 2 triangles. Call k - 2 its share. Then ",
            )
            .then(self.all_faces("the shares of the faces"))
            .then(format!(
                " inside the circuit must add up to {rooms} - 2 = {}. That is Grinberg's theorem. The faces are:",
                rooms - 2
            )),
        ]
    }

    /// The list of faces. A face that is labelled with a letter gets its own item. Faces without a letter are grouped
    /// by their number of sides, and each group gets one item.
    fn faces_in_words(&self) -> Vec<Statement> {
        let size = |passages: usize| format!("{passages} sides, share {}", passages.saturating_sub(2));
        let named = self.names.keys().map(|&face| {
            let own = &self.layout.faces[face];
            let place = if own.is_outer { "the outer face, beside" } else { "between" };
            self.face(face)
                .then(format!(": {}, {place} rooms ", size(self.proof.faces[face].len())))
                .then(Statement::list(own.rooms.iter().map(|&room| self.room(room))))
        });
        let mut others = BTreeMap::<usize, Vec<usize>>::new();
        for (face, passages) in self.proof.faces.iter().enumerate().filter(|(face, _)| !self.names.contains_key(face)) {
            others.entry(passages.len()).or_default().push(face);
        }
        let others = others.into_iter().map(|(passages, faces)| {
            self.faces(counted(faces.len(), "face"), faces).then(format!(" with {}", size(passages)))
        });
        Statement::items(named).chain(Statement::items(others)).collect()
    }

    fn conclusion(&self) -> Vec<Statement> {
        let (proof, sides) = (self.proof, &self.sides);
        let (sum, modulus, wanted) = (proof.vertices - 2, proof.modulus, wanted(proof));
        let needed =
            Statement::from(format!("The shares inside must add up to {sum}, which is {wanted} modulo {modulus}. "));
        let odd = |words: String| self.faces(words, proof.odd_faces());
        let mut lines = self.ties_in_words();
        if sides.is_tangled {
            let circle = self.faces(counted(sides.ties.len(), "face"), sides.ties.iter().flat_map(|tie| tie.faces));
            let why = " form a ring of odd length, so they cannot alternate between inside and outside.";
            lines.push(Statement::from("But these ").then(circle).then(why));
            return lines;
        }
        let outer = self.layout.faces.iter().position(|face| face.is_outer);
        let is_used = |outer: &usize| proof.remainder(*outer) != 0 || sides.groups.iter().any(|group| group.has_outer);
        lines.extend(outer.filter(is_used).map(|outer| self.face(outer).then(" is the outer face, so it is outside.")));
        let is_open = |group: &Group| group.choices().iter().any(|faces| !faces.is_empty());
        if !sides.groups.iter().any(is_open) && sides.ties.is_empty() {
            let subject = if sides.groups.is_empty() { "Every share" } else { "Each remaining share" };
            let even = (0..proof.faces.len()).filter(|&face| proof.remainder(face) == 0);
            let so = format!(
                " is a multiple of {modulus}, so the shares inside add up to 0 modulo {modulus}. But {sum} is {wanted} \
                 modulo {modulus}."
            );
            lines.push(self.faces(subject, even).then(so));
            return lines;
        }
        let rule = format!("A face adds nothing modulo {modulus} if its share is a multiple of {modulus}. ");
        lines.push(needed.then(rule).then("The sum depends on ").then(odd("the other faces".into())).then(":"));
        lines.extend(Statement::items(sides.groups.iter().map(|group| self.group_in_words(group))));
        let possible: Vec<String> = sides.remainders(proof).iter().map(ToString::to_string).collect();
        let so = format!(" add up to {} modulo {modulus}, and never to {wanted}.", possible.join(" or "));
        lines.push(Statement::from("So ").then(odd("the shares inside".into())).then(so));
        lines
    }

    /// The sentences about rooms with only two passages. Of the two faces beside such a room, one is inside the circuit
    /// and the other is outside.
    fn ties_in_words(&self) -> Vec<Statement> {
        let ties = &self.sides.ties;
        if ties.is_empty() {
            return Vec::new();
        }
        let rooms = || ties.iter().map(|tie| &self.layout.rooms[tie.room]);
        let subject = Subject {
            squares: rooms().flat_map(|room| room.region.squares()).collect(),
            edges: rooms().flat_map(|room| &room.passages).map(|&passage| self.layout.passages[passage].edge).collect(),
            labels: rooms().map(|room| centre(room.middle)).collect(),
        };
        let rule = Statement::term("A room with only two passages", subject)
            .then(" lies between two faces. A circuit uses both passages, so it encloses exactly one of those faces:");
        let each = ties.iter().map(|tie| {
            let [first, second] = tie.faces.map(|face| self.face(face));
            let room = Statement::from("room ").then(self.room(tie.room));
            room.then(" separates ").then(first).then(" from ").then(second)
        });
        [rule].into_iter().chain(Statement::items(each)).collect()
    }

    /// Says which faces of `group` can be inside the circuit, and how much those faces add to the sum of the shares.
    fn group_in_words(&self, group: &Group) -> Statement {
        let names = |faces: &[usize]| Statement::joined(faces.iter().map(|&face| self.face(face)), " and ");
        let adding =
            |faces: &[usize]| names(faces).then(format!(" (adding {} to the sum)", remainder(self.proof, faces)));
        match (&group.faces[0][..], &group.faces[1][..], group.has_outer) {
            ([], outside, true) => names(outside).then(" must be outside"),
            (inside, [], true) => adding(inside).then(" must be inside"),
            (inside, outside, true) => {
                names(outside).then(" must be outside, and ").then(adding(inside)).then(" inside")
            }
            ([], only, false) | (only, [], false) => adding(only).then(" may be inside or outside"),
            (first, second, false) => {
                Statement::from("either ").then(adding(second)).then(" or ").then(adding(first)).then(" must be inside")
            }
        }
    }
}
