//! `#include` and `#pragma once`, and the end of a file.

use super::Preprocessor;
use super::error::{Fault, PreprocessError};
use super::files::{self, Files};
use crate::base::limits;
use crate::base::source::{Pos, Role, Source};

/// In bytes. No system takes a longer path.
const LONGEST_NAME: usize = 4096;

impl Preprocessor<'_, '_, '_> {
    pub(super) fn has_includes(&self) -> bool {
        self.files.as_ref().is_some_and(|files| files.resolver.is_some())
    }

    #[cold]
    pub(super) fn include(&mut self) -> Result<(), Fault> {
        let text = self.source.text();
        let operand = files::include_operand(text, self.offset).filter(|(name, _)| name.len() <= LONGEST_NAME);
        // Such a line ends its stretch, unless a comment or a quotation hid it from the search for them.
        let Some((name, end)) = operand.filter(|&(_, end)| end == text.len()) else {
            return Err(PreprocessError::IncludeOperand.at(self.directive));
        };
        if let Some(comment) = unterminated_comment(&text[name.end + 1..]) {
            return Err(PreprocessError::UnterminatedComment.at(Pos::new(name.end + 1 + comment)));
        }
        let (pos, name) = (Pos::new(name.start), String::from_utf8_lossy(&text[name]).into_owned());
        self.offset = end;
        let Some(files) = &mut self.files else { return Ok(()) };
        let included = files.include(&name, self.source, self.scratch.conditionals.len());
        included.map_err(|reason| PreprocessError::Include(name, reason).at(pos))
    }

    #[cold]
    pub(super) fn pragma_once(&mut self) {
        if let Some(files) = &mut self.files
            && let Some(open) = files.stack.last()
        {
            files.once[open.file] = true;
        }
    }

    /// At the end of the text so far: gets more, and says whether there was any.
    #[cold]
    pub(super) fn read_on(&mut self) -> Result<bool, Fault> {
        let Some(files) = &mut self.files else { return Ok(false) };
        if let Some(closed) = files.close() {
            if let Some(open) = self.scratch.conditionals.get(closed.conditionals..).and_then(<[_]>::last) {
                return Err(PreprocessError::UnterminatedConditional.at(open.pos));
            } else if self.scratch.conditionals.len() < closed.conditionals {
                return Err(PreprocessError::ForeignEndif.at(self.source.end()));
            }
        }
        files.read_on(self.source);
        Ok(!files.stack.is_empty())
    }
}

/// Where in `blanks` a comment starts that has no end.
fn unterminated_comment(blanks: &[u8]) -> Option<usize> {
    super::search::skip_to_directive(blanks, 0).err().map(|fault| fault.pos().offset())
}

impl Files<'_, '_> {
    /// `conditionals` are open at the directive.
    fn include(&mut self, name: &str, source: &mut Source, conditionals: usize) -> Result<(), String> {
        let Some(parent) = self.stack.last() else { return Ok(()) };
        let (depth, role) = (parent.depth + 1, if parent.role == Role::Shader { Role::Included } else { parent.role });
        self.includes += 1;
        for (amount, limit) in [(self.includes, limits::INCLUDES), (depth, limits::INCLUDE_NESTING)] {
            if amount > limit.max {
                return Err(limit.to_string());
            }
        }
        let file = self.resolve(name, parent.file)?;
        if self.once[file] {
            return Ok(());
        }
        self.reject_circle(file, depth, conditionals)?;
        self.open(source, file, role, depth, conditionals).map_err(|limit| limit.to_string())
    }

    fn resolve(&mut self, name: &str, from: usize) -> Result<usize, String> {
        let key = (from, name.to_owned());
        if let Some(&file) = self.resolved.get(&key) {
            return Ok(file);
        }
        let found = self.resolver.as_mut().ok_or("there is no resolver")?(name, self.list[from].name())?;
        if let Some(fault) = found.fault_of_encoding() {
            return Err(fault.to_owned());
        }
        let file = *self.by_name.entry(found.name().to_owned()).or_insert(self.list.len());
        if file == self.list.len() {
            self.list.push(found);
            self.once.push(false);
        }
        self.resolved.insert(key, file);
        Ok(file)
    }

    /// A file may come round once from within a conditional of its own, since that is how a guard works.
    fn reject_circle(&self, file: usize, depth: usize, conditionals: usize) -> Result<(), String> {
        let chain = &self.stack[self.stack.len() - depth..];
        let Some(last) = chain.iter().rposition(|open| open.file == file) else { return Ok(()) };
        let is_guarded = chain.get(last + 1).map_or(conditionals, |next| next.conditionals) > chain[last].conditionals;
        if is_guarded && chain[..last].iter().all(|open| open.file != file) {
            return Ok(());
        }
        let circle = chain[last..].iter().map(|open| open.file).chain([file]).map(|file| self.list[file].name());
        Err(format!("the includes go in a circle: {}", circle.collect::<Vec<&str>>().join(" -> ")))
    }
}
