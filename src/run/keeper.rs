//! The keeper: a second process of this program, which runs one shell command and ends all that the
//! command leaves behind.
//!
//! A process can leave its group and its session, but not its ancestors. On Linux the keeper is a
//! *subreaper*, so each orphan below it becomes its child, and it kills children until it has none.
//! The main process could not do that itself: it would not know whose an orphan is under `--jobs`, and
//! it may have been started with children that are the user's, as in `rooktour solve > >(tee log)`.
//!
//! The keeper's standard input is a socket. The end of that stream, which the death of the main process
//! also brings, tells it to stop. Its last act is to report there how the command ended.

use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, WaitOptions, kill_process, kill_process_group, wait, waitpid};

/// The name under which this program is a keeper.
const NAME: &str = "rooktour-keeper";

/// The command's raw wait status and its time, or why it could not be run.
type Report = Result<(i32, Duration), String>;

/// The main process's hold on a keeper.
pub struct Keeper(UnixStream);

impl Keeper {
    /// The child's pipes are the command's, and the child ends when nothing of the command is left.
    pub fn start(command: &str, stdin: Option<&Path>) -> io::Result<(Self, Child)> {
        // The link holds even if the program's file has been replaced meanwhile.
        let link = Some(PathBuf::from("/proc/self/exe")).filter(|link| link.exists());
        let program = link.or_else(|| env::current_exe().ok()).or_else(|| env::args_os().next().map(PathBuf::from));
        let (ours, theirs) = UnixStream::pair()?;
        let mut keeper = Command::new(program.unwrap_or_default());
        keeper.arg0(NAME).arg(command).args(stdin).process_group(0);
        Ok((Self(ours), keeper.stdin(OwnedFd::from(theirs)).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?))
    }

    pub fn stop(&self) {
        _ = self.0.shutdown(Shutdown::Write);
    }

    /// How the command ended and its time, once the child has ended with `status`.
    pub fn report(&self, status: ExitStatus) -> io::Result<(ExitStatus, Duration)> {
        let report = serde_json::from_slice(io::read_to_string(&self.0)?.as_bytes());
        let report: Report = report.unwrap_or_else(|_| Err(format!("the process that watches it ended ({status})")));
        report.map(|(status, time)| (ExitStatus::from_raw(status), time)).map_err(io::Error::other)
    }
}

/// Does a keeper's work if this process was started as one, and says whether it was.
pub fn serve_as_keeper() -> bool {
    let mut args = env::args_os();
    let (Some(_), Some(command)) = (args.next().filter(|name| name == NAME), args.next()) else { return false };
    let report: Report = keep(command, args.next()).map_err(|error| error.to_string());
    end_children();
    if let (Ok(socket), Ok(report)) = (io::stdin().as_fd().try_clone_to_owned(), serde_json::to_vec(&report)) {
        _ = UnixStream::from(socket).write_all(&report);
    }
    true
}

fn keep(command: OsString, stdin: Option<OsString>) -> io::Result<(i32, Duration)> {
    // A kernel or an emulator that refuses this still leaves the process group to be killed.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
    // Whoever terminates every process of this program must not take the keeper before its work is done.
    signal_hook::flag::register(signal_hook::consts::SIGTERM, Arc::default())?;
    let stdin = match stdin {
        Some(path) => File::open(&path).inspect(|_| _ = fs::remove_file(&path))?.into(),
        None => Stdio::null(),
    };
    let began = Instant::now();
    let shell = Pid::from_child(&Command::new("sh").arg("-c").arg(command).stdin(stdin).process_group(0).spawn()?);
    let end_group = move || _ = kill_process_group(shell, Signal::KILL);
    thread::Builder::new().spawn(move || {
        _ = io::copy(&mut io::stdin(), &mut io::sink());
        end_group();
    })?;
    loop {
        if let Some((_, status)) = wait(WaitOptions::empty())?.filter(|&(child, _)| child == shell) {
            let time = began.elapsed();
            end_group();
            return Ok((status.as_raw(), time));
        }
    }
}

/// Kills one generation after another. A child's number cannot pass to a stranger before it is waited for.
fn end_children() {
    while let Ok(ended) = wait(WaitOptions::NOHANG) {
        if ended.is_some() {
            continue;
        }
        let mut killed = Vec::new();
        let mut any_ended = false;
        for process in processes() {
            // This fails for all but our own children.
            match waitpid(Some(process), WaitOptions::NOHANG) {
                Ok(None) => killed.extend(kill_process(process, Signal::KILL).map(|()| process)),
                Ok(Some(_)) => any_ended = true,
                Err(_) => {}
            }
        }
        // Any that are left belong to another user, as under `sudo`.
        if killed.is_empty() && !any_ended {
            return;
        }
        killed.into_iter().for_each(|child| _ = waitpid(Some(child), WaitOptions::empty()));
    }
}

fn processes() -> impl Iterator<Item = Pid> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?))
}
