//! Grinberg's theorem, in words that need no graph theory, and in a picture.

use std::collections::BTreeMap;

use crate::argument::FaceParity;
use crate::board::{Board, Colour, Edge, Exit};
use crate::draw::{Ink, Picture};
use crate::text::{counted, items, list};

pub fn sentences(parity: &FaceParity, board: &Board) -> Vec<String> {
    let (places, modulus) = (parity.vertices, parity.modulus);
    let (sum, lone) = (places - 2, places - parity.rooms.len());
    let mut lines = vec![
        format!("The rings between these {places} rooms cannot be shared between the inside of a circuit and its outside."),
        "Each shaded room has at most three doors, so a circuit passes through it just once: in by one door, out by another.".into(),
    ];
    lines.extend(
        (lone > 0).then(|| format!("A square in no shaded room counts as a room by itself; the board has {lone}.")),
    );
    lines.push(format!(
        "A ring is the doors that you pass on a walk round one stretch of wall. The circuit is a fence with {places} posts, the rooms, and each wall lies inside it or outside."
    ));
    lines.push(format!(
        "A fence with {places} posts encloses {sum} triangles, and a ring of k doors holds k - 2. So the rings inside must hold {sum} in all, and likewise those outside."
    ));
    let mut regular = BTreeMap::<usize, usize>::new();
    for ring in (0..parity.faces.len()).filter(|&ring| parity.remainder(ring) == 0) {
        *regular.entry(parity.faces[ring].len()).or_default() += 1;
    }
    let sizes: Vec<String> =
        regular.iter().map(|(doors, &rings)| format!("{} of {doors} doors", counted(rings, "ring"))).collect();
    if !sizes.is_empty() {
        lines.push(format!("Each of these holds a multiple of {modulus}: {}.", list(&sizes)));
    }
    let odd: Vec<usize> = parity.odd_faces().collect();
    let name = |ring: usize| format!("the ring of {} doors by {}", parity.faces[ring].len(), parity.faces[ring][0]);
    let wanted = sum % modulus;
    match odd[..] {
        _ if !parity.local.window.is_empty() => lines.extend([
            format!("Divided by {modulus}, {sum} leaves {wanted}. That remainder has to come from the {} that leave one.", counted(odd.len(), "ring")),
            format!(
                "Which of them lie inside depends on the way through {}, which are too wide open to count as one room. A search tries every way that closes no loop there, and none leaves {wanted}.",
                parity.local.window.outline(board)
            ),
        ]),
        [] => lines.push(format!("So do the rings inside together; but {sum} is no multiple of {modulus}.")),
        [only] if parity.opposite.is_empty() => lines.push(format!(
            "That is every ring but one, {}. The side without that one holds a multiple of {modulus}; but {sum} is no multiple of {modulus}.",
            name(only)
        )),
        _ => {
            lines.push(format!("Divided by {modulus}, {sum} leaves {wanted}, and the other rings leave:"));
            lines.extend(items(odd.iter().map(|&ring| format!("{}: {}", parity.remainder(ring), name(ring)))));
            if !parity.opposite.is_empty() {
                lines.push("A room with only two doors uses both, so the two rings beside it lie on opposite sides of the fence.".into());
            }
            let allowed = if parity.opposite.is_empty() { "" } else { " that keeps to this" };
            lines.push(format!("No choice of rings to lie inside{allowed} leaves {wanted} in all."));
        }
    }
    lines
}

pub fn mark(parity: &FaceParity, picture: &mut Picture) {
    let exits = |doors: &[Edge]| doors.iter().map(|&door| Exit::along(door, Colour::White)).collect();
    picture.shade(parity.region.clone(), 'o', Ink::Wash, "rooms");
    picture.shade(parity.local.window.clone(), 's', Ink::Focus, "the squares that are searched");
    let mut doors = parity.faces.concat();
    doors.retain(|door| !door.ends().iter().all(|&end| parity.local.window.contains(end)));
    picture.point_out(exits(&doors), '+', Ink::Calm, "doors".into());
    let regular = (0..parity.faces.len()).filter(|&ring| parity.remainder(ring) == 0);
    if let Some(ring) = regular.map(|ring| &parity.faces[ring]).min_by_key(|ring| ring.len()) {
        picture.point_out(exits(ring), '!', Ink::Alarm, format!("one ring, of {} doors", ring.len()));
    }
}
