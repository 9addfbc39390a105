//! The shaders of a call: where each comes from, and its stage.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use shaderlang::{Options, Stage};

use crate::call::Call;
use crate::error::Error;
use crate::flags::{self, Names};
use crate::module;

/// Well above what the library accepts. It stops a device or an endless pipe from filling the memory.
const MAX_BYTES: usize = 64 << 20;

pub const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

const STAGE_WORDS: Names<Stage> = &[
    ("vert", Stage::Vertex),
    ("vertex", Stage::Vertex),
    ("vs", Stage::Vertex),
    ("vsh", Stage::Vertex),
    ("vshader", Stage::Vertex),
    ("glslv", Stage::Vertex),
    ("frag", Stage::Fragment),
    ("fragment", Stage::Fragment),
    ("fs", Stage::Fragment),
    ("fsh", Stage::Fragment),
    ("fshader", Stage::Fragment),
    ("glslf", Stage::Fragment),
];

pub struct Input<'a> {
    /// Standard input has none.
    path: Option<&'a Path>,
    pub name: String,
    pub stage: Stage,
}

/// Every shader of the call, once it is clear that the call makes sense as a whole.
pub fn list(call: &Call) -> Result<Vec<Input<'_>>, Error> {
    let mut paths: Vec<Option<&Path>> = call.files.iter().map(|file| (file != "-").then_some(&**file)).collect();
    if paths.is_empty() {
        if io::stdin().is_terminal() {
            return Err(Error::NoInput);
        }
        paths.push(None);
    }
    if paths.iter().filter(|path| path.is_none()).count() > 1 {
        return Err(Error::StdinTwice);
    }
    let results = if module::joins(call) { 1 } else { paths.len() };
    module::check_destination(call, results)?;
    if let Some(out_file) = &call.out_file {
        match paths.iter().flatten().find(|path| is_same_file(path, out_file)) {
            _ if !call.options.contains(Options::OBJECT_CODE) => return Err(Error::NothingToWrite),
            _ if results > 1 => return Err(Error::ManyForOneFile(results)),
            Some(path) => return Err(Error::Overwrite(path.display().to_string())),
            None => {}
        }
    }
    paths.into_iter().map(|path| Input::new(path, call.stage)).collect()
}

/// The vertex shader and the fragment shader of `--link`.
pub fn pair<'a>(inputs: &'a [Input<'a>]) -> Result<[&'a Input<'a>; 2], Error> {
    let (vertex, fragment): (Vec<_>, Vec<_>) = inputs.iter().partition(|input| input.stage == Stage::Vertex);
    match (&vertex[..], &fragment[..]) {
        (&[vertex], &[fragment]) => Ok([vertex, fragment]),
        _ => Err(Error::NoPair(vertex.len(), fragment.len())),
    }
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    matches!((fs::canonicalize(a), fs::canonicalize(b)), (Ok(a), Ok(b)) if a == b)
}

impl<'a> Input<'a> {
    fn new(path: Option<&'a Path>, stage: Option<Stage>) -> Result<Input<'a>, Error> {
        let name = path.map_or("<stdin>".to_owned(), |path| path.display().to_string());
        if let Some(stage) = stage.or_else(|| stage_of(path?)) {
            return Ok(Input { path, name, stage });
        }
        // A mistyped path or a folder is the likelier fault, and `--stage` would not mend it.
        match path.map(fs::metadata) {
            Some(Err(error)) => Err(Error::Read(name, error)),
            Some(Ok(found)) if found.is_dir() => Err(Error::Read(name, io::ErrorKind::IsADirectory.into())),
            _ => Err(Error::UnknownStage(name)),
        }
    }

    pub fn read(&self) -> Result<Vec<u8>, Error> {
        let source = match self.path {
            Some(path) => File::open(path).and_then(read_bounded),
            None => read_bounded(io::stdin()),
        };
        source.map_err(|error| Error::Read(self.name.clone(), error))
    }
}

fn read_bounded(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut source = Vec::new();
    if reader.take(MAX_BYTES as u64 + 1).read_to_end(&mut source)? > MAX_BYTES {
        return Err(io::Error::other(format!("it is larger than {} MiB", MAX_BYTES >> 20)));
    }
    Ok(source)
}

/// The last word of the name decides, not counting `glsl` or `essl`: `a.vert`, `a.vs.glsl`, `a_vertex.glsl`.
fn stage_of(path: &Path) -> Option<Stage> {
    let name = path.file_name()?.to_string_lossy().to_ascii_lowercase();
    let word = name.rsplit(['.', '_', '-']).find(|word| !matches!(*word, "glsl" | "essl"))?;
    flags::find(STAGE_WORDS, word)
}

/// Whether the first line is `#version 300`, which decides what the GPU offers by default.
pub fn asks_for_version_300(source: &[u8]) -> bool {
    let text = source.strip_prefix(BYTE_ORDER_MARK).unwrap_or(source);
    ["#", "version", "300"]
        .iter()
        .try_fold(text, |rest, word| rest.trim_ascii_start().strip_prefix(word.as_bytes()))
        .is_some()
}

/// Names the encoding of text whose characters take two or four bytes each, as some Windows tools save it.
pub fn wide_encoding(source: &[u8]) -> Option<&'static str> {
    match source {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => Some("UTF-32"),
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => Some("UTF-16"),
        // Without a byte-order mark, the two ASCII characters that start a shader give it away.
        [1..=127, 0, 1..=127, 0, ..] | [0, 1..=127, 0, 1..=127, ..] => Some("UTF-16"),
        _ => None,
    }
}
