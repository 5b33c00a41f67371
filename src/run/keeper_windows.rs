//! Runs a shell command on Windows so that it can be stopped together with all its subprocesses. The Unix version of
//! `Keeper` needs a separate supervising process for this. The Windows version just calls `taskkill` on the process
//! tree.

use std::fs::File;
use std::io;
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

pub struct Keeper {
    shell: u32,
    began: Instant,
}

impl Keeper {
    pub fn start(command: &str, stdin: Option<&Path>) -> io::Result<(Self, Child)> {
        let (stdin, began) = (stdin.map(File::open).transpose()?.map_or(Stdio::null(), Stdio::from), Instant::now());
        let mut shell = Command::new("cmd");
        // `cmd` does not understand the backslash escapes that `arg` would add, so the command is passed raw. With
        // `/S`, `cmd` strips the outer quotes and leaves the rest unchanged.
        shell.args(["/S", "/C"]).raw_arg(format!("\"{command}\""));
        let child = shell.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        Ok((Self { shell: child.id(), began }, child))
    }

    pub fn stop(&self) {
        _ = Command::new("taskkill").args(["/F", "/T", "/PID", &self.shell.to_string()]).output();
    }

    pub fn report(&self, status: ExitStatus) -> io::Result<(ExitStatus, Duration)> {
        Ok((status, self.began.elapsed()))
    }
}
