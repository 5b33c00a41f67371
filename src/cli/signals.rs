//! The signals that end a command. Each first stops the work, so that what was found is written
//! and outside programs are ended.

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
fn wanted() -> impl Iterator<Item = c_int> {
    use signal_hook::consts::{SIGHUP, SIGQUIT};
    [SIGINT, SIGTERM, SIGQUIT].into_iter().chain((!is_under_nohup()).then_some(SIGHUP))
}

#[cfg(not(unix))]
fn wanted() -> impl Iterator<Item = c_int> {
    [SIGINT, SIGTERM].into_iter()
}

/// Linux lists the signals that are ignored. Elsewhere the sign is that `nohup` leaves no output on
/// a terminal.
#[cfg(unix)]
fn is_under_nohup() -> bool {
    use std::io::{IsTerminal, stderr, stdout};
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    match status.lines().find_map(|line| u128::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok()) {
        Some(ignored) => ignored >> (signal_hook::consts::SIGHUP - 1) & 1 == 1,
        None => !stdout().is_terminal() && !stderr().is_terminal(),
    }
}
