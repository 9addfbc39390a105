//! The result of a compile as a tool shows it: each message with its file, line and column.
//!
//! ```
//! use shaderlang::{Compiler, Input, Options, Output, Resources, SourceFile, Spec, Stage};
//!
//! let mut input = Input::new(SourceFile::new("sky.vert", "#include \"maths.glsl\"\nvoid main() {}"));
//! input.resolver = Some(Box::new(|name, _from| Ok(SourceFile::new(name, "// Constants\nconst float TWO = 2;"))));
//! let mut compiler = Compiler::new(Stage::Vertex, Spec::WebGl, Output::Essl, Resources::default());
//! let report = compiler.report(input, Options::OBJECT_CODE);
//!
//! assert!(report.translation().is_none());
//! let message = &report.messages[0];
//! assert_eq!((message.file.as_str(), message.spans[0].line), ("maths.glsl", 2));
//! assert_eq!(message.fix.as_ref().unwrap().description, "write '2.0'");
//! ```
//!
//! A [`Setup`] makes compilers with the defaults of the command.
//!
//! With the feature `serde`, a [`Report`] and a [`Program`] serialise as the command's `--json` prints them.

mod file_name;
mod flatten;
mod gpu;
#[cfg(feature = "serde")]
mod json;
mod lack;
mod message;
mod program;
#[cfg(feature = "render")]
mod render;
mod setup;
mod span;
mod step;

pub use lack::Lack;
pub use message::{Message, Suggestion};
pub use program::Program;
pub use setup::{RefusedValue, Setup};
pub use span::{Span, printable};
pub use step::Step;

use crate::api::{Input, Options, Translation};
use crate::base::diagnostic::{Diagnostic, Severity};
use crate::base::limits;
use crate::base::source::SourceFile;
use crate::compiler::Compiler;
use crate::front::preprocess::Files;
use span::Atlas;

/// What a compiler made of an [`Input`].
pub struct Report<'a> {
    /// The errors and warnings.
    pub messages: Vec<Message>,
    compiler: &'a Compiler,
    atlas: Atlas,
    is_accepted: bool,
    /// Why an accepted shader has no tree of variables, though one was asked for.
    tree_fault: Option<Message>,
    /// Whether its code gives way to the module of a [`Program`].
    is_joined: bool,
}

impl Compiler {
    /// Compiles a shader with its preludes and includes.
    ///
    /// If only the tree of variables passes a limit, the shader is accepted without it.
    pub fn report(&mut self, mut input: Input<'_>, options: Options) -> Report<'_> {
        let unreadable = |file: &SourceFile| Some(Message::error(file.name(), file.fault_of_encoding()?));
        if let Some(message) = unreadable(&input.shader).or_else(|| input.preludes.iter().find_map(unreadable)) {
            self.clear_results();
            return Report::new(self, Atlas::new(Files::new(&mut input).list), vec![message], None);
        }
        let (mut atlas, mut tree_fault) = (self.compile_input(&mut input, options), None);
        if self.settings().reflect
            && let Some(fault) = self.diagnostics().iter().find(|diagnostic| may_be_the_trees(diagnostic))
        {
            tree_fault = Some(Message::new(fault, &atlas));
            let mut settings = self.settings().clone();
            settings.reflect = false;
            self.set_settings(settings.clone());
            atlas = self.compile_input(&mut input, options);
            settings.reflect = true;
            self.set_settings(settings);
        }
        let mut messages: Vec<Message> = self.diagnostics().iter().map(|it| Message::new(it, &atlas)).collect();
        lack::point_out(&mut messages, &input);
        for message in &mut messages {
            message.withheld_extension = gpu::withheld_extension(&message.text, self.resources());
        }
        Report::new(self, atlas, messages, tree_fault)
    }

    fn compile_input(&mut self, input: &mut Input<'_>, options: Options) -> Atlas {
        let path = input.source_path.as_deref().unwrap_or(input.shader.name()).to_owned();
        let mut path = options.contains(Options::SOURCE_PATH).then_some(path.as_bytes()).into_iter();
        let mut files = Files::new(input);
        // The compiler keeps the results, good or bad.
        let _ = self.compile_any(&mut path, Some(&mut files), options);
        Atlas::new(files.list)
    }
}

fn may_be_the_trees(diagnostic: &Diagnostic) -> bool {
    [limits::REFLECTION_ENTRIES, limits::OUTPUT_BYTES].iter().any(|limit| diagnostic.message == limit.to_string())
}

impl<'a> Report<'a> {
    fn new(compiler: &'a Compiler, atlas: Atlas, messages: Vec<Message>, tree_fault: Option<Message>) -> Report<'a> {
        let is_accepted = messages.iter().all(|message| message.severity != Severity::Error);
        let tree_fault = tree_fault.filter(|_| is_accepted);
        Report { messages, compiler, atlas, is_accepted, tree_fault, is_joined: false }
    }

    /// Whether the shader is accepted.
    pub fn is_accepted(&self) -> bool {
        self.is_accepted
    }

    /// The code and reflection. There is none if the shader is rejected, or is part of a [`Program`]'s module.
    pub fn translation(&self) -> Option<&'a Translation> {
        (self.is_accepted && !self.is_joined).then(|| self.compiler.translation())
    }

    /// Every file that was read, the shader first. A `source_index` counts these.
    pub fn files(&self) -> &[SourceFile] {
        &self.atlas.files
    }

    /// The typed tree and the dependency graph, if they were asked for.
    pub fn dumps(&self) -> &'a str {
        // The log has one line for each diagnostic, then the dumps.
        self.compiler.log().splitn(self.compiler.diagnostics().len() + 1, '\n').last().unwrap_or_default()
    }

    /// What is wrong with a macro of [`Compiler::define`]. Its message lies at the start of the shader, but the fault
    /// is the caller's.
    pub fn fault_of_define(&self) -> Option<&str> {
        let mut errors = self.messages.iter().filter(|message| message.severity == Severity::Error);
        errors.find_map(|message| message.text.strip_prefix("in the caller's definition of "))
    }

    /// Makes each warning an error, which rejects the shader.
    pub fn deny_warnings(&mut self) {
        for message in self.messages.iter_mut().filter(|message| message.severity == Severity::Warning) {
            message.severity = Severity::Error;
            message.notes.push("this is a warning, and warnings are denied".to_owned());
            self.is_accepted = false;
        }
    }
}
