//! What a worker says of its cases.

use std::sync::atomic::{AtomicI64, Ordering};

/// Starts a line that is an event for the supervisor. Other lines are for the user.
pub const MARK: &str = "\x1F";
/// Of CPU time. Most cases take milliseconds, and one that Mesa unrolls a few seconds.
static SECONDS_PER_TRY: AtomicI64 = AtomicI64::new(8);

/// For the rare case that Mesa takes longer over, such as a loop of hundreds of trips that the library has unrolled.
pub fn be_patient() {
    SECONDS_PER_TRY.store(120, Ordering::Relaxed);
}

/// Ends the process by a signal, unless it is called again soon.
pub fn wind_watchdog() {
    let seconds = SECONDS_PER_TRY.load(Ordering::Relaxed);
    let (never, limit) = (libc::timeval { tv_sec: 0, tv_usec: 0 }, libc::timeval { tv_sec: seconds, tv_usec: 0 });
    // SAFETY: it only sets a timer.
    unsafe {
        libc::setitimer(
            libc::ITIMER_PROF,
            &libc::itimerval { it_interval: never, it_value: limit },
            std::ptr::null_mut(),
        )
    };
}

#[derive(Default)]
pub struct Reporter {
    kinds: Vec<String>,
}

impl Reporter {
    pub fn begin(&self, seed: u64) {
        wind_watchdog();
        println!("{MARK}begin {seed}");
    }

    pub fn pass(&self, note: &str) {
        println!("{MARK}pass {note}");
    }

    pub fn fail(&mut self, kind: &str) {
        println!("{MARK}fail {kind}");
        self.kinds.push(kind.to_owned());
    }

    pub fn has_seen(&self, kind: &str) -> bool {
        self.kinds.iter().any(|seen| seen == kind)
    }
}

#[derive(Clone, Debug)]
pub struct Failure {
    /// What went wrong, without anything that shrinking changes.
    pub kind: String,
    pub details: String,
}

impl Failure {
    pub fn new(kind: String, details: String) -> Failure {
        Failure { kind, details }
    }

    /// A compiler's refusal of `code`. The kind has its first error, less numbers and quoted names.
    pub fn from_log(subject: &str, log: &str, code: &str) -> Failure {
        let error = log.lines().find(|line| line.to_lowercase().contains("error")).unwrap_or(log);
        let unquoted: String = error.split(['\'', '`']).step_by(2).collect();
        let words: Vec<&str> =
            unquoted.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty()).collect();
        Failure::new(format!("{subject}: {}", words.join(" ")), format!("{log}\n{code}"))
    }
}
