//! The result of one shader, with each diagnostic placed in the file as an editor counts.

use std::cell::OnceCell;
use std::iter;
use std::ops::Range;

use shaderlang::{Compiler, Diagnostic, LinkFault, Resources, Severity, SourcePosition, Translation};

use crate::gpu;
use crate::input::BYTE_ORDER_MARK;

pub struct Report<'a> {
    pub file: &'a str,
    pub source: &'a [u8],
    pub messages: Vec<Message>,
    /// There is none if the shader was rejected.
    pub translation: Option<&'a Translation>,
    /// The tree and the dependency graph, if they were asked for.
    pub dumps: &'a str,
    compiler: Option<&'a Compiler>,
    line_starts: OnceCell<Vec<usize>>,
}

pub struct Message {
    pub severity: Severity,
    pub text: String,
    /// There is none for a fault of the whole file.
    pub place: Option<Place>,
    pub notes: Vec<String>,
    pub macro_name: Option<String>,
}

pub struct Place {
    /// From 1, whatever `#line` says.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    /// The bytes at fault.
    pub range: Range<usize>,
    /// The bytes of the line on which they start, without its end.
    pub line_range: Range<usize>,
}

impl<'a> Report<'a> {
    /// What `compiler` made of `source`, which it has just compiled.
    pub fn new(file: &'a str, source: &'a [u8], compiler: &'a Compiler, resources: &Resources) -> Report<'a> {
        let diagnostics = compiler.diagnostics();
        let lines = OnceCell::new();
        let message =
            |diagnostic| Message::new(diagnostic, source, lines.get_or_init(|| line_starts(source)), resources);
        let messages = diagnostics.iter().map(message).collect();
        let accepted = diagnostics.iter().all(|diagnostic| diagnostic.severity != Severity::Error);
        // The log has one line for each diagnostic, then the dumps.
        let dumps = compiler.log().splitn(diagnostics.len() + 1, '\n').last().unwrap_or_default();
        Report {
            file,
            source,
            messages,
            translation: accepted.then(|| compiler.translation()),
            dumps,
            compiler: Some(compiler),
            line_starts: lines,
        }
    }

    pub fn accepted_by(&self) -> Option<&'a Compiler> {
        self.translation.and(self.compiler)
    }

    pub fn wrong_encoding(file: &'a str, encoding: &str) -> Report<'a> {
        let text = format!("the file is in {encoding}; save it as UTF-8");
        let message = Message { severity: Severity::Error, text, place: None, notes: Vec::new(), macro_name: None };
        Report {
            file,
            source: &[],
            compiler: None,
            messages: vec![message],
            translation: None,
            dumps: "",
            line_starts: OnceCell::new(),
        }
    }

    pub fn line_of(&self, position: SourcePosition) -> usize {
        self.line_starts().partition_point(|&start| start <= position.offset as usize)
    }

    /// The word that starts at `position`.
    fn word_at(&self, position: SourcePosition) -> Place {
        let start = position.offset as usize;
        let length =
            self.source[start..].iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b'_').count();
        Place::new(start..start + length, self.source, self.line_starts())
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| line_starts(self.source))
    }
}

/// The declarations that a fault concerns. `pair` is the vertex shader and the fragment shader.
pub fn places_of<'a, 'b>(
    fault: &LinkFault,
    pair: &'a [Report<'b>; 2],
) -> impl Iterator<Item = (&'a Report<'b>, Place)> {
    pair.iter().zip([fault.vertex, fault.fragment]).filter_map(|(report, at)| Some((report, report.word_at(at?))))
}

impl Message {
    fn new(diagnostic: &Diagnostic, source: &[u8], line_starts: &[usize], resources: &Resources) -> Message {
        let mut notes = diagnostic.notes.clone();
        let withheld = gpu::withheld_extension(&diagnostic.message, resources);
        notes.extend(withheld.map(|name| format!("pass --extension {name} to offer it")));
        let mut place = Place::new(diagnostic.range.clone(), source, line_starts);
        if (diagnostic.string, usize::try_from(diagnostic.line)) != (0, Ok(place.line)) {
            notes.push(format!("by #line, this is line {} of string {}", diagnostic.line, diagnostic.string));
        }
        if place.range.start == source.len() {
            // The last text says more than the empty line after it.
            let end = source.trim_ascii_end().len();
            place = Place::new(end..end, source, line_starts);
        }
        let (text, macro_name) = (diagnostic.message.clone(), diagnostic.macro_name.clone());
        Message { severity: diagnostic.severity, text, place: Some(place), notes, macro_name }
    }
}

impl Place {
    fn new(range: Range<usize>, source: &[u8], line_starts: &[usize]) -> Place {
        let start = range.start.clamp(line_starts[0], source.len());
        let range = start..range.end.clamp(start, source.len());
        let line = line_starts.partition_point(|&line_start| line_start <= start);
        let line_start = line_starts[line - 1];
        let line_end = memchr::memchr2(b'\n', b'\r', &source[start..]).map_or(source.len(), |length| start + length);
        let column = String::from_utf8_lossy(&source[line_start..start]).chars().count() + 1;
        Place { line, column, range, line_range: line_start..line_end }
    }
}

/// A line ends in LF, CR or both. The first starts after any byte-order mark.
fn line_starts(source: &[u8]) -> Vec<usize> {
    let first = if source.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
    let ends = memchr::memchr2_iter(b'\n', b'\r', source).filter(|&end| !source[end..].starts_with(b"\r\n"));
    iter::once(first).chain(ends.map(|end| end + 1)).collect()
}
