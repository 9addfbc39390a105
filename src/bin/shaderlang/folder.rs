//! The shaders in a folder.

use std::fs::{self, DirEntry};
use std::io;
use std::path::{Path, PathBuf};

use shaderlang::Stage;

use crate::error::Error;
use crate::input;

/// Adds the shaders at any depth, in the order of their names. With a `stage`, they are those that may be of it.
pub fn add_shaders(folder: &Path, stage: Option<Stage>, shaders: &mut Vec<PathBuf>) -> Result<(), Error> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<DirEntry>>>);
    let mut entries = entries.map_err(|error| Error::Read(folder.display().to_string(), error))?;
    entries
        .retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".") && entry.file_name() != "node_modules");
    entries.sort_by_key(DirEntry::file_name);
    for entry in entries {
        let path = entry.path();
        // A link to a folder is not followed, for it could lead round.
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            add_shaders(&path, stage, shaders)?;
        } else if path.is_file() && is_shader(&path, stage) {
            shaders.push(path);
        }
    }
    Ok(())
}

fn is_shader(path: &Path, stage: Option<Stage>) -> bool {
    let has_extension = |wanted: &&str| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(wanted));
    match input::stage_of(path) {
        Some(named) => stage.is_none_or(|stage| stage == named),
        None => stage.is_some() && ["glsl", "essl"].iter().any(has_extension),
    }
}
