//! Running an outside program on one board, within a time limit.

use std::io::{self, Read, Seek, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::run::{Stop, Watch};

/// How often the clock and the cancel flag are looked at. The time of the exit is exact.
const POLL: Duration = Duration::from_millis(5);
/// How long to wait for a pipe that a process outside the group holds open.
const PIPE_GRACE: Duration = Duration::from_secs(1);
const STDERR_KEPT: u64 = 64 * 1024;

/// A program that ended by itself.
pub struct Ended {
    pub status: ExitStatus,
    pub time: Duration,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

/// Gives `input` to a shell command, and keeps up to `most_output` bytes of its answer. However
/// this ends, the command's whole process group is ended too.
pub fn run(command: &str, input: &[u8], most_output: u64, watch: &Watch) -> io::Result<Result<Ended, Stop>> {
    let mut stdin = tempfile::tempfile()?;
    stdin.write_all(input)?;
    stdin.rewind()?;
    let began = Instant::now();
    let mut child = shell(command).stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let id = child.id();
    let (stdout, stderr) = (collect(child.stdout.take(), most_output), collect(child.stderr.take(), STDERR_KEPT));
    let (sender, exit) = mpsc::channel();
    thread::spawn(move || sender.send(child.wait().map(|status| (status, began.elapsed()))));

    let outcome = loop {
        match (exit.recv_timeout(POLL), watch.check()) {
            (Ok(exit), _) => break Ok(exit),
            (Err(RecvTimeoutError::Timeout), Ok(())) => {}
            (Err(_), stop) => break Err(stop.err().unwrap_or(Stop::Fault)),
        }
    };
    end_group(id);
    Ok(match outcome {
        Ok(exit) => {
            let (status, time) = exit?;
            let [stdout, stderr] = [stdout, stderr].map(|pipe| pipe.recv_timeout(PIPE_GRACE).unwrap_or_default());
            Ok(Ended { status, time, stdout, stderr })
        }
        Err(stop) => {
            _ = exit.recv_timeout(PIPE_GRACE);
            Err(stop)
        }
    })
}

/// Reads a pipe to its end on another thread, and keeps its first `most` bytes.
fn collect(pipe: Option<impl Read + Send + 'static>, most: u64) -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let (mut pipe, mut kept) = (pipe?, Vec::new());
        _ = pipe.by_ref().take(most).read_to_end(&mut kept);
        _ = io::copy(&mut pipe, &mut io::sink());
        sender.send(kept).ok()
    });
    receiver
}

#[cfg(unix)]
fn shell(command: &str) -> Command {
    use std::os::unix::process::CommandExt;
    let mut shell = Command::new("sh");
    shell.args(["-c", command]).process_group(0);
    shell
}

#[cfg(unix)]
fn end_group(id: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    if let Some(group) = i32::try_from(id).ok().and_then(Pid::from_raw) {
        // This fails if the group has already ended.
        _ = kill_process_group(group, Signal::KILL);
    }
}

#[cfg(not(unix))]
fn shell(command: &str) -> Command {
    let mut shell = Command::new("cmd");
    shell.args(["/C", command]);
    shell
}

#[cfg(not(unix))]
fn end_group(id: u32) {
    _ = Command::new("taskkill").args(["/F", "/T", "/PID", &id.to_string()]).output();
}
