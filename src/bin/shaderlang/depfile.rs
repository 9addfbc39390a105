//! Tells Make or Ninja which files a call read.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::error::Error;
use crate::{input, output};

/// The rule is for the code's file, or if there is none, for the depfile itself.
pub fn write(path: &Path, out_file: Option<&Path>, files_read: &BTreeSet<PathBuf>) -> Result<(), Error> {
    let mut in_use = files_read.iter().map(PathBuf::as_path).chain(out_file);
    if let Some(file) = in_use.find(|file| input::is_same_file(file, path)) {
        return Err(Error::DepfileOverwrites(file.display().to_string()));
    }
    let files: Vec<String> = files_read.iter().map(|file| escape(file)).collect();
    // With a rule of its own, a file that is deleted does not stop Make.
    let rules: String = files.iter().map(|file| format!("{file}:\n")).collect();
    output::write(path, format!("{}: {}\n{rules}", escape(out_file.unwrap_or(path)), files.join(" ")).as_bytes())
}

fn escape(path: &Path) -> String {
    let text = shaderlang::report::printable(&path.to_string_lossy());
    text.replace(' ', "\\ ").replace('#', "\\#").replace('$', "$$")
}
