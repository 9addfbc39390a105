//! What is settled for both versions.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::{Disagreement, Settled};

pub(super) const SETTLED: &[Settled] = &[
    Settled {
        library_accepts: true,
        phrases: &["non-constant global initializer"],
        provided: |case| !case.is_300 && case.log.contains("WARNING") && !case.mesa_accepts,
        reason: "on purpose: a global's initialiser that is not constant gets a warning, since real shaders have them",
    },
    Settled {
        library_accepts: true,
        phrases: &["non-constant", "must be constant", "must be a constant", "= constant-expression"],
        provided: |case| {
            case.mesa_accepts && (!case.is_300 && has_comma_operator(case.line) || case.line.contains("matrixCompMult"))
        },
        reason: "glslang: a comma or matrixCompMult on constants is a constant expression",
    },
    Settled {
        library_accepts: true,
        phrases: &["unexpected TYPE_NAME"],
        provided: |case| case.mesa_accepts_line,
        reason: "glslang: any declarator or field may take the name of an outer struct",
    },
    Settled {
        library_accepts: true,
        phrases: &["same parameter precision qualifiers"],
        provided: |case| case.mesa_accepts_line,
        reason: "glslang: a prototype and its definition must agree on in, out and const, not on precision",
    },
    Settled {
        library_accepts: true,
        phrases: &["literal", "exponent"],
        provided: |case| case.line.split(' ').any(|word| word == "skipped" || word == "text"),
        reason: "glslang: a group that #if skips need not hold valid numbers",
    },
    Settled {
        library_accepts: true,
        phrases: &["Too few args in Macro"],
        provided: |case| case.mesa_accepts_line,
        reason: "glslang: M() passes one empty argument",
    },
    Settled {
        library_accepts: true,
        phrases: &["out of range '2147483647'", "out of range '-214748364"],
        provided: |_| true,
        reason: "either verdict: dividing by zero gives an unspecified index",
    },
    Settled {
        library_accepts: true,
        phrases: &[""],
        provided: |case| case.mesa_accepts && case.line.contains("do ") && !case.line.contains("do {"),
        reason: "glslang: the body of a do loop is a scope, even without braces",
    },
    Settled {
        library_accepts: true,
        phrases: &["inductive-loop termination"],
        provided: |case| {
            case.line.rsplit(';').any(|clause| ["++", "--"].iter().any(|step| clause.trim_start().starts_with(step)))
        },
        reason: "glslang: a loop's step may be ++i or --i",
    },
    Settled {
        library_accepts: true,
        phrases: &["Non-constant-index-expression"],
        provided: |case| case.is_vertex && names_a_uniform(case),
        reason: "glslang: in a vertex shader any part of a uniform takes any index",
    },
    Settled {
        library_accepts: false,
        phrases: &["syntax error"],
        provided: |case| !case.mesa_accepts && QUALIFIER_ALONE.is_match(case.line),
        reason: "glslang: a qualifier alone is not a declaration",
    },
    Settled {
        library_accepts: false,
        phrases: &["must take no parameters"],
        provided: |case| !case.mesa_accepts,
        reason: "glslang: a prototype of main must be void main() too",
    },
    Settled {
        library_accepts: false,
        phrases: &["does not define this function", "called but never defined", "cannot write both", "recursion"],
        provided: |_| true,
        reason: "on purpose: the library also reports what glslang leaves to the link",
    },
    Settled {
        library_accepts: false,
        phrases: &["'gl_' are reserved"],
        provided: |case| !case.mesa_accepts,
        reason: "glslang: gl_ is reserved in the names of functions too",
    },
    Settled {
        library_accepts: false,
        phrases: &["already declares this name"],
        provided: |case| !case.mesa_accepts,
        reason: "glslang: parameters and the body are one scope, as Khronos ruled and WebGL tests",
    },
    Settled {
        library_accepts: false,
        phrases: &["'in' : this qualifier is repeated", "'out' : this qualifier is repeated"],
        provided: |case| !case.mesa_accepts,
        reason: "glslang: a parameter takes one of in, out and inout, not two",
    },
    Settled {
        library_accepts: false,
        phrases: &["has no suffixes"],
        provided: |case| !case.is_300 && case.line.contains("1.0f"),
        reason: "glslang: a float has no suffix before version 3.00",
    },
    Settled {
        library_accepts: false,
        phrases: &["'void' : it can stand only alone", "must take no parameters"],
        provided: |case| case.line.contains(" void )"),
        reason: "glslang: the void of an empty parameter list takes no qualifier",
    },
    Settled {
        library_accepts: false,
        phrases: &["'+' : this operator cannot take a 'b"],
        provided: |case| !case.mesa_accepts,
        reason: "glslang: unary + takes numbers, not booleans",
    },
    Settled {
        library_accepts: false,
        phrases: &["not a variable or a part of one"],
        provided: |case| case.line.contains('+'),
        reason: "glslang: +x is not an l-value",
    },
    Settled {
        library_accepts: false,
        phrases: &["an array's size must be"],
        provided: |case| !case.mesa_accepts,
        reason: "glslang: an array's size is a positive scalar, not a vector or a division by zero",
    },
    Settled {
        library_accepts: false,
        phrases: &["is out of range"],
        provided: |case| !case.mesa_accepts && has_comma_operator(case.line),
        reason: "glslang: an index with a comma on constants is constant, so its range is checked",
    },
];

static QUALIFIER_ALONE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\b(const|attribute|uniform|varying|invariant|in|out|inout|lowp|mediump|highp) +;")
        .expect("a valid pattern")
});

fn names_a_uniform(case: &Disagreement<'_>) -> bool {
    let declarations = case.source.lines().filter(|line| line.starts_with("uniform"));
    let mut words = declarations.flat_map(|line| line.split([' ', ',', ';', '['])).filter(|word| !word.is_empty());
    words.any(|word| [".", "[", " .", " [", ")"].iter().any(|next| case.line.contains(&format!("{word}{next}"))))
}

/// Whether a comma stands in brackets that are not a call's.
fn has_comma_operator(line: &str) -> bool {
    let (mut is_call, mut previous) = (Vec::new(), ' ');
    for letter in line.chars().filter(|&letter| letter != ' ') {
        match letter {
            '(' | '[' => is_call.push(letter == '(' && (previous.is_alphanumeric() || previous == '_')),
            ')' | ']' => drop(is_call.pop()),
            ',' if is_call.last() == Some(&false) => return true,
            _ => {}
        }
        previous = letter;
    }
    false
}
