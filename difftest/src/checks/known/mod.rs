//! The disagreements on a verdict that are settled, with the rule that settles each.

mod es100;
mod es300;

use super::mutants::Disagreement;

struct Settled {
    library_accepts: bool,
    /// Words of the first error, which is glslang's if the library accepts and the library's if not.
    phrases: &'static [&'static str],
    /// What else must hold, so that an entry cannot excuse a fault of the library's.
    provided: fn(&Disagreement<'_>) -> bool,
    reason: &'static str,
}

pub fn explain(case: &Disagreement<'_>) -> Option<&'static str> {
    let applies = |entry: &&Settled| {
        entry.library_accepts == case.library_accepts
            && entry.phrases.iter().any(|phrase| case.error.contains(phrase))
            && (entry.provided)(case)
    };
    es100::SETTLED.iter().chain(es300::SETTLED.iter().filter(|_| case.is_300)).find(applies).map(|entry| entry.reason)
}
