//! What stands for the keeper on Windows, where `taskkill` ends a tree of processes.

use std::fs::File;
use std::io;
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
        let child = shell.args(["/C", command]).stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        Ok((Self { shell: child.id(), began }, child))
    }

    pub fn stop(&self) {
        _ = Command::new("taskkill").args(["/F", "/T", "/PID", &self.shell.to_string()]).output();
    }

    pub fn report(&self, status: ExitStatus) -> io::Result<(ExitStatus, Duration)> {
        Ok((status, self.began.elapsed()))
    }
}
