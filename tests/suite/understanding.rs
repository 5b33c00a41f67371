//! `explain`, through the real binary.

use crate::support::shapes::GALLERY;
use crate::support::{fixture, ok, rooktour};

#[test]
fn explain_names_the_reason_of_each_board_of_the_gallery() {
    let boards = GALLERY.map(|kind| fixture(&format!("gallery/{kind}.txt"))).join("\n");
    let lines = rooktour("explain --format json", &boards).says(0, &[]).json();
    assert_eq!(lines.iter().map(|line| line["reason"].as_str().unwrap()).collect::<Vec<_>>(), GALLERY);
    assert_eq!(ok("explain", boards).matches(": NO SOLUTION. ").count(), GALLERY.len());
}
