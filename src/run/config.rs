//! Every choice of method in one place: the engine, a switch for each technique, and each tuning
//! constant with its reason. None of them can change a verdict, only what it costs.

/// A method of solving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Counting by maximum flow, loop merging and a guided SAT loop, with [`Engine::Sat`] as the
    /// last stage.
    #[default]
    Auto,
    /// The SAT loop with cut clauses, loop merging and inside/outside variables.
    Sat,
    /// The textbook SAT loop, which forbids each subtour as found.
    SatPlain,
    /// Backtracking with propagation, and neither SAT nor flow.
    Backtrack,
}

impl Engine {
    pub(crate) const ALL: [Self; 4] = [Self::Auto, Self::Sat, Self::SatPlain, Self::Backtrack];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        ["auto", "sat", "sat-plain", "backtrack"][self as usize]
    }
}

/// Declares [`Technique`] from rows of `Name "name" [engines that have it] "what it does"`.
macro_rules! techniques {
    ($($technique:ident $name:literal [$($engine:ident),+] $about:literal)+) => {
        /// Something that an engine can do without.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Technique {
            $(#[doc = $about] $technique),+
        }

        #[cfg_attr(not(test), allow(dead_code))]
        impl Technique {
            pub const ALL: &[Self] = &[$(Self::$technique),+];

            pub fn name(self) -> &'static str {
                [$($name),+][self as usize]
            }

            pub fn about(self) -> &'static str {
                [$($about),+][self as usize]
            }

            /// Whether `engine` has a switch for it.
            pub fn belongs_to(self, engine: Engine) -> bool {
                match self {
                    $(Self::$technique => matches!(engine, $(Engine::$engine)|+)),+
                }
            }
        }
    };
}

techniques! {
    LocalSearch "local-search" [Auto] "Free the loops that no swap merges, by changes nearby"
    Guided "guided" [Auto] "Run the SAT loop on lemmas alone, with the flow upholding the rest"
    Crossings "crossings" [Auto] "Count the pockets that must be crossed against a room's bound"
    Window "window" [Auto] "Encode the squares around recurring trouble in the guided loop"
    Cuts "cuts" [Sat, SatPlain] "Demand that each loop's squares are left, instead of forbidding that one loop"
    Merge "merge" [Sat, SatPlain] "Merge a model's loops across 2x2 blocks"
    Faces "faces" [Sat, SatPlain] "Give each face an inside/outside variable, which fixes every loop's direction"
    Stripes "stripes" [Sat, SatPlain] "Guess long horizontal lines first"
    Parity "parity" [Backtrack] "Refuse a board whose colours differ in number"
    TwoNeighbours "two-neighbours" [Backtrack] "Join a square with just two usable neighbours to both"
    CulDeSac "cul-de-sac" [Backtrack] "Leave no square with fewer than two usable neighbours"
    EarlyClosing "early-closing" [Backtrack] "Close no loop while squares remain outside it"
    Connectivity "connectivity" [Backtrack] "Drop no edge that holds the board together"
    FailFirst "fail-first" [Backtrack] "Branch on the most constrained square, instead of extending one path"
}

/// An engine and its switches. The tuning constants are below.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Config {
    pub engine: Engine,
    /// One bit for each technique that has been switched on, and for each switched off.
    on: u32,
    off: u32,
}

impl Config {
    pub fn with_engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    #[cfg_attr(not(test), allow(dead_code))]
    pub fn switched(self, technique: Technique, on: bool) -> Self {
        let bit = 1 << technique as u32;
        if on {
            Self { on: self.on | bit, off: self.off & !bit, ..self }
        } else {
            Self { on: self.on & !bit, off: self.off | bit, ..self }
        }
    }

    /// Every technique starts on, except in `sat-plain`, whose own all start off.
    pub fn uses(self, technique: Technique) -> bool {
        let bit = 1 << technique as u32;
        let starts_on = self.engine != Engine::SatPlain || !technique.belongs_to(Engine::SatPlain);
        self.on & bit != 0 || starts_on && self.off & bit == 0
    }
}

/// The price of work in steps, each about one visit to a square.
impl Config {
    /// About as many steps as the engines take in a second. It turns a budget in seconds into steps.
    pub const STEPS_PER_SECOND: u64 = 100_000_000;
    /// A byte of varisat's proof and a clause given to it, from their measured cost.
    pub const STEPS_PER_PROOF_BYTE: u64 = 6;
    pub const STEPS_PER_CLAUSE: u64 = 16;
    /// Deciding an edge by propagation, and undoing that.
    pub const STEPS_PER_DECISION: usize = 5;
}

/// The flow.
impl Config {
    /// The squares that a first, plain search for a path may expand. Nearly every path is this near.
    pub const NEARBY: usize = 48;
    /// The short squares on each side along the Z-order curve that are compared to find the nearest.
    /// The curve jumps, so one would often miss.
    pub const CURVE_NEIGHBOURS: usize = 6;
    /// The most squares that a cut takes in for the sake of one edge: enough for a pocket's porch.
    pub const LARGEST_NOOK: usize = 64;
}

/// Merging and local search.
impl Config {
    /// Loops up to this long, or twice the one being worked on, are noticed by walking round them.
    /// Longer ones are left to the next pass over the board, where they nearly always merge.
    pub const SHORT_LOOP: usize = 128;
    /// For one loop: the most edges tried, the steps allowed, and the squares that one cycle may
    /// search. A loop that resists this much is seldom freed by more.
    pub const MOST_TRIES: usize = 40;
    pub const FREEING_STEPS: usize = 20_000;
    pub const CYCLE_REACH: usize = 2000;
    /// The rounds that may fail to lower the number of loops. More would delay every refutation.
    pub const MOST_SETBACKS: usize = 2;
    /// For `--seed`: enough passes of random swaps that no grain of the first circuit shows, and
    /// cycles long enough to take a loop round a block.
    pub const SHUFFLE_PASSES: usize = 32;
    pub const SHUFFLE_REACH: usize = 32;
}

/// The guided loop and its turns with the full encoding.
impl Config {
    /// The steps of the guided loop's first turn, and as many more for each square: enough for a
    /// small knot, and for a few repairs that cross the board.
    pub const FIRST_TURN: u64 = 4_000_000;
    pub const FIRST_TURN_PER_SQUARE: u64 = 200;
    /// The steps a square that it takes to load the full encoding and use it a little.
    pub const FULL_TURN_PER_SQUARE: u64 = 2000;
    /// A balance lemma with more edges counts only those that the formula knows, to stay small.
    pub const SHORT_BORDER: usize = 32;
    /// The most variables in the counter of one lemma; a larger one slows every later round.
    pub const LARGEST_COUNTER: usize = 1 << 16;
    /// The local search that a loop gets before it earns a lemma. Most are litter from a repair.
    pub const CLEARING_STEPS: usize = 4000;
}

/// Backtracking, listing and counting.
impl Config {
    /// The squares whose failures are remembered. Every choice looks at them all.
    pub const MOST_TROUBLED: usize = 128;
    /// The places tried for a pair of swaps before varisat is asked. Each costs a walk round a loop.
    pub const SWAP_TRIES: usize = 12;
    /// The backtracking that may show a circuit unique, at a small part of the SAT loop's cost.
    pub const BRIEF_SEARCH_PER_SQUARE: u64 = 200;
    /// A solver is replaced after this many questions, which bounds what it accumulates.
    pub const QUESTIONS_PER_SOLVER: usize = 256;
    /// The steps a square for showing that a count is 0, which spares the frontier's tables.
    pub const SHORTCUT_PER_SQUARE: u64 = 1000;
    /// The tables of an exact count, unless the caller says otherwise: what a small machine can spare.
    pub const COUNT_MEGABYTES: usize = 1000;
}

/// Explaining and proving.
impl Config {
    /// The steps for making a search's lemmas few, besides three times what it took to find them:
    /// about as long as a reader will not notice.
    pub const MINIMISING_STEPS: u64 = 20_000_000;
    /// The same for a certificate, besides twice the search. Nobody reads one, so less will do.
    pub const TRIMMING_STEPS: u64 = 3_000_000;
    /// The balance of a region up to this size is easier to read as two edges at each square.
    pub const SMALL_REGION: usize = 150;
    /// The largest bay or island that is smoothed out of a region. A larger one looks like a room.
    pub const LARGEST_BAY: usize = 48;
}

/// Making, hunting and shrinking boards.
impl Config {
    /// For a unique puzzle: the steps of one test, and the moves tried for each block. More of
    /// either buys hardly any fewer blocks.
    pub const UNIQUE_TEST_PER_SQUARE: u64 = 60;
    pub const UNIQUE_MOVES_PER_BLOCK: usize = 12;
    /// What making and trying a board in a hunt costs, besides the engines' own steps.
    pub const STEPS_PER_TRIAL: u64 = 300;
    /// No board gets over a tenth of a hunt's budget and no climb over a third, so that one of
    /// them cannot end the hunt.
    pub const BOARD_SHARE: u64 = 10;
    pub const CLIMB_SHARE: u64 = 3;
    /// A climb ends after this many trials a square with no new height: most changes have been seen.
    pub const CLIMB_PATIENCE: u64 = 30;
    /// Up to this many open squares shrinking tries every pair, which is quadratic; above it, only
    /// neighbours.
    pub const ALL_PAIRS_UP_TO: usize = 1000;
    /// The most faults mended in a cut-out. One that needs more has lost the reason.
    pub const MOST_MENDS: usize = 400;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_switch_has_a_name_of_its_own_and_moves_no_other() {
        for &technique in Technique::ALL {
            assert!(Technique::ALL.iter().filter(|other| other.name() == technique.name()).count() == 1);
            assert!(!technique.about().is_empty());
            let config = Config::default().switched(technique, false);
            assert!(Technique::ALL.iter().all(|&other| config.uses(other) == (other != technique)));
            assert!(config.switched(technique, true).with_engine(Engine::SatPlain).uses(technique));
        }
    }
}
