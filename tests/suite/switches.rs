//! Tests of the switches that turn an engine's techniques on or off, as in `sat:no-faces`, in the flags that name an
//! engine.

use rooktour::Engine;

use crate::support::{ok, rooktour};

#[test]
fn the_help_and_the_errors_list_the_switches() {
    for engine in [Engine::Auto, Engine::Sat, Engine::SatPlain, Engine::Backtrack] {
        let switches: Vec<&str> = engine.switches().collect();
        for (command, flag) in [("solve", "engine"), ("cnf", "engine"), ("compare", "ablate"), ("hunt", "against")] {
            rooktour(&format!("{command} --help"), "").says(0, &switches);
            rooktour(&format!("{command} --{flag} {}:no-magic", engine.name()), "").says(2, &switches);
        }
    }
    rooktour("solve --engine fast", "").says(2, &["is not an engine", "sat-plain"]);
}

#[test]
fn switches_reach_the_engine() {
    let odd = "3 3 0 0 0\n";
    rooktour("solve --engine backtrack --stats", odd).says(0, &["NO SOLUTION", "nodes 0,"]);
    let run = rooktour("solve --engine backtrack:no-parity --stats --format json", odd);
    assert_eq!(run.says(0, &["\"engine\":\"backtrack:no-parity\""]).json()[0]["reason"], "search");
    assert!(ok("cnf --engine sat-plain:faces", odd).contains("inside or outside"));
    assert!(!ok("cnf --engine sat:no-faces", odd).contains("inside or outside"));
}

#[test]
fn ablation_switches_each_technique_the_other_way() {
    let names = |flags: &str| {
        let lines = rooktour(&format!("compare --format json {flags}"), "4 4 0 0 0\n").json();
        lines.iter().filter_map(|line| Some(line["contender"].as_str()?.to_owned())).collect::<Vec<_>>()
    };
    let ablated = names("--ablate sat-plain:cuts");
    assert_eq!(ablated[..3], ["sat-plain:cuts", "sat-plain", "sat-plain:cuts:merge"]);
    assert_eq!(ablated.len(), 1 + Engine::SatPlain.switches().count());
    assert_eq!(names("--engines sat,sat:no-faces:no-merge"), ["sat", "sat:no-faces:no-merge"]);
    rooktour("compare --ablate sat --engines auto", "").says(2, &["cannot be used with"]);
}
