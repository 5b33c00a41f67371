//! Each kind of reason in words and in a picture. An argument in steps is told by `steps` and `panels` instead.

mod face_parity;
mod picture;
mod tables;
mod text;

/// The letter of a pocket or a lemma, in the text and in the picture.
fn label(index: usize) -> char {
    char::from(b'A' + (index % 26) as u8)
}
