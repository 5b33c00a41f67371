//! Tests that the text and the pictures of an explanation by Grinberg's theorem agree with the board. The explanation
//! applies the theorem to a plane graph whose vertices are regions of the board, called *rooms*.

use std::collections::BTreeSet;

use super::sides::wanted;
use super::{Grinberg, graph};
use crate::argument::{Argument, GrinbergSum, Reason};
use crate::board::Board;
use crate::draw::{Point, centre};
use crate::explain::{Account, Explanation, explain};
use crate::grinberg::examine;
use crate::run::{Options, Verdict};
use crate::testing::*;

fn arguments() -> impl Iterator<Item = (Board, GrinbergSum)> {
    let known = [load("hard/parity-7x8.txt"), gallery("face-parity"), rings([2, 2], 3, 2), rings([4, 4], 3, 2)];
    let turned: Vec<Board> = known.iter().flat_map(symmetries).collect();
    let boards = turned.into_iter().chain(thin(1500)).chain(damaged_rings(60));
    boards
        .filter(|board| depth(board).is_some_and(|depth| depth >= crate::ReasonKind::FaceParity.depth()))
        .filter_map(|board| examine(&board, &mut Options::default().meter()).unwrap().map(|proof| (board, proof)))
}

/// Whether `lines` enclose the point `at`, that is, whether a ray from `at` crosses them an odd number of times. The
/// ray is slightly tilted, so that it misses the points where the lines bend.
fn is_enclosed<'a>(at: Point, lines: impl Iterator<Item = &'a Vec<Point>>) -> bool {
    let ray = [at, [at[0] + 10_000.0, at[1] + 0.123]];
    lines.flat_map(|line| line.windows(2)).filter(|piece| graph::cross(ray, [piece[0], piece[1]])).count() % 2 == 1
}

#[test]
fn the_graph_has_no_crossing_and_each_label_lies_in_its_face() {
    let mut drawn = 0;
    for (board, proof) in arguments() {
        let layout = Grinberg::new(&proof, &board).layout;
        assert_eq!(layout.rooms.len(), proof.vertices);
        let lines = graph::lines(&layout, &board).unwrap();
        for (passage, line) in layout.passages.iter().zip(&lines) {
            assert!((0..2).all(|end| layout.rooms[passage.rooms[end]].region.contains(passage.edge.ends()[end])));
            assert_eq!([line[0], line[line.len() - 1]], passage.rooms.map(|room| centre(layout.rooms[room].middle)));
        }
        let pieces: Vec<[Point; 2]> =
            lines.iter().flat_map(|line| line.windows(2)).map(|two| [two[0], two[1]]).collect();
        assert!(pieces.iter().all(|&a| pieces.iter().all(|&b| !graph::cross(a, b))), "{board:?}");
        for (number, face) in layout.faces.iter().enumerate() {
            let round = || layout.passages.iter().zip(&lines).filter(|(passage, _)| passage.faces.contains(&number));
            assert_eq!(is_enclosed(face.spot, round().map(|(_, line)| line)), !face.is_outer, "{board:?}");
            let sorted = |[a, b]: [usize; 2]| [a.min(b), a.max(b)];
            let walked = face.rooms.iter().zip(face.rooms.iter().cycle().skip(1)).map(|(&a, &b)| sorted([a, b]));
            assert_eq!(walked.collect::<BTreeSet<_>>(), round().map(|(passage, _)| sorted(passage.rooms)).collect());
            assert_eq!(face.rooms.len(), proof.faces[number].len());
        }
        drawn += 1;
    }
    assert!(drawn > 50, "{drawn}");
}

/// Grinberg's sum is the sum of (sides − 2) over the faces inside a circuit. The explanation lists the values that this
/// sum can take modulo `proof.modulus`. This test finds those values by brute force.
///
/// A *tie* is a pair of faces that, according to the explanation, lie on opposite sides of the circuit. The test tries
/// every set of inside faces that contains exactly one face of each tie.
#[test]
fn the_remainders_that_the_words_name_are_all_that_there_can_be() {
    let (mut checked, mut tied) = (0, 0);
    for (board, proof) in arguments() {
        let told = Grinberg::new(&proof, &board);
        let ties = &told.sides.ties;
        assert!(ties.iter().all(|tie| told.layout.rooms[tie.room].passages.len() == 2));
        let free: BTreeSet<usize> = proof.odd_faces().chain(ties.iter().flat_map(|tie| tie.faces)).collect();
        let free: Vec<usize> = free.into_iter().filter(|&face| !told.layout.faces[face].is_outer).collect();
        let remainder = |choice: u32| {
            let inside: Vec<usize> =
                (0..free.len()).filter(|bit| choice >> bit & 1 == 1).map(|bit| free[bit]).collect();
            let is_allowed = ties.iter().all(|tie| inside.contains(&tie.faces[0]) != inside.contains(&tie.faces[1]));
            is_allowed.then(|| inside.iter().map(|&face| told.share(face)).sum::<usize>() % proof.modulus)
        };
        let possible: BTreeSet<usize> = (0..1 << free.len()).filter_map(remainder).collect();
        assert!(!possible.contains(&wanted(&proof)), "{board:?}");
        assert_eq!(possible, if told.sides.is_tangled { BTreeSet::new() } else { told.sides.remainders(&proof) });
        let words: String = told.statements().iter().map(ToString::to_string).collect();
        assert_eq!(words.matches(" separates ").count(), ties.len());
        (checked, tied) = (checked + 1, tied + usize::from(!ties.is_empty()));
    }
    assert!(checked > 50 && tied > 0, "{checked} {tied}");
}

#[test]
fn each_number_and_letter_in_the_words_stands_for_the_room_or_the_face_that_has_it_as_its_label() {
    let mut checked = 0;
    for (board, proof) in arguments() {
        let told = Grinberg::new(&proof, &board);
        for phrase in told.statements().into_iter().flat_map(|statement| statement.phrases) {
            let Some(subject) = phrase.subject else { continue };
            if let Ok(number) = phrase.words.parse::<usize>() {
                let room = &told.layout.rooms[number - 1];
                assert!(room.region.squares().eq(subject.squares) && subject.labels == [centre(room.middle)]);
            } else if let Some((&face, _)) = told.names.iter().find(|(_, name)| **name == phrase.words) {
                assert_eq!(BTreeSet::from_iter(&subject.edges), BTreeSet::from_iter(&proof.faces[face]));
                assert_eq!(subject.labels, [told.layout.faces[face].spot]);
                checked += 1;
            }
        }
    }
    assert!(checked > 200, "{checked}");
}

#[test]
fn rooms_have_numbers_and_faces_their_shares_on_the_board_and_in_the_graph() {
    for (board, rooms, faces) in [
        (rings([2, 2], 3, 2), 24, &["A:20", "B:4", "C:4", "G:4"][..]),
        (load("hard/parity-7x8.txt"), 18, &["A:12", "B:3", "C:7"]),
    ] {
        // For the second board, `explain` would choose a simpler argument than Grinberg's theorem. So the test builds
        // the explanation directly.
        let sum = examine(&board, &mut Options::default().meter()).unwrap().unwrap();
        let reason = Reason::from(Argument::GrinbergSum(sum)).about(&board);
        let account = Some(Account::new(board.clone(), reason.clone(), &|| Options::default().meter()));
        let explanation = Explanation { board: &board, verdict: Verdict::Unsolvable(reason), blame: None, account };
        let (text, svg) = (explanation.to_string(), explanation.to_svg());
        assert!(text.contains("Grinberg's theorem") && text.contains("has n - 2 triangles") && !text.contains("ring"));
        let document = roxmltree::Document::parse(&svg).unwrap();
        let bold = document.descendants().filter(|node| node.attribute("font-weight").is_some());
        let labels: Vec<&str> = bold.filter_map(|node| node.text()).collect();
        for label in (1..=rooms).map(|room| room.to_string()).chain(faces.iter().map(ToString::to_string)) {
            assert_eq!(labels.iter().filter(|shown| **shown == label).count(), 2, "{label}");
        }
        assert!(faces.iter().all(|face| text.contains(face)), "{text}");
    }
}

#[test]
fn a_large_honeycomb_is_labelled_only_in_an_enlarged_part() {
    let board = rings([12, 12], 3, 2);
    let explanation = explain(&board, &Options::default());
    let (text, svg) = (explanation.to_string(), explanation.to_svg());
    assert!(text.contains("Enlarged: ") && svg.contains("Enlarged: ") && svg.matches("<text").count() < 400);
}
