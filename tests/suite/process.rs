//! Pipes, disks and signals.
#![cfg(unix)]

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{Run, command};

/// A board that is answered at once, then one that `sat-plain` would never finish.
/// Its time limit only keeps a failed test from leaving a process behind.
const EASY_THEN_HOPELESS: &str = "2 2 0 0 0\n\n30 30 2 1 0\n0 0\n29 29\n\n";

fn spawn(args: &str, input: &str) -> Child {
    let mut child = command(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
    child
}

fn first_line(child: &mut Child) -> String {
    let mut line = String::new();
    BufReader::with_capacity(1, child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    line
}

/// Sends Ctrl-C while standard input stays open.
fn interrupt(mut child: Child) -> Run {
    let _open = child.stdin.take();
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    child.wait_with_output().unwrap().into()
}

#[test]
fn answers_stream_out_and_ctrl_c_keeps_them() {
    for (jobs, input) in [(1, EASY_THEN_HOPELESS), (2, EASY_THEN_HOPELESS), (1, "2 2 0 0 0\n\n")] {
        let mut child = spawn(&format!("solve --engine sat-plain --jobs {jobs} --timeout 120"), input);
        assert!(["ESWN\n", "SENW\n"].contains(&&*first_line(&mut child)));
        assert_eq!(interrupt(child), Run { status: 130, out: "\n".into(), err: String::new() });
    }
}

#[test]
fn ctrl_c_sums_up_a_comparison() {
    let mut child = spawn("compare --engines sat-plain --timeout 120", EASY_THEN_HOPELESS);
    assert!(first_line(&mut child).contains("verdict"));
    interrupt(child).says(130, &["1 of 1"]);
}

#[test]
fn ctrl_c_while_waiting_for_input_keeps_the_proofs() {
    let mut child = spawn("prove -o -", "3 3 0 0 0\n\n");
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    interrupt(child).says(130, &["rooktour-certificate"]);
}

#[test]
fn a_closed_pipe_is_quiet() {
    for args in
        ["solve", "solve --jobs 2 --solutions 999999999", "draw", "cnf", "generate open --size 2x2 --count 999999999"]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut child = command(args).stdin(Stdio::piped()).stdout(writer).stderr(Stdio::piped()).spawn().unwrap();
        _ = child.stdin.take().unwrap().write_all(b"50 50 0 0 0\n");
        assert_eq!(Run::from(child.wait_with_output().unwrap()).says(0, &[]).err, "");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for args in ["solve fixtures/sample.in", "maze fixtures/maze.in", "prove fixtures/sample.in -o /dev/full"] {
        let full = std::fs::File::create("/dev/full").unwrap();
        Run::from(command(args).stdout(full).output().unwrap()).says(2, &["cannot write", "No space left"]);
    }
}
