//! Rewrites and writers read the plan, and add to the IR only through its builder.

use std::fs;
use std::path::Path;

/// Each place under `folder` where one of `patterns` starts a word. White space around a `.` does not count.
fn find(folder: &Path, patterns: &[&str]) -> Vec<String> {
    let mut found = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(find(&path, patterns));
            continue;
        }
        let text = fs::read_to_string(&path).unwrap();
        let code = text.lines().flat_map(|line| line.split("//").next()).flat_map(str::split_whitespace);
        let code = code.collect::<Vec<_>>().join(" ").replace(" .", ".");
        // naga's writers have options of their own.
        let code =
            ["spv", "msl", "hlsl"].iter().fold(code, |code, writer| code.replace(&format!("{writer}::Options"), ""));
        let starts_word = |at: usize| !code[..at].ends_with(|before: char| before.is_alphanumeric() || before == '_');
        let ends_word = |at: usize| !code[at..].starts_with(char::is_alphanumeric);
        let has =
            |pattern: &str| code.match_indices(pattern).any(|(at, _)| starts_word(at) && ends_word(at + pattern.len()));
        found.extend(patterns.iter().filter(|pattern| has(pattern)).map(|pattern| format!("{pattern} in {path:?}")));
    }
    found
}

fn in_src(folder: &str, patterns: &[&str]) -> Vec<String> {
    find(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder), patterns)
}

#[test]
fn no_rewrite_or_writer_asks_what_the_caller_chose() {
    let choices = ["Config", "Output", "Spec", "Options", "Settings", "Resources"];
    assert!(!in_src("plan", &choices).is_empty());
    assert_eq!([in_src("transform", &choices), in_src("back", &choices)].concat(), [""; 0]);
}

#[test]
fn only_the_builder_adds_to_the_arenas() {
    let arenas = ["exprs", "operands", "scalars", "stmts", "arms", "loops", "variables", "parameters", "functions"];
    let additions = arenas.map(|arena| ["push", "duplicate"].map(|method| format!("shader.{arena}.{method}")));
    let additions: Vec<&str> = additions.iter().flatten().map(String::as_str).collect();
    assert!(!in_src("front", &additions).is_empty());
    assert_eq!(in_src("transform", &additions), [""; 0]);
}
