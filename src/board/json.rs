//! Helpers for writing JSON straight to the output. Building a `serde_json::Value` first would take about thirty times
//! as much memory as the JSON text.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Board, ColourCounts, Region};

/// Writes `"name": value` pairs to a map. On an error, returns from the enclosing function.
macro_rules! entries {
    ($map:ident, $($name:literal: $value:expr),+ $(,)?) => {{
        $($map.serialize_entry($name, &$value)?;)+
    }};
}
pub(crate) use entries;

/// A value that can be written as a JSON object, but only with the help of the board that it refers to.
pub trait Fields: Sized {
    fn fields<M: SerializeMap>(&self, board: &Board, map: &mut M) -> Result<(), M::Error>;

    fn to_json<'a>(&'a self, board: &'a Board) -> Objects<'a, Self> {
        Objects::One(self, board)
    }

    fn list_to_json<'a>(all: &'a [Self], board: &'a Board) -> Objects<'a, Self> {
        Objects::List(all, board)
    }
}

/// One value or a list of values, paired with the board so that serde can write them.
pub enum Objects<'a, T> {
    One(&'a T, &'a Board),
    List(&'a [T], &'a Board),
}

impl<T: Fields> Serialize for Objects<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::One(one, board) => {
                let mut map = serializer.serialize_map(None)?;
                one.fields(board, &mut map).and_then(|()| map.end())
            }
            Self::List(all, board) => serializer.collect_seq(all.iter().map(|one| one.to_json(board))),
        }
    }
}

/// One JSON object that has the fields of both `A` and `B`.
pub struct Joined<A, B>(pub A, pub B);

impl<A: Serialize, B: Serialize> Serialize for Joined<A, B> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        struct Flat<A, B> {
            #[serde(flatten)]
            first: A,
            #[serde(flatten)]
            second: B,
        }
        Flat { first: &self.0, second: &self.1 }.serialize(serializer)
    }
}

impl Fields for Region {
    fn fields<M: SerializeMap>(&self, board: &Board, map: &mut M) -> Result<(), M::Error> {
        let ColourCounts { white, black } = self.tally();
        entries!(map, "white": white, "black": black, "rectangles": self.rectangles(board));
        Ok(())
    }
}
