//! Running a shell command, within a time limit.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use tempfile::NamedTempFile;

use super::keeper::Keeper;
use super::{Ended, Program, Stop, Watch};

/// How often the deadline and the cancel flag are checked while a command runs. A shorter interval stops the command
/// more promptly, but wakes the waiting thread more often. The interval does not affect the measured running time.
const POLL: Duration = Duration::from_millis(5);
/// How long to wait for a killed command to exit, or for a finished command's output pipe to close. (A child
/// process might still hold the pipe open.) A lower limit saves time, but risks losing output.
const GRACE: Duration = Duration::from_secs(2);
/// Keep at most this many bytes of a command's standard error, for use in error messages. This bounds memory use.
const STDERR_KEPT: u64 = 64 * 1024;

/// In a command, this placeholder stands for the path of the input file.
const INPUT: &str = "{}";
/// In a command, this placeholder stands for the path of a file to which the command may write its answer.
const OUTPUT: &str = "{out}";

/// A shell command. Whenever the command finishes or is stopped, every process that it started is killed.
#[derive(Debug)]
pub struct Shell {
    command: String,
    /// The suffix of the input file's name. If this is `None`, the command is run without replacing any placeholders.
    suffix: Option<&'static str>,
}

impl Shell {
    /// A command that reads standard input.
    pub fn new(command: &str) -> Self {
        Self { command: command.into(), suffix: None }
    }

    /// A command with placeholders. `{}` stands for the input file, whose name ends in `suffix`. `{out}` stands for a
    /// file to which the command may write its answer. Without `{}`, the command reads standard input.
    pub fn with_file(command: &str, suffix: &'static str) -> Self {
        Self { command: command.into(), suffix: Some(suffix) }
    }
}

impl Program for Shell {
    fn run(&self, input: &[u8], most_output: u64, watch: &Watch) -> io::Result<Result<Ended, Stop>> {
        let input = temporary(self.suffix.unwrap_or_default(), input)?;
        if self.suffix.is_none() {
            return finish(&self.command, Some(input.path()), most_output, watch);
        }
        let output = temporary(".out", &[])?;
        // `${out}` is a shell variable and not a placeholder, so it is left alone.
        let variable = format!("${OUTPUT}");
        let fill = |part: &str| part.replace(INPUT, &as_word(input.path())).replace(OUTPUT, &as_word(output.path()));
        let command = self.command.split(&variable).map(fill).collect::<Vec<_>>().join(&variable);
        let stdin = (!self.command.contains(INPUT)).then(|| input.path());
        let mut ended = finish(&command, stdin, most_output, watch)?;
        if let (Ok(ended), Ok(file)) = (&mut ended, File::open(output.path())) {
            file.take(most_output).read_to_end(&mut ended.out_file)?;
        }
        Ok(ended)
    }
}

fn temporary(suffix: &str, content: &[u8]) -> io::Result<NamedTempFile> {
    let file = tempfile::Builder::new().prefix("rooktour-").suffix(suffix).tempfile();
    file.and_then(|mut file| file.write_all(content).map(|()| file)).map_err(|error| {
        let (folder, cause) = (std::env::temp_dir(), error.kind());
        let cause = if cause == io::ErrorKind::NotFound { "no such folder".into() } else { cause.to_string() };
        io::Error::other(format!("cannot write a temporary file in {}: {cause}; set TMPDIR", folder.display()))
    })
}

fn finish(command: &str, stdin: Option<&Path>, most_output: u64, watch: &Watch) -> io::Result<Result<Ended, Stop>> {
    let (keeper, mut child) = Keeper::start(command, stdin)?;
    let (stdout, stderr) = (collect(child.stdout.take(), most_output), collect(child.stderr.take(), STDERR_KEPT));
    let (sender, exit) = mpsc::channel();
    thread::spawn(move || sender.send(child.wait()));

    let stop = loop {
        match (exit.recv_timeout(POLL), watch.check()) {
            (Ok(status), _) => {
                let (status, time) = keeper.report(status?)?;
                let [stdout, stderr] = [stdout, stderr].map(|pipe| pipe.recv_timeout(GRACE).unwrap_or_default());
                let (code, status) = (status.code(), status.to_string());
                return Ok(Ok(Ended { code, status, time, stdout, stderr, out_file: Vec::new() }));
            }
            (Err(RecvTimeoutError::Timeout), Ok(())) => {}
            (Err(_), stop) => break stop.err().unwrap_or(Stop::Fault),
        }
    };
    keeper.stop();
    _ = exit.recv_timeout(GRACE);
    Ok(Err(stop))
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

/// Quotes a path as one word for the shell. A path with no special characters is left unquoted, because the user may
/// already have quoted the placeholder, as in `"{}"`. Any quotes added here would then become part of the path.
fn as_word(path: &Path) -> String {
    let path = path.to_string_lossy();
    match path.chars().all(|character| character.is_alphanumeric() || "/._-".contains(character)) {
        true => path.into(),
        false if cfg!(unix) => format!("'{}'", path.replace('\'', r"'\''")),
        false => format!("\"{path}\""),
    }
}
