//! The solver's configuration: the engine, and an on/off switch for each optional technique. The submodules hold the
//! tuning constants. The switches and constants affect how long a verdict takes, but never change the verdict.
//!
//! The descriptions of the engines and switches below also appear in the command-line help. They use these terms:
//!
//! - A *cycle cover* (2-factor) is a set of disjoint cycles that together visit every open square.
//! - A *subtour* is a cycle that misses some squares.
//! - A *2-opt swap* acts on the four edges within a 2×2 group of squares. It replaces the two horizontal edges by the
//!   two vertical edges, or the reverse. This can merge two subtours.
//! - A *face* is a face of the plane graph whose vertices are the open squares.
//!
//! The help defines these terms and a few more, in `TERMS` of `src/cli/help.rs`.

mod boards;
mod cases;
mod engines;
#[cfg(feature = "cli")]
mod experiments;
mod explaining;
mod switches;
mod tables;

pub use switches::EngineNameError;

/// A method of solving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// The default. It finds a cycle cover (2-factor) by maximum flow, and merges the cover's subtours. If that does
    /// not decide the board, it tries other techniques, with [`Engine::Sat`] as the last resort.
    #[default]
    Auto,
    /// The SAT loop: solve, add a subtour-elimination cut for each subtour in the model, and solve again. This engine
    /// also tries to merge the subtours of each model. Its formula has one extra variable per face of the grid. That
    /// variable is true if the face is inside the circuit.
    Sat,
    /// The textbook SAT loop. For each subtour that it finds, it adds a clause that forbids just that subtour.
    SatPlain,
    /// Backtracking with constraint propagation. It uses neither SAT nor maximum flow.
    Backtrack,
    /// One call of the SAT solver, on a formula that forbids all subtours from the start.
    SatEager,
}

impl Engine {
    pub(crate) const ALL: [Self; 5] = [Self::Auto, Self::Sat, Self::SatPlain, Self::SatEager, Self::Backtrack];

    /// The engine's name on the command line.
    pub fn name(self) -> &'static str {
        ["auto", "sat", "sat-plain", "backtrack", "sat-eager"][self as usize]
    }

    /// A description of the engine in one line.
    pub fn about(self) -> &'static str {
        match self {
            Self::Auto => {
                "Cover the board with cycles by maximum flow, and merge the subtours (cycles that miss some squares). \
                 If that fails, try other techniques, with `sat` as the last resort"
            }
            Self::Sat => "The SAT loop: solve, add lemmas (clauses) that rule out the subtours, and solve again",
            Self::SatPlain => "The textbook SAT loop, which is `sat` with all its switches off",
            Self::SatEager => "One SAT call, on an encoding that forbids all subtours from the start",
            Self::Backtrack => "Backtracking with forced moves, without SAT or maximum flow",
        }
    }
}

/// Declares [`Technique`]. Each row has the form `Variant "switch-name" [engines with that switch] "description"`.
macro_rules! techniques {
    ($($technique:ident $name:literal [$($engine:ident),+] $about:literal)+) => {
        /// A part of an engine that can be switched on or off.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Technique {
            $(#[doc = $about] $technique),+
        }

        impl Technique {
            pub const ALL: &[Self] = &[$(Self::$technique),+];

            pub fn name(self) -> &'static str {
                [$($name),+][self as usize]
            }

            #[cfg_attr(not(feature = "cli"), expect(dead_code))]
            pub fn about(self) -> &'static str {
                [$($about),+][self as usize]
            }

            /// Whether `engine` has a switch for this technique.
            pub fn belongs_to(self, engine: Engine) -> bool {
                match self {
                    $(Self::$technique => matches!(engine, $(Engine::$engine)|+)),+
                }
            }
        }
    };
}

techniques! {
    LocalSearch "local-search" [Auto] "If no 2-opt swap can merge a subtour, change the edges near it and retry"
    Grinberg "grinberg" [Auto] "Contract regions with at most three exits, then use Grinberg's theorem"
    Propagation "propagation" [Auto] "On a hard board, deduce the forced edges, and make every cycle cover use them"
    Probing "probing" [Auto] "In `propagation`, rule out an edge if using it leads to a contradiction"
    Centring "centring" [Auto] "On a hard board, pick a cycle cover of middling heights, which allows more swaps"
    Barriers "barriers" [Auto] "Move barriers (edges that no 2-opt swap can add) until the subtours can merge"
    Patches "patches" [Auto] "Rebuild the cycle cover near a subtour, leaving the rest of the cover fixed"
    Tables "tables" [Auto] "Use dynamic programming over regions with few exits (frontier method)"
    Cases "cases" [Auto] "Split the problem into cases, and try the other techniques on each"
    Equations "equations" [Auto] "In `cases`, try to refute each case by equations over GF(2), such as Grinberg's"
    Guided "guided" [Auto] "Give SAT only the lemmas, and meet the degree constraints by maximum flow"
    Crossings "crossings" [Auto] "Refute a board by a pigeonhole argument on the exits of a region"
    Window "window" [Auto] "In `guided`, give SAT the degree constraints of squares that occur in many lemmas"
    Cuts "cuts" [Sat, SatPlain] "For each subtour, add a lemma that the route must leave the subtour's squares"
    Merge "merge" [Sat, SatPlain] "Merge the subtours of each model by 2-opt swaps"
    Faces "faces" [Sat, SatPlain, SatEager] "Add a variable per face, which is true if the face is inside the circuit"
    Stripes "stripes" [Sat, SatPlain, SatEager] "Make the SAT solver try long horizontal lines first"
    Parity "parity" [Backtrack] "Refute a board by counting its black and white squares, as on a chessboard"
    TwoNeighbours "two-neighbours" [Backtrack] "If a square has just two edges that are not ruled out, use both"
    CulDeSac "cul-de-sac" [Backtrack] "Backtrack when a square becomes a dead end"
    EarlyClosing "early-closing" [Backtrack] "Rule out an edge if it would close a subtour"
    Connectivity "connectivity" [Backtrack] "Backtrack when ruling out an edge would disconnect the board"
    FailFirst "fail-first" [Backtrack] "Branch on the most constrained square, instead of extending one path"
}

/// An engine and its switches. The tuning constants are associated constants of this type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Config {
    pub engine: Engine,
    /// One bit for each technique that has been explicitly switched on.
    on: u32,
    /// One bit for each technique that has been explicitly switched off.
    off: u32,
}

impl Config {
    pub fn with_engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    pub fn switched(self, technique: Technique, on: bool) -> Self {
        let bit = 1 << technique as u32;
        if on {
            Self { on: self.on | bit, off: self.off & !bit, ..self }
        } else {
            Self { on: self.on & !bit, off: self.off | bit, ..self }
        }
    }

    /// Whether a technique is on. By default, the techniques of `sat-plain` are off, and the techniques of all other
    /// engines are on.
    pub fn uses(self, technique: Technique) -> bool {
        let bit = 1 << technique as u32;
        let starts_on = self.engine != Engine::SatPlain || !technique.belongs_to(Engine::SatPlain);
        self.on & bit != 0 || starts_on && self.off & bit == 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_switch_has_a_unique_name_and_affects_no_other_switch() {
        for &technique in Technique::ALL {
            assert!(Technique::ALL.iter().filter(|other| other.name() == technique.name()).count() == 1);
            assert!(!technique.about().is_empty());
            let config = Config::default().switched(technique, false);
            assert!(Technique::ALL.iter().all(|&other| config.uses(other) == (other != technique)));
            assert!(config.switched(technique, true).with_engine(Engine::SatPlain).uses(technique));
        }
    }
}
