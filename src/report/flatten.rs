//! A shader and its includes as one text, with its macros and comments still in it.

use std::iter;

use super::Setup;
use crate::api::{Input, Options, Stage};
use crate::base::diagnostic::Log;
use crate::base::source::{BYTE_ORDER_MARK, Role, Source, SourceFile};
use crate::front::preprocess::{self, Files, Scratch};
use crate::ir::Shader;
use crate::plan::Config;

impl Setup {
    /// The shader as a browser can take it: each included file in the place of its `#include`, and the defines after
    /// the `#version`. Preludes and Shadertoy's text are left out, since the host supplies them.
    ///
    /// There is none if the preprocessor finds an error. [`Compiler::report`](crate::Compiler::report) tells which.
    pub fn flatten(&self, stage: Stage, mut input: Input<'_>) -> Option<String> {
        let compiler = self.compiler(stage, &input);
        let config = Config {
            stage,
            spec: self.chosen_spec(),
            output: self.output,
            resources: compiler.resources().clone(),
            settings: compiler.settings().clone(),
            options: Options::empty(),
            name_hasher: None,
            defines: Vec::new(),
        };
        let (mut files, mut source, mut shader) = (Files::new(&mut input), Source::default(), Shader::default());
        source.load(&[], &mut iter::empty()).and_then(|()| files.start(&mut source)).ok()?;
        shader.reset(config.language(preprocess::declared_version(&source)));
        let (scratch, log) = (&mut Scratch::default(), &mut Log::default());
        let unit = preprocess::preprocess(&mut source, &mut shader, &self.defines, Some(&mut files), scratch, log);
        (!unit.is_cut_short).then(|| self.mend_directives(&own_text(&source, &files.list)))
    }

    /// Takes out the directives that no browser knows, and puts in the defines.
    fn mend_directives(&self, mut text: &str) -> String {
        let (mut head, mut body) = (String::new(), String::new());
        while !text.is_empty() {
            let (length, code) = first_line(text);
            let directive = code.trim_start().strip_prefix('#').unwrap_or_default();
            let mut words = directive.trim_start().split([' ', '\t', '"', '<']).filter(|word| !word.is_empty());
            let line;
            (line, text) = text.split_at(length);
            match [words.next(), words.next()] {
                [Some("include"), _] | [Some("pragma"), Some("once")] => {}
                [Some("version"), _] if head.is_empty() => head = std::mem::take(&mut body) + line.trim_end() + "\n",
                _ => body += line,
            }
        }
        head.extend(self.defines.iter().map(|(name, body)| format!("#define {name} {body}\n")));
        head + &body
    }
}

/// What the preprocessor read of the shader and its includes, in that order.
fn own_text(source: &Source, files: &[SourceFile]) -> String {
    let mut text = String::new();
    for part in source.parts_of(&[Role::Shader, Role::Included]) {
        let (file, place) = source.original_range(part.start, 0);
        let has_mark = place.start == 0 && files[file].text().starts_with(BYTE_ORDER_MARK);
        let start = part.start.offset() + if has_mark { BYTE_ORDER_MARK.len() } else { 0 };
        // A line break stands between two parts.
        let end = part.end.offset() - usize::from(part.end != source.end());
        let part = String::from_utf8_lossy(&source.text()[start..end]).replace("\r\n", "\n").replace('\r', "\n");
        let is_joined = part.starts_with('\n') && !text.ends_with('\\');
        if !(text.is_empty() || text.ends_with('\n') || part.is_empty() || is_joined) {
            // The space keeps a backslash at the end of a file from continuing its line.
            text += " \n";
        }
        text += &part;
    }
    text
}

/// The length of the first line, which a comment may prolong, and that line without its comments.
fn first_line(text: &str) -> (usize, String) {
    let (mut rest, mut code) = (text, String::new());
    while let Some(character) = rest.chars().next() {
        if let Some(comment) = rest.strip_prefix("/*") {
            rest = comment.split_once("*/").map_or("", |(_, after)| after);
            code.push(' ');
        } else if character == '\n' || rest.starts_with("//") {
            rest = rest.split_once('\n').map_or("", |(_, after)| after);
            break;
        } else {
            rest = &rest[character.len_utf8()..];
            code.push(character);
        }
    }
    (text.len() - rest.len(), code)
}
