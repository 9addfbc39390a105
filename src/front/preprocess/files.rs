//! The files of a shader, and the order in which the preprocessor gets their text.
//!
//! A file is handed over a stretch at a time. Each ends with a line that may be an `#include`, so that what this
//! includes can come next.

use std::collections::HashMap;
use std::ops::Range;

use super::{search, shadertoy};
use crate::api::{Input, Resolver};
use crate::base::limits::{self, Limit};
use crate::base::source::{Inclusion, Role, Source, SourceFile};

/// A file that is being read, or waits for its turn.
pub(super) struct Open {
    pub file: usize,
    pub role: Role,
    /// How many `#include` directives led to it. Those files lie just below it in the stack.
    pub depth: usize,
    /// How many conditionals were open when it was included.
    pub conditionals: usize,
    inclusion: usize,
    /// How much of it has been handed over. There is none once that is all.
    offset: Option<usize>,
}

pub(crate) struct Files<'a, 'b> {
    /// By `source_index`: the shader, what was supplied, and then what was included.
    pub list: Vec<SourceFile>,
    /// The shader and what was supplied, in the order of reading.
    given: Vec<usize>,
    pub(super) resolver: Option<&'a mut Resolver<'b>>,
    pub(super) by_name: HashMap<String, usize>,
    /// By the including file and the name in the directive.
    pub(super) resolved: HashMap<(usize, String), usize>,
    /// By file: whether it has said `#pragma once`.
    pub(super) once: Vec<bool>,
    /// The last is the one being read.
    pub(super) stack: Vec<Open>,
    pub(super) includes: usize,
    bytes: usize,
}

impl<'a, 'b> Files<'a, 'b> {
    pub fn new(input: &'a mut Input<'b>) -> Self {
        let [head, tail] = [(shadertoy::HEAD_NAME, shadertoy::HEAD), (shadertoy::TAIL_NAME, shadertoy::TAIL)]
            .map(|(name, text)| input.shadertoy.then(|| SourceFile::new(name, text)));
        let mut list = vec![input.shader.clone()];
        list.extend(head.into_iter().chain(input.preludes.iter().cloned()));
        let mut given: Vec<usize> = (1..list.len()).chain([0]).collect();
        given.extend(tail.is_some().then_some(list.len()));
        list.extend(tail);
        Files {
            by_name: list.iter().enumerate().rev().map(|(index, file)| (file.name().to_owned(), index)).collect(),
            once: vec![false; list.len()],
            list,
            given,
            resolver: input.resolver.as_deref_mut(),
            resolved: HashMap::new(),
            stack: Vec::new(),
            includes: 0,
            bytes: 0,
        }
    }

    /// Gives the empty `source` its first stretch: the shader's `#version`, or else the first that is supplied.
    #[cold]
    pub fn start(&mut self, source: &mut Source) -> Result<(), Limit> {
        self.bytes = source.path.len();
        for file in self.given.clone().into_iter().rev() {
            if let Err(limit) = self.open(source, file, if file == 0 { Role::Shader } else { Role::Supplied }, 0, 0) {
                source.composed = None;
                self.stack.clear();
                return Err(limit);
            }
        }
        let versions = self.stack.iter_mut().filter_map(|open| Some((end_of_version(open.text(source))?, open)));
        match versions.min_by_key(|(_, open)| open.file) {
            Some((end, open)) => open.hand_over(source, 0..end),
            None => self.read_on(source),
        }
        Ok(())
    }

    /// Makes `file` the next to be read.
    pub(super) fn open(
        &mut self,
        source: &mut Source,
        file: usize,
        role: Role,
        depth: usize,
        conditionals: usize,
    ) -> Result<(), Limit> {
        let text = self.list[file].text();
        self.bytes = self.bytes.saturating_add(text.len());
        if self.bytes > limits::SOURCE_BYTES.max {
            return Err(limits::SOURCE_BYTES);
        }
        let mut own = Source::default();
        own.load(&[], &mut [text].into_iter())?;
        let inclusions = &mut source.composed.get_or_insert_default().inclusions;
        self.stack.push(Open { file, role, depth, conditionals, inclusion: inclusions.len(), offset: Some(0) });
        inclusions.push(Inclusion { file, role, source: own });
        Ok(())
    }

    /// Takes off the file that was being read, if all of it has been.
    pub(super) fn close(&mut self) -> Option<Open> {
        self.stack.pop_if(|open| open.offset.is_none())
    }

    /// Hands over the next stretch of the file being read.
    pub(super) fn read_on(&mut self, source: &mut Source) {
        let Some(open @ &mut Open { offset: Some(start), .. }) = self.stack.last_mut() else { return };
        let text = open.text(source);
        let (end, len) = (self.resolver.as_ref().and_then(|_| end_of_next_include(text, start)), text.len());
        open.hand_over(source, start..end.unwrap_or(len));
        open.offset = end;
    }
}

impl Open {
    fn text<'a>(&self, source: &'a Source) -> &'a [u8] {
        source.composed.as_ref().map_or(&[], |composed| composed.inclusions[self.inclusion].source.text())
    }

    fn hand_over(&mut self, source: &mut Source, range: Range<usize>) {
        self.offset = Some(range.end);
        source.append(self.inclusion, range);
    }
}

/// The name of the first directive from `offset` on.
fn next_directive(text: &[u8], offset: usize) -> Option<Range<usize>> {
    let hash = search::skip_to_directive(text, offset).ok().filter(|&hash| hash < text.len())?;
    let (start, end) = search::directive_name(text, hash);
    Some(start..end)
}

fn end_of_version(text: &[u8]) -> Option<usize> {
    let name = next_directive(text, 0).filter(|name| text[name.clone()] == *b"version")?;
    let mut offset = name.end;
    loop {
        offset = skip_blanks(text, offset);
        if ends_line(text, offset) {
            return Some(offset);
        }
        offset += 1;
    }
}

fn end_of_next_include(text: &[u8], mut offset: usize) -> Option<usize> {
    loop {
        let name = next_directive(text, offset)?;
        offset = name.end;
        if text[name] == *b"include"
            && let Some((_, end)) = include_operand(text, offset)
        {
            return Some(end);
        }
    }
}

/// The name in `"name"` or `<name>` at `offset`, and the end of the line, if there is nothing else on it.
pub(super) fn include_operand(text: &[u8], offset: usize) -> Option<(Range<usize>, usize)> {
    let open = skip_blanks(text, offset);
    let closer = match text.get(open)? {
        b'"' => b'"',
        b'<' => b'>',
        _ => return None,
    };
    let close = open + 1 + memchr::memchr3(closer, b'\n', b'\r', &text[open + 1..])?;
    let end = (text[close] == closer && close > open + 1).then(|| skip_blanks(text, close + 1))?;
    ends_line(text, end).then_some((open + 1..close, end))
}

/// Skips blanks and comments, within a line.
fn skip_blanks(text: &[u8], mut offset: usize) -> usize {
    loop {
        offset = match text[offset..] {
            [byte, ..] if search::is_blank(byte) => offset + 1,
            [b'/', b'/', ..] => search::end_of_line(text, offset),
            [b'/', b'*', ..] => match search::end_of_comment(text, offset) {
                Some(end) => end,
                None => return text.len(),
            },
            _ => return offset,
        };
    }
}

fn ends_line(text: &[u8], offset: usize) -> bool {
    matches!(text.get(offset), None | Some(b'\n' | b'\r'))
}
