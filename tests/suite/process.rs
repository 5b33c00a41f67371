//! Pipes, disks and signals.
#![cfg(unix)]

use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, ExitStatus, Output, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{Run, command, fixture, ok, scratch};

/// A board that is answered at once, then one that `sat-plain` would never finish.
/// Its time limit only keeps a failed test from leaving a process behind.
const EASY_THEN_HOPELESS: &str = "2 2 0 0 0\n\n30 30 2 1 0\n0 0\n29 29\n\n";

fn spawn(args: &str, input: &str) -> Child {
    start(&mut command(args), input)
}

fn start(command: &mut Command, input: &str) -> Child {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
    child
}

fn first_line(child: &mut Child) -> String {
    let mut line = String::new();
    BufReader::with_capacity(1, child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    line
}

/// Sends a signal while standard input stays open.
fn send(signal: Signal, mut child: Child) -> Output {
    let _open = child.stdin.take();
    kill_process(Pid::from_child(&child), signal).unwrap();
    child.wait_with_output().unwrap()
}

/// Ctrl-C must end the process by its signal, so that a loop in a shell ends too. The status is
/// what that shell would report.
fn interrupt(child: Child) -> Run {
    let output = send(Signal::INT, child);
    assert_eq!(output.status.signal(), Some(Signal::INT.as_raw()));
    Output { status: ExitStatus::from_raw(130 << 8), ..output }.into()
}

fn into_closed_pipe(command: &mut Command, input: &str) -> Run {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut child = command.stdin(Stdio::piped()).stdout(writer).stderr(Stdio::piped()).spawn().unwrap();
    _ = child.stdin.take().unwrap().write_all(input.as_bytes());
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
        assert_eq!(into_closed_pipe(&mut command(args), "50 50 0 0 0\n").says(0, &[]).err, "");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for args in [
        "solve fixtures/sample.in",
        "maze fixtures/maze.in",
        "prove fixtures/sample.in -o /dev/full",
        "--help",
        "solve -h",
        "--version",
    ] {
        let full = std::fs::File::create("/dev/full").unwrap();
        Run::from(command(args).stdout(full).output().unwrap()).says(2, &["cannot write", "No space left"]);
    }
}

#[test]
fn a_check_that_is_cut_short_never_exits_0() {
    let (_folder, path) = scratch();
    let boards = "3 3 0 0 0\n\n".repeat(5000);
    std::fs::write(format!("{path}/boards"), &boards).unwrap();
    let (answers, proofs) = (ok("solve", &boards), ok("prove -o -", &boards));
    for (args, input, status) in [
        (format!("check {path}/boards -"), answers.clone(), 3),
        (format!("check {path}/boards -"), format!("NN\n\n{answers}"), 1),
        ("verify -".into(), proofs.clone(), 3),
        ("verify -".into(), proofs.replacen("[[]]", "[]", 1), 1),
    ] {
        into_closed_pipe(&mut command(&args), &input).says(status, &[]);
    }
    into_closed_pipe(command("compare --engines auto").args(["--with", "x=echo NN"]), &boards).says(1, &[]);
}

#[test]
fn a_complete_board_is_answered_while_its_pipe_stays_open() {
    for name in ["formats/puzzle.pzprv3", "formats/puzzle.map", "formats/puzzle.url", "spellings/strings.json"] {
        for after in ["", "\n", "// more to come\n"] {
            let mut child = spawn("count", &(fixture(name) + after));
            assert_eq!(first_line(&mut child), ok("count", fixture(name)));
            Run::from(send(Signal::TERM, child)).says(130, &[]);
        }
    }
}

#[test]
fn a_signal_ends_an_outside_program_too() {
    for signal in [Signal::HUP, Signal::QUIT, Signal::INT, Signal::TERM] {
        let (_folder, path) = scratch();
        assert!(Command::new("mkfifo").arg(format!("{path}/held")).status().unwrap().success());
        let mut compare = command("compare --engines auto --timeout 120");
        let child = start(compare.args(["--with", "x=sleep 600 > held"]).current_dir(&path), "2 2 0 0 0\n\n");
        // This opens once the program runs, and reads to its end once the program is gone.
        let held = std::fs::File::open(format!("{path}/held")).unwrap();
        let status = send(signal, child).status;
        assert_eq!(status.signal(), (signal != Signal::TERM).then_some(signal.as_raw()));
        assert_eq!(std::io::read_to_string(held).unwrap(), "");
    }
}

#[test]
fn under_nohup_a_hang_up_ends_nothing() {
    let mut child = start(Command::new("nohup").args([env!("CARGO_BIN_EXE_rooktour"), "count"]), "2 2 0 0 0\n\n");
    assert_eq!(first_line(&mut child), "1\n");
    kill_process(Pid::from_child(&child), Signal::HUP).unwrap();
    child.stdin.take().unwrap().write_all(b"4 4 0 0 0\n").unwrap();
    assert_eq!(Run::from(child.wait_with_output().unwrap()).says(0, &[]).out, "6\n");
}
