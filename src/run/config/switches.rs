//! Parsing and printing an engine with its switches, such as `sat:no-merge:no-faces`. A *switch* turns one technique of
//! the engine on (`merge`) or off (`no-merge`).

use std::fmt;
use std::str::FromStr;

use super::{Config, Engine, Technique};
use crate::text::quoted;

/// The error for an unknown engine name or an unknown switch. Its message lists the valid names.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct EngineNameError(Fault);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Fault {
    #[error("{} is not an engine; the engines are {}", quoted(.0), Engine::ALL.map(Engine::name).join(", "))]
    Engine(String),
    #[error(
        "{} is not a switch of {}; its switches are {}; prefix `no-` to turn one off",
        quoted(.1), .0.name(), .0.switches().collect::<Vec<_>>().join(", ")
    )]
    Switch(Engine, String),
}

impl Engine {
    /// The names of the engine's switches, as accepted by [`Options::engine_named`](crate::Options::engine_named). The
    /// names may change from one release to the next.
    pub fn switches(self) -> impl Iterator<Item = &'static str> {
        self.techniques().map(Technique::name)
    }

    pub(crate) fn techniques(self) -> impl Iterator<Item = Technique> {
        Technique::ALL.iter().copied().filter(move |technique| technique.belongs_to(self))
    }
}

impl From<Engine> for Config {
    fn from(engine: Engine) -> Self {
        Self::default().with_engine(engine)
    }
}

impl Config {
    /// For each technique of the engine, yields a copy of this configuration with only that technique toggled.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn ablations(self) -> impl Iterator<Item = Self> {
        self.engine.techniques().map(move |technique| self.switched(technique, !self.uses(technique)))
    }
}

/// If the text has two switches for the same technique, the later switch wins.
impl FromStr for Config {
    type Err = EngineNameError;

    fn from_str(text: &str) -> Result<Self, EngineNameError> {
        let mut words = text.split(':').map(str::trim);
        let name = words.next().unwrap_or_default();
        let engine = Engine::ALL.into_iter().find(|engine| engine.name() == name);
        let engine = engine.ok_or_else(|| EngineNameError(Fault::Engine(name.into())))?;
        words.try_fold(Self::from(engine), |config, switch| {
            let (name, on) = switch.strip_prefix("no-").map_or((switch, true), |name| (name, false));
            let technique = engine.techniques().find(|technique| technique.name() == name);
            Ok(config.switched(technique.ok_or_else(|| EngineNameError(Fault::Switch(engine, switch.into())))?, on))
        })
    }
}

/// Prints the engine's name, and the switches that differ from its defaults.
impl fmt::Display for Config {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.engine.name())?;
        let usual = Self::from(self.engine);
        for technique in self.engine.techniques().filter(|&technique| self.uses(technique) != usual.uses(technique)) {
            write!(f, ":{}{}", if self.uses(technique) { "" } else { "no-" }, technique.name())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::engine::solve_with_stats;
    use crate::random::Random;
    use crate::run::{Options, Verdict};
    use crate::testing::*;

    #[test]
    fn names_read_back_and_the_later_switch_counts() {
        for config in Engine::ALL.into_iter().flat_map(|engine| Config::from(engine).ablations()) {
            assert_eq!(config.to_string().parse(), Ok(config));
        }
        let shown = |text: &str| text.parse::<Config>().map(|config| config.to_string());
        assert_eq!(shown("sat:no-faces:cuts:no-merge:faces").unwrap(), "sat:no-merge");
        for wrong in ["", "Sat", ":cuts", "sat:", "sat:no-", "sat:no-no-cuts", "sat:parity"] {
            assert!(shown(wrong).is_err(), "{wrong}");
        }
    }

    #[test]
    fn every_combination_of_switches_agrees_with_brute_force() {
        let boards: Vec<_> = assorted(120, 5).chain(subtle(40, 5, 6)).collect();
        let expected: Vec<bool> = boards.iter().map(|board| !brute::circuits(board, 1).is_empty()).collect();
        let mut random = Random::new(15);
        for engine in Engine::ALL {
            for bits in 0..1u32 << engine.switches().count() {
                let switches = engine.switches().enumerate();
                let switches = switches.map(|(bit, name)| format!(":{}{name}", ["no-", ""][bits as usize >> bit & 1]));
                let name = engine.name().to_owned() + &switches.collect::<String>();
                let options = Options::default().engine_named(&name).unwrap();
                for index in [(); 12].map(|()| random.below(boards.len())) {
                    assert_eq!(is_solvable(&boards[index], &options), expected[index], "{name} on {:?}", boards[index]);
                }
            }
        }
    }

    /// If this test fails, it lists the techniques that help on none of its boards. Those techniques should be deleted.
    #[test]
    fn each_technique_saves_a_fifth_of_the_work_on_some_board() {
        let small = assorted(20, 6).chain(subtle(10, 6, 7)).chain(GALLERY.map(gallery));
        let planted = (0..6).map(|seed| generate(Family::Planted { blocked: 15.0 }, 14, 14, seed));
        let gates = generate(Family::Gates { pockets: 20, doors: 18, forked: true }, 200, 26, 1);
        let mut boards: Vec<_> =
            small.chain(planted).chain([20, 4].map(|rows| Board::new(rows, 20, []).unwrap())).collect();
        let for_every_engine = boards.len();
        boards.extend(
            ["knot-30x30.txt", "honeycomb-with-ears.txt", "buried-knot.url"].map(|name| load(&format!("hard/{name}"))),
        );
        boards.extend([
            rings([6, 6], 3, 4),
            rings([9, 9], 3, 6),
            rings([13, 13], 3, 4),
            gates.with_ends([], []).unwrap(),
        ]);
        boards.extend(
            ["probing", "propagation", "patches", "window"].map(|name| load(&format!("techniques/{name}.url"))),
        );
        boards.push(sized(Family::Rings(Rings { count: Some([5, 20]), room: 3, corridor: 2, walls: 0, gaps: 1 }), 1));
        let work = |board, config, limit| {
            let (verdict, stats) = solve_with_stats(board, &Options::default().with_config(config).step_limit(limit));
            (!matches!(verdict, Verdict::Unknown(_))).then_some(stats.steps)
        };
        let mut idle = Vec::new();
        for engine in Engine::ALL {
            let boards = if engine == Engine::Auto { &boards[..] } else { &boards[..for_every_engine] };
            let limit = if engine == Engine::Auto { 20_000_000 } else { 1_000_000 };
            let usual: Vec<_> = boards.iter().map(|board| work(board, engine.into(), limit)).collect();
            for technique in engine.techniques() {
                let [without, with] = [false, true].map(|on| Config::from(engine).switched(technique, on));
                let helps = |(board, &usual): (_, &Option<u64>)| {
                    let steps = if Config::from(engine).uses(technique) { usual } else { work(board, with, limit) };
                    steps.is_some_and(|steps| work(board, without, steps * 5 / 4).is_none())
                };
                if !boards.iter().zip(&usual).any(helps) {
                    idle.push((engine, technique));
                }
            }
        }
        assert_eq!(idle, []);
    }
}
