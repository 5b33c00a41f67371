//! Tests of counting, listing, sampling and optimising routes: `count`, and `solve` with `--solutions`, `--sample` and
//! `--fewest-turns`.

use std::collections::BTreeSet;

use rooktour::Board;

use crate::support::{brute, ok, rooktour};

#[test]
fn one_line_a_board() {
    assert_eq!(ok("count fixtures/sample.in", ""), "0\n6\n6\n1\n4638576\n");
    assert_eq!(ok("count fixtures/sample.in --limit 6", ""), "0\n6+\n6+\n1\n6+\n");
    assert_eq!(ok("count --limit 2", "300 300 0 0 0\n"), "2+\n");
}

#[test]
fn limits_are_named_and_the_next_board_is_tried() {
    let run = rooktour("count --memory 1", "20 20 0 0 0\n\n100 100 0 0 0\n\n101 101 0 0 0\n\n2 2 0 0 0\n");
    run.says(3, &["board 1", "1 MB", "--limit", "board 2", "100 edges"]);
    assert_eq!(run.out, "UNKNOWN\nUNKNOWN\n0\n1\n");
}

#[test]
fn solutions_are_distinct_on_a_large_board() {
    let board = Board::new(60, 61, []).unwrap();
    let listed = rooktour("solve --solutions 50 --format json", "60 61 0 0 0\n").json();
    let distinct: BTreeSet<_> =
        listed.iter().map(|line| brute::assert_circuit(&board, line["moves"].as_str().unwrap())).collect();
    assert_eq!((listed.len(), distinct.len(), &listed[49]["solution"]), (50, 50, &50.into()));
}

#[test]
fn json_gives_the_count_as_digits_and_says_whether_it_is_exact() {
    let lines =
        |flags: &str, boards: &str| crate::support::rooktour(&format!("count --format json{flags}"), boards).out;
    let (two, four) = ("2 2 0 0 0\n\n", "4 4 0 0 0\n\n");
    assert_eq!(lines("", four), "{\"board\":1,\"count\":\"6\",\"exact\":true}\n");
    assert_eq!(
        lines(" --limit 2", &[two, four].concat()),
        "{\"board\":1,\"count\":\"1\",\"exact\":true}\n{\"board\":2,\"count\":\"2\",\"exact\":false}\n"
    );
    assert_eq!(lines(" --memory 1", "40 40 0 0 0\n"), "{\"board\":1,\"count\":null,\"exact\":false}\n");
}

#[test]
fn samples_are_laid_out_as_solutions_and_a_wide_board_gets_none() {
    let boards = "4 4 0 0 0\n\n3 3 0 0 0\n\n100 100 0 0 0\n\n20 20 0 0 0\n";
    let lines = rooktour("solve --sample 60 --seed 5 --memory 1 --format json", boards).says(3, &[]).json();
    let board = Board::new(4, 4, []).unwrap();
    let distinct: BTreeSet<_> =
        lines[..60].iter().map(|line| brute::assert_circuit(&board, line["moves"].as_str().unwrap())).collect();
    assert_eq!((lines.len(), distinct.len(), &lines[59]["solution"]), (63, 6, &60.into()));
    assert!(lines[60]["verdict"] == "unsolvable" && lines[61]["verdict"] == "unknown");
    assert!(lines[62]["text"].as_str().unwrap().contains("--memory"));
    assert_eq!(rooktour("solve --sample 2", "100 100 0 0 0\n").says(3, &["too wide"]).out, "UNKNOWN\n\n");
    assert_ne!(ok("solve --sample 2 --seed 1", "6 6 0 0 0\n"), ok("solve --sample 2 --seed 2", "6 6 0 0 0\n"));
    for other in ["--solutions 2", "--fewest-turns", "--trace"] {
        rooktour(&format!("solve --sample 2 {other}"), "..\n..\n").says(2, &["cannot be used with"]);
    }
}

#[test]
fn the_fewest_turns_are_called_optimal_only_where_tables_reach() {
    let lines = rooktour("solve --fewest-turns --format json", "10 4 0 0 0\n\n8 8 0 0 0\n\n90 70 0 0 0\n\n3 3 0 0 0\n");
    let found: Vec<_> =
        lines.says(0, &[]).json().iter().map(|line| format!("{} {}", line["turns"], line["optimal"])).collect();
    assert_eq!(found, ["8 true", "16 true", "140 false", "null null"]);
    rooktour("solve --fewest-turns", "90 70 0 0 0\n").says(0, &["140 turns", "too wide to prove optimality"]);
}

#[test]
fn statistics_go_to_standard_error_and_only_their_time_depends_on_the_jobs() {
    let boards = "13 14 0 0 0\n\n3 3 0 0 0\n\n4 4 0 0 0\n";
    let [one, several] = [1, 3].map(|jobs| {
        let run = rooktour(&format!("count --stats --format json --jobs {jobs}"), boards);
        let mut stats: Vec<serde_json::Value> =
            run.err.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        stats.iter_mut().for_each(|stats| assert!(stats["seconds"].take().is_f64()));
        (run.says(0, &[]).json(), stats)
    });
    assert_eq!(one, several);
    let [wide, refuted, small] = &one.1[..] else { panic!("{one:?}") };
    assert!(wide["widest_cut"].as_u64() >= Some(13) && wide["most_patterns"].as_u64() > Some(28_000), "{wide}");
    assert!(refuted["widest_cut"].is_null() && wide["steps"].as_u64() > small["steps"].as_u64());
    let text = rooktour("count --stats", boards);
    text.says(0, &["board 1: widest cut 1", ", most patterns ", "board 2: no tables, steps ", ", time "]);
    assert_eq!(text.out, ok("count", boards));
    rooktour("count --stats --limit 2", "4 4 0 0 0\n").says(0, &["2+", "no tables"]);
}

#[test]
fn given_lines_are_followed_before_a_board_is_called_too_wide() {
    // A comb on 66×66 squares, drawn but for its last column of links.
    let rows = |count: usize, len: usize, mark: &dyn Fn(usize, usize) -> &'static str| -> String {
        (0..count).map(|y| (0..len).map(|x| mark(x, y)).collect::<Vec<_>>().join(" ") + "\n").collect()
    };
    let across = rows(66, 65, &|x, y| if x > 0 || y == 0 || y == 65 { "1" } else { "0" });
    let file =
        format!("pzprv3\nsimpleloop\n66\n66\n{}{across}{}", rows(66, 66, &|_, _| "."), rows(65, 66, &|_, _| "0"));
    let drawn = ok("count --keep-lines --limit 100", &file);
    assert!(drawn == ok("count --keep-lines", &file) && drawn == "1\n");
    assert_eq!(ok("solve --keep-lines --sample 1", &file), ok("solve --keep-lines", &file));
    rooktour("count", &file).says(3, &["too wide"]);
}

#[cfg(target_os = "linux")]
#[test]
fn boards_wait_for_memory() {
    use crate::support::{Launch, command};
    let peak_kilobytes = |jobs: usize, board: &str| {
        let mut child = command(&format!("count --any-start --memory 40 --jobs {jobs}")).start_on(&board.repeat(4));
        (0..4).for_each(|_| assert!(child.line().starts_with(|first: char| first.is_ascii_digit())));
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        child.finish();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        peak.trim_end_matches("kB").trim().parse::<usize>().unwrap()
    };
    let (idle, busy) = (peak_kilobytes(4, "2 2 0 0 0\n\n"), peak_kilobytes(4, "11 12 0 0 0\n\n"));
    assert!(busy - idle < 50 << 10, "{idle} {busy}");
}
