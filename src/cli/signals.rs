//! Handles termination signals, such as Ctrl-C. The handlers do not kill the process, but only cancel the work. The
//! command can then write its results so far, and stop its child processes, before it exits.
//!
//! If a signal was ignored when the command began, it stays ignored. `nohup` relies on this for SIGHUP. A shell relies
//! on it to shield a script's background jobs from SIGINT and SIGQUIT.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use signal_hook::consts::{SIGINT, SIGTERM};

/// The exit status after SIGTERM, or after any caught signal on a system other than Unix.
const INTERRUPTED: i32 = 130;

#[derive(Default)]
pub struct Signals {
    /// The number of the latest signal caught, or 0 if there was none.
    caught: Arc<AtomicUsize>,
}

impl Signals {
    /// Installs the handlers. From then on a signal sets `cancel` instead of ending the process.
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

    /// Ends the process if a signal was caught. Normally the signal is raised again with its default action, so that it
    /// kills the process. This is needed because Ctrl-C stops a shell loop only if the current command dies from the
    /// signal. After SIGTERM, and on systems other than Unix, the process exits with status 130 instead.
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

/// Reads from Linux's `/proc` which signals are ignored. Returns a bit mask in which bit 0 is signal 1.
#[cfg(unix)]
fn ignored_by_list() -> Option<u128> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    status.lines().find_map(|line| u128::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok())
}

/// Finds which of `signals` are ignored, without needing `/proc`. Returns a bit mask in which bit 0 is signal 1.
///
/// Calling `sigaction` would need unsafe code. Instead this function starts a shell. The shell sets a trap for each
/// signal, and sends that signal to itself. If this process ignores a signal, the shell ignores it too and cannot trap
/// it. So the ignored signals are those whose traps do not run.
#[cfg(unix)]
fn ignored_by_trial(signals: &[c_int]) -> Option<u128> {
    let script: String =
        signals.iter().map(|signal| format!("trap 'echo {signal}' {signal}; kill -{signal} $$; ")).collect();
    let output = std::process::Command::new("sh").args(["-c", &(script + ":")]).output().ok()?;
    let trapped = String::from_utf8(output.stdout).ok().filter(|_| output.status.success())?;
    let ignored = signals.iter().filter(|signal| !trapped.lines().any(|line| line == signal.to_string()));
    Some(ignored.map(|signal| 1 << (signal - 1)).sum())
}
