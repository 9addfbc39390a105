//! `#if` and its kin: which groups of lines are kept.

use super::Preprocessor;
use super::error::{Fault, PreprocessError};
use super::evaluate::evaluate;
use super::expand::Context;
use super::search::lone_name;
use crate::base::limits;
use crate::base::source::Pos;
use crate::lang::Lexeme;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    /// The present group is kept.
    Keeping,
    /// No group has been kept yet.
    Searching,
    /// An earlier group was kept.
    Done,
    /// The whole conditional stands in a skipped group.
    Enclosed,
}

/// An `#if` whose `#endif` is still to come.
#[derive(Clone, Copy)]
pub(super) struct Conditional {
    progress: Progress,
    had_else: bool,
    pub pos: Pos,
}

impl Preprocessor<'_, '_, '_> {
    pub(super) fn is_skipping(&self) -> bool {
        self.scratch.conditionals.last().is_some_and(|open| open.progress != Progress::Keeping)
    }

    /// `#if`, or with the answer that keeps the group, `#ifdef` and `#ifndef`.
    pub(super) fn open_conditional(&mut self, wanted_defined: Option<bool>) -> Result<(), Fault> {
        limits::CONDITIONAL_NESTING.check(self.scratch.conditionals.len() + 1, self.directive)?;
        let progress = match wanted_defined {
            _ if self.is_skipping() => Progress::Enclosed,
            None => self.test_condition()?,
            Some(wanted) if self.read_is_defined()? == wanted => Progress::Keeping,
            Some(_) => Progress::Searching,
        };
        self.scratch.conditionals.push(Conditional { progress, had_else: false, pos: self.directive });
        Ok(())
    }

    /// Whether the operand of `#ifdef` or `#ifndef` is defined.
    fn read_is_defined(&mut self) -> Result<bool, Fault> {
        let text = self.source.padded_text();
        let name = if let Some(name) = lone_name(text, self.offset) {
            self.offset = name.end;
            self.shader.names.intern_prefix(&text[name.start..], name.len())
        } else {
            self.scan_line()?;
            let mut line = self.line();
            let name = line.expect(Lexeme::Name, "the name of a macro")?;
            line.expect_end()?;
            name.symbol()
        };
        Ok(self.scratch.macros.is_defined(name))
    }

    /// `#elif` or `#else`.
    pub(super) fn next_group(&mut self, is_else: bool) -> Result<(), Fault> {
        let name = if is_else { "else" } else { "elif" };
        let open = self.pop_conditional(name, is_else)?;
        if open.had_else {
            return Err(PreprocessError::AfterElse(name).at(self.directive));
        }
        let progress = match open.progress {
            Progress::Searching if is_else => Progress::Keeping,
            Progress::Searching => self.test_condition()?,
            Progress::Keeping | Progress::Done => Progress::Done,
            Progress::Enclosed => Progress::Enclosed,
        };
        self.scratch.conditionals.push(Conditional { progress, had_else: is_else, ..open });
        Ok(())
    }

    pub(super) fn pop_conditional(&mut self, directive: &'static str, ends_line: bool) -> Result<Conditional, Fault> {
        let open = self.scratch.conditionals.pop();
        let open = open.ok_or_else(|| PreprocessError::NoOpenConditional(directive).at(self.directive))?;
        if ends_line && open.progress != Progress::Enclosed && !self.at_line_break() {
            self.scan_line()?;
            self.line().expect_end()?;
        }
        Ok(open)
    }

    fn test_condition(&mut self) -> Result<Progress, Fault> {
        self.scan_line()?;
        self.expand_line(Context::Condition { web: self.shader.language.web })?;
        let mut line = self.line();
        let value = evaluate(&mut line)?;
        line.expect_end()?;
        Ok(if value != 0 { Progress::Keeping } else { Progress::Searching })
    }
}
