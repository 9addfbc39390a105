//! The words that choose a compile. They come from the library's tables, so a new option is fuzzed at once.

use std::collections::HashMap;
use std::sync::LazyLock;

use shaderlang::{Conventions, Coordinates, Options, Output, Resource, ResourceKind, Setting, Spec};

#[derive(Clone, Copy)]
pub enum Choice {
    Spec(Spec),
    Output(Output),
    Conventions(Conventions),
    Coordinates(Coordinates),
    Option(Options),
    Setting(Setting),
    Resource(Resource, f64),
    Habit(Habit),
}

/// What a host does that is not in a table of the library's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Habit {
    /// A shader that is not one of a pair is a vertex shader.
    Vertex,
    /// It asks for no code.
    CheckOnly,
    Hash,
    /// Its hash has 8 bits, so that names collide.
    ShortHash,
    Define,
    /// It uses its compiler for more than one shader.
    Reuse,
    /// It gives files that may include each other, and renders the messages, as the command does.
    Files,
    Shadertoy,
}

const HABITS: [(&str, Habit); 8] = [
    ("vertex", Habit::Vertex),
    ("check_only", Habit::CheckOnly),
    ("hash", Habit::Hash),
    ("short_hash", Habit::ShortHash),
    ("define", Habit::Define),
    ("reuse", Habit::Reuse),
    ("files", Habit::Files),
    ("shadertoy", Habit::Shadertoy),
];

/// Words of which a compile has at most one.
pub type Group = Vec<(String, Choice)>;

pub const SPECS: usize = 0;
pub const OUTPUTS: usize = 1;

pub static GROUPS: LazyLock<Vec<Group>> = LazyLock::new(|| {
    let mut groups = vec![
        named(Spec::ALL, Choice::Spec),
        named(Output::ALL, Choice::Output),
        named(Coordinates::ALL, Choice::Coordinates),
        named(&[Conventions::Version309], Choice::Conventions),
    ];
    let options = (Options::all() - Options::OBJECT_CODE).iter_names();
    groups.extend(options.map(|(name, option)| vec![(name.to_lowercase(), Choice::Option(option))]));
    groups.extend(Setting::all().map(|setting| vec![(setting.name().to_owned(), Choice::Setting(setting))]));
    groups.extend(HABITS.map(|(name, habit)| vec![(name.to_owned(), Choice::Habit(habit))]));
    groups.extend(Resource::all().map(|resource| {
        let word = |&value: &f64| (format!("{}={value}", resource.name()), Choice::Resource(resource, value));
        odd_values(resource.kind()).iter().map(word).collect()
    }));
    groups
});

/// The word's place in [`GROUPS`], and its meaning.
pub fn look_up(word: &str) -> Option<(usize, Choice)> {
    static WORDS: LazyLock<HashMap<&str, (usize, Choice)>> = LazyLock::new(|| {
        let groups = GROUPS.iter().enumerate();
        groups.flat_map(|(at, group)| group.iter().map(move |(word, choice)| (word.as_str(), (at, *choice)))).collect()
    });
    WORDS.get(word).copied()
}

fn named<T: Copy + ToString>(values: &[T], choice: fn(T) -> Choice) -> Group {
    values.iter().map(|&value| (value.to_string(), choice(value))).collect()
}

fn odd_values(kind: ResourceKind) -> &'static [f64] {
    match kind {
        ResourceKind::Switch => &[0.0, 1.0],
        ResourceKind::Strategy => &[2.0],
        ResourceKind::Size => &[0.0, 1.0, 64.0, 1e19],
        ResourceKind::Float => &[-1.0, 0.5, f64::INFINITY, f64::NAN],
        _ => &[0.0, 1.0, 2.0, 7.0, 4096.0, -1.0, i32::MAX as f64, i32::MIN as f64],
    }
}
