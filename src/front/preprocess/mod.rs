//! The preprocessor: from text to the tokens that the grammar reads.
//!
//! It alternates between a run of code and a directive. A run is scanned straight into the output,
//! and only the part from its first macro on is taken back and expanded. It stops at its first
//! error; the tokens before that are still parsed, so that an earlier mistake is reported first.

mod conditional;
mod directive;
mod error;
mod evaluate;
mod expand;
mod extension;
mod files;
mod include;
mod line;
mod macros;
mod number;
mod scanner;
mod search;
pub(crate) mod shadertoy;
mod token;
mod window;

pub(crate) use extension::ExtensionHistory;
pub(crate) use files::Files;
pub(crate) use token::{Token, TokenFlags};

use crate::base::diagnostic::{Log, Spot};
use crate::base::source::{PADDING, Pos, Source};
use crate::base::{arena, limits};
use crate::ir::Shader;
use crate::lang::Version;
use conditional::Conditional;
use error::{Fault, PreprocessError};
use expand::{Context, Expander};
use line::Line;
use macros::{Macros, Origin};
use scanner::{Scanner, Until};

#[derive(Default)]
pub(crate) struct Scratch {
    output: Vec<Token>,
    /// Code whose macros are still to be expanded.
    unexpanded: Vec<Token>,
    /// The operands of the directive in hand.
    line: Vec<Token>,
    expanded_line: Vec<Token>,
    macros: Macros,
    stacks: expand::Stacks,
    conditionals: Vec<Conditional>,
    extensions: ExtensionHistory,
}

impl Scratch {
    /// How many tokens the last compile handled.
    pub fn size(&self) -> usize {
        self.output.len() + self.stacks.work
    }

    pub fn describe(&self, pos: Pos, source: &Source) -> Spot {
        let text = &source.text()[pos.offset()..];
        let len = scanner::token_len(text);
        let macro_name = self.stacks.is_use(pos).then(|| String::from_utf8_lossy(&text[..len]).into_owned());
        Spot { len, logged_at: self.stacks.start_of_call(pos), macro_name }
    }
}

/// A preprocessed shader.
pub(crate) struct Unit<'a> {
    pub tokens: &'a [Token],
    pub extensions: &'a ExtensionHistory,
    /// Whether the tokens end early, at an error.
    pub is_cut_short: bool,
}

pub(crate) fn declared_version(source: &Source) -> Version {
    search::declared_version(source.text())
}

pub(crate) fn preprocess<'a>(
    source: &mut Source,
    shader: &mut Shader,
    defines: &[(String, String)],
    files: Option<&mut Files<'_, '_>>,
    scratch: &'a mut Scratch,
    log: &mut Log,
) -> Unit<'a> {
    arena::clear_for(&mut scratch.output, source.text().len() / 4);
    scratch.unexpanded.clear();
    arena::clear_for(&mut scratch.line, arena::FIRST_ROOM);
    scratch.macros.reset(&shader.language);
    scratch.stacks.reset();
    scratch.conditionals.clear();
    scratch.extensions.clear();
    let directive = Pos::default();
    let outcome = Preprocessor {
        source,
        files,
        shader,
        scratch,
        log,
        offset: 0,
        directive,
        seen_code: false,
        seen_directive: false,
    }
    .run(defines);
    if let Err(fault) = &outcome {
        log.error(fault.pos(), fault);
        if scratch.output.len() > limits::TOKENS.max {
            scratch.output = Vec::new();
        }
    }
    Unit { tokens: &scratch.output, extensions: &scratch.extensions, is_cut_short: outcome.is_err() }
}

struct Preprocessor<'a, 'b, 'c> {
    source: &'a mut Source,
    /// There only if the text is put together from files.
    files: Option<&'a mut Files<'b, 'c>>,
    shader: &'a mut Shader,
    scratch: &'a mut Scratch,
    log: &'a mut Log,
    /// How far the text has been read.
    offset: usize,
    /// The name of the directive in hand.
    directive: Pos,
    seen_code: bool,
    seen_directive: bool,
}

impl Preprocessor<'_, '_, '_> {
    fn run(&mut self, defines: &[(String, String)]) -> Result<(), Fault> {
        for (name, body) in defines {
            let in_definition = |fault| PreprocessError::InCallerDefinition(name.clone(), fault).at(Pos::default());
            self.define_for_caller(name, body).map_err(in_definition)?;
        }
        loop {
            if self.is_skipping() {
                self.offset = search::skip_to_directive(self.source.text(), self.offset)?;
            } else if let Some(hash) = search::adjacent_directive(self.source.padded_text(), self.offset) {
                self.offset = hash;
            } else {
                self.code()?;
            }
            if self.offset < self.source.text().len() {
                self.directive()?;
            } else if self.files.is_none() || !self.read_on()? {
                break;
            }
        }
        match self.scratch.conditionals.last() {
            Some(open) => Err(PreprocessError::UnterminatedConditional.at(open.pos)),
            // A call whose arguments ran into a skipped group at the end.
            None => self.expand_code(Context::Complete),
        }
    }

    fn define_for_caller(&mut self, name: &str, body: &str) -> Result<(), Fault> {
        let mut text = format!("{name} {body}").into_bytes();
        let len = text.len();
        limits::SOURCE_BYTES.check(len, Pos::default())?;
        text.resize(len + PADDING, 0);
        let Scratch { line, macros, .. } = self.scratch;
        line.clear();
        let scanned = Scanner { padded: &text, language: &self.shader.language, names: &mut self.shader.names, macros }
            .scan(0, Until::EndOfLine, line);
        if scanned.offset < len {
            let broken = || PreprocessError::Expected("\\n".to_owned(), "a definition on one line").at(Pos::default());
            return Err(scanned.fault.unwrap_or_else(broken));
        }
        macros.define(Line { rest: line, pos: Pos::default(), names: &self.shader.names }, &text, Origin::Caller)
    }

    /// Reads and expands the code up to the next directive.
    fn code(&mut self) -> Result<(), Fault> {
        let Scratch { output, unexpanded, macros, .. } = self.scratch;
        let (text, start) = (self.source.padded_text(), output.len());
        let scanned = Scanner { padded: text, language: &self.shader.language, names: &mut self.shader.names, macros }
            .scan(self.offset, Until::Directive, output);
        self.offset = scanned.offset;
        self.seen_code |= output.len() > start;
        if let Some(excess) = output.get(limits::TOKENS.max) {
            limits::TOKENS.check(output.len(), excess.pos)?;
        }
        let plain_len = if unexpanded.is_empty() { scanned.first_macro } else { start };
        if plain_len < output.len() {
            unexpanded.extend_from_slice(&output[plain_len..]);
            output.truncate(plain_len);
            self.expand_code(Context::BeforeDirective)?;
        }
        scanned.fault.map_or(Ok(()), Err)
    }

    fn expand_code(&mut self, context: Context) -> Result<(), Fault> {
        let Scratch { output, unexpanded, macros, stacks, .. } = self.scratch;
        let (names, source) = (&self.shader.names, &*self.source);
        let waiting = Expander { input: unexpanded, output, context, macros, stacks, names, source }.run()?;
        unexpanded.drain(..unexpanded.len() - waiting);
        limits::TOKENS.check(output.len(), Pos::new(self.offset))
    }

    fn at_line_break(&self) -> bool {
        matches!(self.source.text().get(self.offset), Some(b'\n' | b'\r'))
    }

    /// Reads the rest of a directive's line, for [`line`](Self::line).
    fn scan_line(&mut self) -> Result<(), Fault> {
        let Scratch { line, macros, .. } = self.scratch;
        line.clear();
        let scanned = Scanner {
            padded: self.source.padded_text(),
            language: &self.shader.language,
            names: &mut self.shader.names,
            macros,
        }
        .scan(self.offset, Until::EndOfLine, line);
        self.offset = scanned.offset;
        scanned.fault.map_or(Ok(()), Err)
    }

    fn expand_line(&mut self, context: Context) -> Result<(), Fault> {
        let Scratch { line, expanded_line, macros, stacks, .. } = self.scratch;
        expanded_line.clear();
        let (names, source) = (&self.shader.names, &*self.source);
        Expander { input: line, output: expanded_line, context, macros, stacks, names, source }.run()?;
        std::mem::swap(line, expanded_line);
        Ok(())
    }

    fn line(&self) -> Line<'_> {
        Line { rest: &self.scratch.line, pos: self.directive, names: &self.shader.names }
    }
}
