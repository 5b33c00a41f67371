//! The signals that end a command. Each first stops the work, so that what was found is written
//! and outside programs are ended. One that was ignored when the command began stays ignored, as
//! `nohup` asks for SIGHUP, and a script's `&` for SIGINT and SIGQUIT.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use signal_hook::consts::{SIGINT, SIGTERM};

const INTERRUPTED: i32 = 130;

#[derive(Default)]
pub struct Signals {
    /// The number of the latest, or 0.
    caught: Arc<AtomicUsize>,
}

impl Signals {
    /// From now on a signal sets `cancel`, and leaves the process running.
    pub fn catch(&self, cancel: &Arc<AtomicBool>) {
        for signal in wanted() {
            if signal_hook::flag::register_usize(signal, Arc::clone(&self.caught), signal as usize).is_ok() {
                _ = signal_hook::flag::register(signal, Arc::clone(cancel));
            }
        }
    }

    pub fn any_caught(&self) -> bool {
        self.caught.load(SeqCst) != 0
    }

    /// Ends the process if a signal was caught. A shell leaves its loop only if the command died by
    /// the signal, so that is raised again; SIGTERM alone has an exit status.
    pub fn obey(&self) {
        match self.caught.load(SeqCst) as c_int {
            0 => return,
            signal if cfg!(unix) && signal != SIGTERM => _ = signal_hook::low_level::emulate_default_handler(signal),
            _ => {}
        }
        std::process::exit(INTERRUPTED);
    }
}

#[cfg(unix)]
fn wanted() -> Vec<c_int> {
    use signal_hook::consts::{SIGHUP, SIGQUIT};
    let mut signals = vec![SIGINT, SIGTERM, SIGQUIT, SIGHUP];
    let ignored = ignored_by_list().or_else(|| ignored_by_trial(&signals)).unwrap_or(0);
    signals.retain(|signal| ignored >> (signal - 1) & 1 == 0);
    signals
}

#[cfg(not(unix))]
fn wanted() -> Vec<c_int> {
    vec![SIGINT, SIGTERM]
}

/// The signals that are ignored, as Linux lists them: bit 0 is signal 1.
#[cfg(unix)]
fn ignored_by_list() -> Option<u128> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    status.lines().find_map(|line| u128::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok())
}

/// The same on any Unix, where `sigaction` would be unsafe: a shell cannot trap what it inherits as ignored.
#[cfg(unix)]
fn ignored_by_trial(signals: &[c_int]) -> Option<u128> {
    let script: String =
        signals.iter().map(|signal| format!("trap 'echo {signal}' {signal}; kill -{signal} $$; ")).collect();
    let output = std::process::Command::new("sh").args(["-c", &(script + ":")]).output().ok()?;
    let trapped = String::from_utf8(output.stdout).ok().filter(|_| output.status.success())?;
    let ignored = signals.iter().filter(|signal| !trapped.lines().any(|line| line == signal.to_string()));
    Some(ignored.map(|signal| 1 << (signal - 1)).sum())
}
