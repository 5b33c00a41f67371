//! A paragraph of an explanation, whose phrases may refer to parts of a picture of the board.
//!
//! Text and SVG output use only the words. The web page also uses the references: when the user points at a phrase, the
//! page highlights the squares, edges and labels that the phrase refers to. A paragraph may also name an illustration,
//! which the page then shows beside the paragraph.

use std::fmt;

use crate::board::{Edge, Square};
use crate::draw::Point;
use crate::text::LISTED;

/// The part of a picture that a phrase refers to.
#[derive(Clone, Debug, Default)]
#[cfg_attr(not(feature = "serve"), allow(dead_code))]
pub struct Subject {
    pub squares: Vec<Square>,
    pub edges: Vec<Edge>,
    /// The positions of the labels that the words refer to.
    pub labels: Vec<Point>,
}

/// Consecutive words of a paragraph. A phrase that has a [`Subject`] is called a *term*.
#[derive(Clone, Debug)]
pub struct Phrase {
    pub words: String,
    #[cfg_attr(not(feature = "serve"), allow(dead_code))]
    pub subject: Option<Subject>,
}

/// A paragraph of one or a few sentences. If the paragraph is an item of a list, its text begins with spaces.
#[derive(Clone, Debug, Default)]
pub struct Statement {
    pub phrases: Vec<Phrase>,
    /// The caption of the illustration to show beside this paragraph. The page looks up the illustration by its
    /// caption.
    pub illustration: Option<String>,
}

impl Statement {
    pub fn term(words: impl ToString, subject: Subject) -> Self {
        Self { phrases: vec![Phrase { words: words.to_string(), subject: Some(subject) }], illustration: None }
    }

    pub fn then(mut self, more: impl Into<Self>) -> Self {
        self.phrases.extend(more.into().phrases);
        self
    }

    /// Asks the page to show this paragraph beside the illustration that has `caption`.
    pub fn beside(self, caption: impl Into<String>) -> Self {
        Self { illustration: Some(caption.into()), ..self }
    }

    pub fn joined(all: impl IntoIterator<Item = Self>, separator: &str) -> Self {
        all.into_iter().reduce(|before, next| before.then(separator).then(next)).unwrap_or_default()
    }

    /// Joins the first [`LISTED`] statements with commas. If any are left over, adds "and N more".
    pub fn list(all: impl ExactSizeIterator<Item = Self>) -> Self {
        let more = all.len().checked_sub(LISTED + 1).map(|more| format!(" and {} more", more + 1));
        Self::joined(all.take(LISTED), ", ").then(more.unwrap_or_default())
    }

    /// Turns the first `2 * LISTED` statements into list items by indenting them. If any statements are left over, adds
    /// a last item that says "and N more".
    pub fn items(all: impl ExactSizeIterator<Item = Self>) -> impl Iterator<Item = Self> {
        let more = all.len().checked_sub(2 * LISTED + 1).map(|more| Self::from(format!("and {} more", more + 1)));
        all.take(2 * LISTED).chain(more).map(|mut item| {
            item.phrases.insert(0, Phrase { words: "  ".into(), subject: None });
            item
        })
    }
}

impl From<String> for Statement {
    fn from(words: String) -> Self {
        Self { phrases: vec![Phrase { words, subject: None }], illustration: None }
    }
}

impl From<&str> for Statement {
    fn from(words: &str) -> Self {
        words.to_owned().into()
    }
}

impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.phrases.iter().try_for_each(|phrase| f.write_str(&phrase.words))
    }
}
