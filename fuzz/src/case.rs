//! An input: a first line of words that choose the compile, and then a shader or a pair of them.

use std::hash::{DefaultHasher, Hash, Hasher};

use shaderlang::{Compiler, Options, Output, Resource, ResourceKind, Resources, Settings, Spec, Stage};

use crate::choices::{Choice, Habit, look_up};

/// Starts the first line, if that has the words.
pub const MARK: &str = "//! ";
/// The line between a vertex shader and its fragment shader.
pub const DIVIDER: &str = "#fragment\n";
pub const DEFINES: [(&str, &str); 2] = [("HALF", "0.5"), ("TWICE(x)", "((x) + (x))")];

#[derive(Clone)]
pub struct Case<'a> {
    /// Those of the first line that mean something.
    pub words: Vec<&'a str>,
    pub text: &'a [u8],
    pub spec: Spec,
    pub output: Output,
    pub options: Options,
    pub settings: Settings,
    pub resources: Resources,
    habits: Vec<Habit>,
}

impl<'a> Case<'a> {
    pub fn of(input: &'a [u8]) -> Case<'a> {
        let line = input.strip_prefix(MARK.as_bytes()).and_then(|rest| split_once(rest, b"\n"));
        let (line, text) = line.unwrap_or((b"", input));
        let mut case = Case {
            words: Vec::new(),
            text,
            spec: Spec::Gles3,
            output: Output::Essl,
            options: Options::empty(),
            settings: Settings::default(),
            resources: generous_resources(),
            habits: Vec::new(),
        };
        for word in str::from_utf8(line).unwrap_or_default().split(' ') {
            if let Some((_, choice)) = look_up(word) {
                case.words.push(word);
                case.choose(choice);
            }
        }
        case.options.set(Options::OBJECT_CODE, !case.has(Habit::CheckOnly));
        case
    }

    fn choose(&mut self, choice: Choice) {
        match choice {
            Choice::Spec(spec) => self.spec = spec,
            Choice::Output(output) => self.output = output,
            Choice::Conventions(conventions) => self.settings.conventions = conventions,
            Choice::Coordinates(coordinates) => self.settings.coordinates = coordinates,
            Choice::Option(option) => self.options |= option,
            Choice::Setting(setting) => self.settings.set(setting, true),
            Choice::Resource(resource, value) => self.resources.set(resource, value).expect("a value of its kind"),
            Choice::Habit(habit) => self.habits.push(habit),
        }
    }

    pub fn has(&self, habit: Habit) -> bool {
        self.habits.contains(&habit)
    }

    /// The one shader, or the vertex and the fragment shader.
    pub fn shaders(&self) -> Vec<(Stage, &'a [u8])> {
        match split_once(self.text, DIVIDER.as_bytes()) {
            Some((vertex, fragment)) => vec![(Stage::Vertex, vertex), (Stage::Fragment, fragment)],
            None => vec![(if self.has(Habit::Vertex) { Stage::Vertex } else { Stage::Fragment }, self.text)],
        }
    }

    pub fn compiler(&self, stage: Stage) -> Compiler {
        let mut compiler = Compiler::new(stage, self.spec, self.output, self.resources.clone());
        compiler.set_settings(self.settings.clone());
        if let Some(mask) = self.hash_mask() {
            compiler.set_name_hasher(move |name| hash(name.as_bytes()) & mask);
        }
        if self.has(Habit::Define) {
            DEFINES.iter().for_each(|(name, body)| compiler.define(name, body));
        }
        compiler
    }

    /// The bits of [`hash`] that are kept, if names are hashed.
    pub fn hash_mask(&self) -> Option<u64> {
        if self.has(Habit::ShortHash) { Some(0xFF) } else { self.has(Habit::Hash).then_some(u64::MAX) }
    }
}

pub fn hash(name: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    name.hash(&mut hasher);
    hasher.finish()
}

pub fn split_once<'a>(bytes: &'a [u8], separator: &[u8]) -> Option<(&'a [u8], &'a [u8])> {
    memchr::memmem::find(bytes, separator).map(|at| (&bytes[..at], &bytes[at + separator.len()..]))
}

/// Every extension, so that a shader needs no word to use one.
fn generous_resources() -> Resources {
    let mut resources = Resources::default();
    for switch in Resource::all().filter(|resource| resource.kind() == ResourceKind::Switch) {
        resources.set(switch, 1.0).expect("a switch");
    }
    resources.nv_draw_buffers = false;
    resources.max_draw_buffers = 4;
    resources.max_dual_source_draw_buffers = 1;
    resources.max_vertex_texture_image_units = 8;
    resources
}
