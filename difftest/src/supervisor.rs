//! Runs a check in a worker process, and starts another if a case crashes it or never ends.
//!
//! The worker is this program again.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader};
use std::ops::Range;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus, Stdio};

use crate::checks::{Check, Method};
use crate::report::MARK;

/// The seeds that had each outcome.
type Tally = BTreeMap<String, Vec<u64>>;

#[derive(Default)]
pub struct Report {
    pub passes: Tally,
    pub failures: Tally,
}

fn count(tally: &mut Tally, outcome: &str, seed: u64) {
    tally.entry(outcome.to_owned()).or_default().push(seed);
}

/// Gives the seed of the last case that began, and how the worker ended.
fn work(check: Check, seeds: Range<u64>, flags: &[&str], report: &mut Report) -> io::Result<(u64, ExitStatus)> {
    let mut worker = Command::new(std::env::current_exe()?)
        .args(["--worker", &format!("{}={}", check.name, seeds.end - seeds.start), "--seed", &seeds.start.to_string()])
        .args(check.draws_originals.then_some("--originals"))
        .args(flags)
        .stdout(Stdio::piped())
        .spawn()?;
    let mut seed = seeds.start;
    for line in BufReader::new(worker.stdout.take().expect("a pipe")).lines() {
        let line = line?;
        match line.strip_prefix(MARK).and_then(|event| event.split_once(' ')) {
            Some(("begin", number)) => seed = number.parse().map_err(io::Error::other)?,
            Some(("pass", note)) => count(&mut report.passes, note, seed),
            Some((_, kind)) => count(&mut report.failures, kind, seed),
            None => println!("{line}"),
        }
    }
    Ok((seed, worker.wait()?))
}

pub fn run(check: Check, mut seeds: Range<u64>) -> io::Result<Report> {
    let (mut report, first, total) = (Report::default(), seeds.start, seeds.end - seeds.start);
    while !seeds.is_empty() {
        let (seed, status) = work(check, seeds.clone(), &[], &mut report)?;
        if status.success() {
            break;
        }
        let was_killed = |status: ExitStatus| status.code().is_none();
        // Some of softpipe's crashes need what earlier cases left in its heap. One of the case's own comes back.
        if was_killed(status) && seed > seeds.start {
            println!("{}: a worker ended at seed {seed} with {status}; a new one starts there", check.name);
            seeds.start = seed;
            continue;
        }
        let originals = Check { draws_originals: true, ..check };
        let draws_translations = check.method == Method::Glsl && !check.draws_originals;
        let last_try =
            if status.signal() == Some(libc::SIGSEGV) && draws_translations { "--compile-only" } else { "--patient" };
        if draws_translations && was_killed(work(originals, seed..seed + 1, &[], &mut Report::default())?.1) {
            count(&mut report.passes, "not judged: the original crashes or hangs Mesa", seed);
        } else if !work(check, seed..seed + 1, &[last_try], &mut report)?.1.success() {
            count(&mut report.failures, &format!("the worker ended with {status}"), seed);
        }
        seeds.start = seed + 1;
    }
    // Otherwise a broken driver would pass for a correct library.
    let unjudged = report.passes.iter().filter(|(note, _)| note.starts_with("not judged"));
    if unjudged.map(|(_, seeds)| seeds.len() as u64).sum::<u64>() > 2 + total / 100 {
        count(&mut report.failures, "more than 1% of the cases are not judged", first);
    }
    Ok(report)
}
