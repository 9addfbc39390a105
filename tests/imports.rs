//! Imports between the top-level modules of a crate go one way.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// For each module, the modules that it names.
type Graph = BTreeMap<String, BTreeSet<String>>;

fn tokens(text: &str) -> Vec<TokenTree> {
    text.parse::<TokenStream>().unwrap().into_iter().collect()
}

fn is(token: &TokenTree, text: &str) -> bool {
    !matches!(token, TokenTree::Group(_)) && token.to_string() == text
}

/// Adds the items of the crate's root that are named by code `depth` modules below it. Unit tests may name anything.
fn names_from_root(code: &[TokenTree], depth: usize, names: &mut BTreeSet<String>) {
    for (index, token) in code.iter().enumerate() {
        if let TokenTree::Group(group) = token {
            let is_module = index >= 2 && is(&code[index - 2], "mod");
            if !(is_module && is(&code[index - 1], "tests")) {
                names_from_root(&Vec::from_iter(group.stream()), depth + usize::from(is_module), names);
            }
            continue;
        }
        // Each step of a path is a word and two colons.
        let steps_up = code[index..].iter().step_by(3).take_while(|step| is(step, "super")).count();
        let rest = match steps_up {
            0 if is(token, "crate") => code.get(index + 3),
            _ if steps_up == depth => code.get(index + 3 * depth),
            _ => None,
        };
        match rest {
            Some(TokenTree::Group(list)) if list.delimiter() == Delimiter::Brace => {
                let list = Vec::from_iter(list.stream());
                names.extend(list.split(|token| is(token, ",")).filter_map(<[_]>::first).map(TokenTree::to_string));
            }
            Some(name) => names.extend([name.to_string()]),
            None => {}
        }
    }
}

fn read_module(path: &Path, depth: usize, names: &mut BTreeSet<String>) {
    if path.is_dir() {
        for entry in fs::read_dir(path).unwrap() {
            let path = entry.unwrap().path();
            read_module(&path, depth + usize::from(!path.ends_with("mod.rs")), names);
        }
    } else if path.extension().is_some_and(|extension| extension == "rs") && !path.ends_with("tests.rs") {
        names_from_root(&tokens(&fs::read_to_string(path).unwrap()), depth, names);
    }
}

/// The module that `name` is, or that the root takes it from, if need be with a `*`. Anything else is the root's own.
fn owner(name: &str, root: &[TokenTree], modules: &[String]) -> Option<String> {
    let imported_from = |wanted: &str| {
        let has_word =
            |token: &TokenTree| token.to_string().split([' ', ',', '{', '}', ':']).any(|word| word == wanted);
        let mut imports = root.split(|token| is(token, ";")).filter(|item| item.iter().any(|token| is(token, "use")));
        let import = imports.find(|item| item.iter().any(has_word))?;
        modules.iter().find(|module| import.iter().any(|step| is(step, module)))
    };
    modules
        .iter()
        .find(|module| *module == name)
        .or_else(|| imported_from(name))
        .or_else(|| imported_from("*"))
        .cloned()
}

fn graph(root_file: &str) -> Graph {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(root_file);
    let root = tokens(&fs::read_to_string(&path).unwrap());
    let declarations = root.windows(3).filter(|item| is(&item[0], "mod") && is(&item[2], ";"));
    let modules: Vec<String> = declarations.map(|item| item[1].to_string()).collect();
    let mut graph = Graph::from([(root_file.to_owned(), modules.iter().cloned().collect())]);
    for module in &modules {
        let (folder, mut names) = (path.with_file_name(module), BTreeSet::new());
        for part in [folder.with_extension("rs"), folder].iter().filter(|part| part.exists()) {
            read_module(part, 1, &mut names);
        }
        let owners = names.iter().map(|name| owner(name, &root, &modules).unwrap_or(root_file.to_owned()));
        graph.insert(module.clone(), owners.filter(|owner| owner != module).collect());
    }
    graph
}

/// The shortest way from `start` back to itself, if there is one.
fn circle(graph: &Graph, start: &str) -> Option<String> {
    let (mut paths, mut seen) = (VecDeque::from([vec![start]]), BTreeSet::new());
    while let Some(path) = paths.pop_front() {
        for import in &graph[path[path.len() - 1]] {
            let longer = [&path[..], &[import]].concat();
            if import == start {
                return Some(longer.join(" -> "));
            }
            paths.extend(seen.insert(import).then_some(longer));
        }
    }
    None
}

fn circles(graph: &Graph) -> Vec<String> {
    graph.keys().filter_map(|module| circle(graph, module)).collect()
}

#[track_caller]
fn has_no_circle(root_file: &str) {
    let graph = graph(root_file);
    assert!(graph.values().filter(|imports| !imports.is_empty()).count() > 2, "too few imports were seen: {graph:?}");
    assert_eq!(circles(&graph), [""; 0], "these modules import each other");
}

#[test]
fn the_library() {
    has_no_circle("src/lib.rs");
}

#[test]
fn the_benchmark() {
    has_no_circle("bench/src/main.rs");
}

#[test]
fn the_differential_tests() {
    has_no_circle("difftest/src/main.rs");
}

#[test]
fn every_form_of_path_is_seen() {
    let code = "use crate::{a, b::{x, y}}; use super::sibling; use super::super::c::X; // crate::comment
        pub(crate) fn f() { crate::d::g(\"crate::text\") }
        mod inner { use super::super::{x, y}; use super::super::super::e; }
        mod tests { use crate::anything; }";
    let mut names = BTreeSet::new();
    names_from_root(&tokens(code), 2, &mut names);
    assert_eq!(Vec::from_iter(names), ["a", "b", "c", "d", "e"]);
}

#[test]
fn a_circle_is_found_and_nothing_beside_it() {
    let edges = [("top", "a"), ("a", "b"), ("b", "c"), ("c", "a leaf"), ("leaf", "")];
    let graph = edges.map(|(from, to)| (from.to_owned(), to.split_whitespace().map(str::to_owned).collect()));
    assert_eq!(circles(&graph.into()), ["a -> b -> c -> a", "b -> c -> a -> b", "c -> a -> b -> c"]);
}
