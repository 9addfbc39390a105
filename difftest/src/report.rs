//! What a worker says of its cases.

/// Starts a line that is an event for the supervisor. Other lines are for the user.
pub const MARK: &str = "\x1F";
/// Enough to shrink a case on a busy machine.
const SECONDS_PER_CASE: u32 = 600;

#[derive(Default)]
pub struct Reporter {
    kinds: Vec<String>,
}

impl Reporter {
    pub fn begin(&self, seed: u64) {
        // SAFETY: it only sets a timer, whose signal ends the process.
        unsafe { libc::alarm(SECONDS_PER_CASE) };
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
