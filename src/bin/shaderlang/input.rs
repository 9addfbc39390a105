//! The shaders of a call: where each comes from, and its stage.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use shaderlang::{Options, SourceFile, Stage};

use crate::call::Call;
use crate::error::Error;
use crate::{folder, module};

/// Well above what the library accepts. It stops a device or an endless pipe from filling the memory.
const MAX_BYTES: usize = 64 << 20;

pub struct Input {
    /// Standard input has none.
    pub path: Option<PathBuf>,
    pub stage: Stage,
}

/// Every shader of the call, once it is clear that the call makes sense as a whole.
pub fn list(call: &Call) -> Result<Vec<Input>, Error> {
    let mut paths: Vec<Option<PathBuf>> = Vec::new();
    for file in &call.files {
        if file == "-" || !file.is_dir() {
            paths.push((file != "-").then(|| file.clone()));
            continue;
        }
        let mut shaders = Vec::new();
        folder::add_shaders(file, call.stage.or(call.shadertoy.then_some(Stage::Fragment)), &mut shaders)?;
        shaders.retain(|shader| call.preludes.iter().all(|(_, prelude)| !is_same_file(shader, prelude)));
        if shaders.is_empty() {
            return Err(Error::NoShaderInFolder(file.display().to_string()));
        }
        paths.extend(shaders.into_iter().map(Some));
    }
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
    paths.into_iter().map(|path| Input::new(path, call)).collect()
}

/// The vertex shader and the fragment shader of `--link`.
pub fn pair(inputs: &[Input]) -> Result<[&Input; 2], Error> {
    let (vertex, fragment): (Vec<_>, Vec<_>) = inputs.iter().partition(|input| input.stage == Stage::Vertex);
    match (&vertex[..], &fragment[..]) {
        (&[vertex], &[fragment]) => Ok([vertex, fragment]),
        _ => Err(Error::NoPair(vertex.len(), fragment.len())),
    }
}

pub fn is_same_file(a: &Path, b: &Path) -> bool {
    matches!((fs::canonicalize(a), fs::canonicalize(b)), (Ok(a), Ok(b)) if a == b)
}

impl Input {
    fn new(path: Option<PathBuf>, call: &Call) -> Result<Input, Error> {
        let stage = call.stage.or_else(|| stage_of(path.as_deref()?));
        if let Some(stage) = stage.or(call.shadertoy.then_some(Stage::Fragment)) {
            return Ok(Input { path, stage });
        }
        // A mistyped path is the likelier fault, and `--stage` would not mend it.
        match path.as_deref().map(fs::metadata) {
            Some(Err(error)) => Err(Error::Read(name_of(path.as_deref()), error)),
            _ => Err(Error::UnknownStage(name_of(path.as_deref()))),
        }
    }

    pub fn read(&self) -> Result<SourceFile, Error> {
        let name = name_of(self.path.as_deref());
        let file = match &self.path {
            Some(path) => read_file(path),
            None => read_bounded(io::stdin()).map(|text| SourceFile::new(&name, text)),
        };
        file.map_err(|error| Error::Read(name, error))
    }
}

fn name_of(path: Option<&Path>) -> String {
    path.map_or("<stdin>".to_owned(), |path| path.display().to_string())
}

pub fn read_file(path: &Path) -> io::Result<SourceFile> {
    Ok(SourceFile::new(&name_of(Some(path)), read_bounded(File::open(path)?)?))
}

fn read_bounded(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut source = Vec::new();
    if reader.take(MAX_BYTES as u64 + 1).read_to_end(&mut source)? > MAX_BYTES {
        return Err(io::Error::other(format!("it is larger than {} MiB", MAX_BYTES >> 20)));
    }
    Ok(source)
}

pub fn stage_of(path: &Path) -> Option<Stage> {
    Stage::of_file(&path.file_name()?.to_string_lossy())
}
