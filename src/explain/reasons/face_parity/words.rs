//! The argument in sentences.

use std::collections::BTreeMap;

use super::Grinberg;
use super::sides::{Group, remainder, wanted};
use crate::text::{counted, items, list};

impl Grinberg<'_> {
    pub fn sentences(&self) -> Vec<String> {
        [self.theorem(), self.faces_in_words(), self.conclusion()].concat()
    }

    fn theorem(&self) -> Vec<String> {
        let (rooms, faces) = (self.parity.vertices, self.parity.faces.len());
        let (sum, lone) = (rooms - 2, rooms - self.parity.rooms.len());
        let which = match lone {
            0 => "Each has at most three doors",
            _ => "Each is a single square or has at most three doors",
        };
        vec![
            format!("By Grinberg's theorem, no circuit passes through these {rooms} rooms."),
            format!(
                "The board falls into {rooms} rooms, and a door is an edge between two of them. {which}, so a circuit \
                 passes through it just once: in by one door, and out by another."
            ),
            format!(
                "Draw the rooms as points and the doors as lines. The lines divide the plane into {faces} faces. A circuit \
                 is then a fence with {rooms} posts, the rooms, and each face lies wholly inside it or outside."
            ),
            "A fence of n posts holds n - 2 triangles, however it is cut up from post to post: three posts hold one, and \
             to cut a triangle off a larger fence leaves it one post fewer."
                .into(),
            format!(
                "So a face with k doors holds k - 2 triangles, its share, and the shares of the faces inside the circuit \
                 must add up to {rooms} - 2 = {sum}. That is Grinberg's theorem. The faces are:"
            ),
        ]
    }

    /// Each face that has a letter, and the others by their sizes.
    fn faces_in_words(&self) -> Vec<String> {
        let size = |doors: usize| format!("{doors} doors, share {}", doors.saturating_sub(2));
        let named = self.names.iter().map(|(&face, name)| {
            let own = &self.layout.faces[face];
            let rooms: Vec<usize> = own.rooms.iter().map(|room| room + 1).collect();
            let place = if own.is_outer { "all around the board, past" } else { "between" };
            format!("{name}: {}, {place} rooms {}", size(self.parity.faces[face].len()), list(&rooms))
        });
        let mut others = BTreeMap::<usize, usize>::new();
        for (_, doors) in self.parity.faces.iter().enumerate().filter(|(face, _)| !self.names.contains_key(face)) {
            *others.entry(doors.len()).or_default() += 1;
        }
        let others = others.into_iter().map(|(doors, faces)| format!("{} of {}", counted(faces, "face"), size(doors)));
        items(named).chain(items(others)).collect()
    }

    fn conclusion(&self) -> Vec<String> {
        let (parity, sides) = (self.parity, &self.sides);
        let (sum, modulus, wanted) = (parity.vertices - 2, parity.modulus, wanted(parity));
        let divided = format!("Divided by {modulus}, {sum} leaves {wanted}.");
        if !parity.local.window.is_empty() {
            let (odd, window) = (counted(parity.odd_faces().count(), "face"), parity.local.window.outline(self.board));
            return vec![
                format!("{divided} That has to come from the {odd} whose shares are no multiples of {modulus}."),
                format!(
                    "Which of them lie inside depends on the way through {window}, which are too wide open to count as \
                     one room. A search, too long to show, tries every way that closes no loop there, and none leaves {wanted}."
                ),
            ];
        }
        let mut lines = self.ties_in_words();
        if sides.is_tangled {
            let faces = counted(sides.ties.len(), "face");
            lines.push(format!("But {faces} in a circle, an odd number, cannot lie inside and outside by turns."));
            return lines;
        }
        let outer = self.layout.faces.iter().position(|face| face.is_outer);
        let is_used = |outer: &usize| parity.remainder(*outer) != 0 || sides.groups.iter().any(|group| group.has_outer);
        lines.extend(
            outer.filter(is_used).map(|outer| format!("{} lies all around, so it is outside.", self.names[&outer])),
        );
        let is_open = |group: &&Group| group.choices().iter().any(|faces| !faces.is_empty());
        let groups: Vec<&Group> = sides.groups.iter().filter(is_open).collect();
        if groups.is_empty() && sides.ties.is_empty() {
            let other = if sides.groups.is_empty() { "" } else { "other " };
            lines.push(format!(
                "Every {other}share is a multiple of {modulus}, and so is their sum inside. But {sum} is not."
            ));
            return lines;
        }
        lines
            .push(format!("{divided} A share that is a multiple of {modulus} changes nothing in that. Of the others:"));
        lines.extend(items(sides.groups.iter().map(|group| self.group_in_words(group))));
        let possible: Vec<String> = sides.remainders(parity).iter().map(ToString::to_string).collect();
        lines.push(format!("So the shares inside leave {}, and never {wanted}.", possible.join(" or ")));
        lines
    }

    fn ties_in_words(&self) -> Vec<String> {
        let rule =
            "A room with only two doors uses both, so the two faces beside it lie on opposite sides of the fence:";
        let each = self.sides.ties.iter().map(|tie| {
            let [a, b] = tie.faces.map(|face| &self.names[&face]);
            format!("room {} parts {a} from {b}", tie.room + 1)
        });
        (!self.sides.ties.is_empty()).then(|| rule.into()).into_iter().chain(items(each)).collect()
    }

    fn group_in_words(&self, group: &Group) -> String {
        let names = |faces: &[usize]| faces.iter().map(|face| &*self.names[face]).collect::<Vec<_>>().join(" + ");
        let leaving = |faces: &[usize]| format!("{}, which leaves {}", names(faces), remainder(self.parity, faces));
        match (&group.faces[0][..], &group.faces[1][..], group.has_outer) {
            ([], outside, true) => format!("outside is {}", names(outside)),
            (inside, [], true) => format!("inside is {}", leaving(inside)),
            (inside, outside, true) => format!("outside is {}, and inside is {}", names(outside), leaving(inside)),
            ([], only, false) | (only, [], false) => format!("{}, may be inside or not", leaving(only)),
            (first, second, false) => format!("inside is either {}, or {}", leaving(second), leaving(first)),
        }
    }
}
