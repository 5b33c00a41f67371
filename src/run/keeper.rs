//! The keeper: a second process of this program, which runs one shell command and then kills every process that the
//! command leaves behind.
//!
//! Killing the command's process group is not enough, because a process can leave its group and its session. So on
//! Linux the keeper makes itself a *subreaper*: if any descendant of the keeper is orphaned, it becomes the keeper's
//! child. The keeper then kills its children until it has none.
//!
//! The main process cannot be the subreaper, for two reasons. Under `--jobs` it runs several commands at once, and
//! would not know which command an orphan came from. It may also have children that it must not kill, such as `tee` in
//! `rooktour solve > >(tee log)`.
//!
//! The keeper's standard input is a socket to the main process. When the keeper reads end of file there, it kills the
//! command. So the command is also killed if the main process dies, because that closes the socket. Before the keeper
//! exits, it reports on the same socket how the command ended.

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

/// The program name (`argv[0]`) that makes this program act as a keeper.
const NAME: &str = "rooktour-keeper";

/// The command's raw wait status and running time, or else a message that says why the command could not be run.
type Report = Result<(i32, Duration), String>;

/// The main process's connection to a keeper.
pub struct Keeper(UnixStream);

impl Keeper {
    /// Starts a keeper that runs `command`. The returned [`Child`] is the keeper process. Its stdout and stderr carry
    /// the command's output. The keeper exits once all the command's processes have ended.
    pub fn start(command: &str, stdin: Option<&Path>) -> io::Result<(Self, Child)> {
        // `/proc/self/exe` is preferred because it works even if the executable has been replaced on disk since this
        // process started.
        let link = Some(PathBuf::from("/proc/self/exe")).filter(|it| it.exists());
        let program = link.or_else(|| env::current_exe().ok()).or_else(|| env::args_os().next().map(PathBuf::from));
        let (ours, theirs) = UnixStream::pair()?;
        let mut keeper = Command::new(program.unwrap_or_default());
        keeper.arg0(NAME).arg(command).args(stdin).process_group(0);
        Ok((Self(ours), keeper.stdin(OwnedFd::from(theirs)).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?))
    }

    pub fn stop(&self) {
        _ = self.0.shutdown(Shutdown::Write);
    }

    /// The command's exit status and running time. Call this only after the keeper has exited. `status` is the keeper's
    /// own exit status, which goes into the error message if the keeper sent no report.
    pub fn report(&self, status: ExitStatus) -> io::Result<(ExitStatus, Duration)> {
        let report = serde_json::from_slice(io::read_to_string(&self.0)?.as_bytes());
        let report: Report = report.unwrap_or_else(|_| Err(format!("the command's supervisor ended ({status})")));
        report.map(|(status, time)| (ExitStatus::from_raw(status), time)).map_err(io::Error::other)
    }
}

/// If this process was started as a keeper, does the keeper's job and returns `true`. Otherwise returns `false`.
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
    // A kernel or an emulator may refuse to make this process a subreaper. The keeper then carries on, since it can
    // still kill the command's process group.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
    // Catch SIGTERM and do nothing. Otherwise a SIGTERM sent to every `rooktour` process would end the keeper before it
    // could clean up.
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

/// Kills this process's children until none remains, including orphans that it adopts meanwhile. This cannot kill an
/// unrelated process, because a child's process ID is not reused until the child has been waited for.
fn end_children() {
    while let Ok(ended) = wait(WaitOptions::NOHANG) {
        if ended.is_some() {
            continue;
        }
        let mut killed = Vec::new();
        let mut any_ended = false;
        for process in processes() {
            // `waitpid` fails unless the process is a child of this process.
            match waitpid(Some(process), WaitOptions::NOHANG) {
                Ok(None) => killed.extend(kill_process(process, Signal::KILL).map(|()| process)),
                Ok(Some(_)) => any_ended = true,
                Err(_) => {}
            }
        }
        // If this pass made no progress, the remaining children cannot be killed. For example, a child that was started
        // by `sudo` belongs to another user.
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
