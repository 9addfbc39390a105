//! Reads the shaders to time.

use std::ffi::{CString, OsStr};
use std::fs;
use std::path::{Path, PathBuf};

use crate::engine::{ENGINE_NAMES, Interface, Output};
use crate::error::Fallible;
use crate::shader::{Kind, Shader};

/// The shaders under `folder` that every engine translates in every way, since a rejection would be
/// quicker than a translation. The others are named on standard error.
pub fn load(folder: &Path, interfaces: &[&Interface]) -> Fallible<Vec<Shader>> {
    let mut shaders = Vec::new();
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        let Some(extension @ ("vert" | "frag")) = path.extension().and_then(OsStr::to_str) else { continue };
        match read(path.clone(), extension == "frag").and_then(|shader| try_out(shader, interfaces)) {
            Ok(shader) => shaders.push(shader),
            Err(error) => eprintln!("left out {}: {error}", path.display()),
        }
    }
    if shaders.is_empty() {
        return Err(format!("{} has no .vert or .frag file that translates", folder.display()).into());
    }
    Ok(shaders)
}

fn read(path: PathBuf, is_fragment: bool) -> Fallible<Shader> {
    let source = fs::read_to_string(&path)?;
    let is_webgl2 = source.split_whitespace().take(2).eq(["#version", "300"]);
    Ok(Shader { path, kind: Kind { is_fragment, is_webgl2 }, c_source: CString::new(source.as_str())?, source })
}

fn try_out(shader: Shader, interfaces: &[&Interface]) -> Fallible<Shader> {
    for (engine, name) in interfaces.iter().flat_map(|interface| interface.engines.iter().zip(ENGINE_NAMES)) {
        for output in Output::ALL {
            let mut handle = engine.construct(shader.kind, output);
            if !handle.compile(&shader) {
                let log = handle.log();
                let reason = log.lines().find(|line| line.starts_with("ERROR")).unwrap_or_default();
                return Err(format!("{name} gives no {}: {reason}", output.name()).into());
            }
        }
    }
    Ok(shader)
}
