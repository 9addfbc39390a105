//! What is settled for GLSL ES 3.00 alone.

use super::{Disagreement, Settled};
use crate::generate::is_built_in_name;

pub(super) const SETTLED: &[Settled] = &[
    Settled {
        library_accepts: true,
        phrases: &["redefinition", "glslang crashed", "undeclared identifier"],
        provided: |case| case.mesa_accepts && names_a_global_like_a_built_in(case.source),
        reason: "on purpose: a global may have a built-in function's name, as in browsers",
    },
    Settled {
        library_accepts: true,
        phrases: &["label not followed by statements"],
        provided: |case| case.mesa_accepts,
        reason: "glslang: a lone ; is a statement after the last label",
    },
    Settled {
        library_accepts: true,
        phrases: &["variable indexing fragment shader output array"],
        provided: |case| case.mesa_accepts_line && !names_an_output_array(case.source, case.line),
        reason: "glslang: an output that is a vector, and no array, takes any index",
    },
    Settled {
        library_accepts: true,
        phrases: &["unexpected SHARED"],
        provided: |case| case.mesa_accepts_line,
        reason: "glslang: shared is a plain name, even inside layout()",
    },
    Settled {
        library_accepts: false,
        phrases: &["but this label is"],
        provided: |case| !case.mesa_accepts,
        reason: "glslang: a label has the very type of its switch",
    },
    Settled {
        library_accepts: false,
        phrases: &["'1f' : not a valid number"],
        provided: |case| !case.mesa_accepts,
        reason: "glslang: 1f is no number",
    },
    Settled {
        library_accepts: false,
        phrases: &["this qualifier cannot be used on", "this qualifier is repeated or out of order"],
        provided: |case| {
            !case.mesa_accepts || [" int;", " float;", " sampler2D;"].iter().any(|end| case.line.contains(end))
        },
        reason: "glslang: each qualifier has its place and its order, even in a declaration of nothing",
    },
    Settled {
        library_accepts: false,
        phrases: &["cannot have the type"],
        provided: |case| {
            words(case.line).next_back().is_some_and(|last| case.error.ends_with(&format!("type '{last}'")))
        },
        reason: "glslang: a declaration of nothing keeps to the types of its qualifier",
    },
    Settled {
        library_accepts: false,
        phrases: &["a shader with several outputs must give each"],
        provided: |case| !case.is_vertex && words(case.line).next() == Some("out") && has_another_output(case),
        reason: "glslang: each of several outputs needs a location, which it leaves to the link",
    },
    Settled {
        library_accepts: false,
        phrases: &["what passes between the stages cannot have the type"],
        provided: |case| case.source.lines().any(|line| declares_struct_with_booleans(line, case.error)),
        reason: "glslang: a varying holds no boolean, even in a struct",
    },
    Settled {
        library_accepts: false,
        phrases: &["'length' : this is a variable"],
        provided: |case| !case.mesa_accepts,
        reason: "glslang: a variable hides the function length like any other",
    },
    Settled {
        library_accepts: false,
        phrases: &["which is or holds a sampler"],
        provided: |case| case.error.contains("',' :"),
        reason: "glslang: a sampler takes no operator but [], . and parentheses",
    },
];

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

fn has_another_output(case: &Disagreement<'_>) -> bool {
    let outputs = case.source.lines().filter(|line| line.ends_with(';') && words(line).any(|word| word == "out"));
    case.line.contains(',') || outputs.count() > 1
}

fn names_an_output_array(source: &str, line: &str) -> bool {
    let arrays = source.lines().filter(|line| line.starts_with("layout(location") && line.contains('['));
    // Sizes are numbers, and the last other word is the name.
    let mut names = arrays.filter_map(|line| words(line).rfind(|word| !word.starts_with(|it: char| it.is_numeric())));
    names.any(|name| words(line).any(|word| word == name))
}

/// Whether the line defines the struct that the error ends in, with a field of booleans.
fn declares_struct_with_booleans(line: &str, error: &str) -> bool {
    words(line).take(2).eq(["struct"].into_iter().chain(words(error).next_back()))
        && words(line).any(|word| word == "bool" || word.starts_with("bvec"))
}

/// Whether a line at the margin has such a name, and does not call it.
fn names_a_global_like_a_built_in(source: &str) -> bool {
    let globals = source.lines().filter(|line| !line.starts_with("  ") && !line.starts_with('#'));
    let mut words =
        globals.flat_map(|line| line.split_inclusive(|letter: char| !letter.is_alphanumeric() && letter != '_'));
    words.any(|word| {
        !word.ends_with('(') && is_built_in_name(word.trim_end_matches(|letter: char| !letter.is_alphanumeric()), true)
    })
}
