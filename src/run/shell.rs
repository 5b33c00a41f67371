//! Running a shell command, within a time limit.

use std::io::{self, Read, Seek, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::{Ended, Program, Stop, Watch};

/// How often the clock and the cancel flag are looked at. The time of the exit is exact.
const POLL: Duration = Duration::from_millis(5);
/// How long to wait for a pipe that a process outside the group holds open.
const PIPE_GRACE: Duration = Duration::from_secs(1);
const STDERR_KEPT: u64 = 64 * 1024;

/// A command for the shell. However a run ends, the command's whole process group is ended too.
#[derive(Debug)]
pub struct Shell {
    command: String,
    /// How the name of the input's file ends, if the command takes that name in place of `{}`.
    suffix: Option<&'static str>,
}

impl Shell {
    /// A command that reads standard input.
    pub fn new(command: &str) -> Self {
        Self { command: command.into(), suffix: None }
    }

    /// The same, unless it has `{}`, which then stands for a file whose name ends in `suffix`.
    pub fn with_file(command: &str, suffix: &'static str) -> Self {
        Self { command: command.into(), suffix: command.contains("{}").then_some(suffix) }
    }
}

impl Program for Shell {
    fn run(&self, input: &[u8], most_output: u64, watch: &Watch) -> io::Result<Result<Ended, Stop>> {
        if let Some(suffix) = self.suffix {
            let mut file = tempfile::Builder::new().prefix("rooktour-").suffix(suffix).tempfile()?;
            file.write_all(input)?;
            let command = self.command.replace("{}", &as_word(&file.path().to_string_lossy()));
            return finish(shell(&command).stdin(Stdio::null()), most_output, watch);
        }
        let mut stdin = tempfile::tempfile()?;
        stdin.write_all(input)?;
        stdin.rewind()?;
        finish(shell(&self.command).stdin(stdin), most_output, watch)
    }
}

fn finish(command: &mut Command, most_output: u64, watch: &Watch) -> io::Result<Result<Ended, Stop>> {
    let began = Instant::now();
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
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
            Ok(Ended { code: status.code(), status: status.to_string(), time, stdout, stderr })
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

/// A path as one word of a command. A plain one stays bare, and so may stand within quotes.
fn as_word(path: &str) -> String {
    match path.chars().all(|character| character.is_alphanumeric() || "/._-".contains(character)) {
        true => path.into(),
        false if cfg!(unix) => format!("'{}'", path.replace('\'', r"'\''")),
        false => format!("\"{path}\""),
    }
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
