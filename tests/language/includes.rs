use shaderlang::{ClampingStrategy, Conventions, Input, Options, Output, SourceFile, Stage};

use super::*;

const LINES: [&str; 11] = [
    "#define TWICE(x) ((x) * 2.0)",
    "attribute vec4 place; /* a comment\n#include \"hidden\" */ uniform float scale;",
    "float f(float x) {",
    "    return TWICE(",
    "        x + scale);",
    "}",
    "#if defined TWICE\nfloat g() { return 1.0; }\n#else\n#include \"skipped\"\n#endif",
    "void main() {",
    "    gl_Position = place * \\\n f(g())",
    "        + @;",
    "}",
];

/// Moves stretches of `lines` into files, at any depth.
fn scatter(lines: &[String], random: &mut fastrand::Rng, files: &mut Vec<String>) -> String {
    if lines.len() == 1 && random.bool() {
        return lines[0].clone();
    }
    let (before, after) = lines.split_at(random.usize(1..=lines.len()));
    let moved = if before.len() < lines.len() { scatter(before, random, files) } else { before.join("\r\n") };
    files.push(moved);
    let directive = format!("#include <{}>", files.len() - 1);
    if after.is_empty() { directive } else { format!("{directive}\n{}", scatter(after, random, files)) }
}

#[test]
fn a_shader_means_the_same_however_it_is_split_into_files() {
    let (mut random, mut compiler) = (fastrand::Rng::with_seed(5), vertex().compiler());
    for term in ["1.0", "oops"].repeat(100) {
        let lines = LINES.map(|line| line.replace('@', term));
        let whole = compiler.compile(lines.join("\n"), Options::OBJECT_CODE).ok().map(|it| it.code().to_owned());
        let mut files = Vec::new();
        let mut input = Input::new(SourceFile::new("main", scatter(&lines, &mut random, &mut files)));
        input.resolver = Some(Box::new(|name, _| Ok(SourceFile::new(name, &files[name.parse::<usize>().unwrap()]))));
        let report = compiler.report(input, Options::OBJECT_CODE);
        assert_eq!(report.translation().map(|it| it.code().to_owned()), whole, "{files:?}");
        assert_eq!(report.messages.len(), usize::from(term == "oops"));
        for span in report.messages.iter().flat_map(|message| &message.spans) {
            let line = str::from_utf8(span.file.text()).unwrap().lines().nth(span.line - 1).unwrap();
            assert_eq!((&line[span.column - 1..], &span.file.text()[span.range.clone()]), ("oops;", &b"oops"[..]));
        }
    }
}

#[test]
fn without_a_resolver_there_is_no_include() {
    let mut compiler = vertex().compiler();
    let report = compiler.report(Input::new(SourceFile::new("a", "#pragma once\n#include <b>")), Options::empty());
    let messages: Vec<String> = report.messages.iter().map(ToString::to_string).collect();
    let expected = [
        "a:1:9: warning: 'once' : this pragma is not known, and is ignored",
        "a:2:2: error: 'include' : no such directive",
    ];
    assert_eq!(messages, expected);
}

#[test]
fn preludes_count_toward_the_limit_on_source() {
    let mut input = Input::new(SourceFile::new("a", "void main() {}"));
    input.preludes = vec![SourceFile::new("p", " ".repeat(2 << 20)); 2];
    let mut compiler = vertex().compiler();
    assert!(compiler.report(input, Options::empty()).messages[0].text.ends_with("bytes of source"));
}

#[test]
fn each_choice_parses_from_its_name() {
    macro_rules! round_trip {
        ($($choice:ty),*) => {$(
            <$choice>::ALL.iter().for_each(|it| assert_eq!(it.to_string().to_uppercase().parse(), Ok(*it)));
        )*};
    }
    round_trip!(Stage, Spec, Output, Conventions, ClampingStrategy);
    assert_eq!("pixel".parse::<Stage>().unwrap_err().to_string(), "'pixel' is not one of vertex, fragment");
}
