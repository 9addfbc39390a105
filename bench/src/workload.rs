//! Reads the shaders to time.

use std::ffi::{CString, OsStr};
use std::fs;
use std::io;
use std::path::Path;

use shaderlang::Stage;

use crate::engine::{Engine, OUTPUTS, Steps};
use crate::error::Fallible;
use crate::shader::Shader;

/// The shaders under `folder` that every engine translates in every way, since a rejection would be
/// quicker than a translation. The others are named on standard error.
pub fn load(folder: &Path, engines: &[&dyn Engine]) -> Fallible<Vec<Shader>> {
    let mut shaders = Vec::new();
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        let stage = match path.extension().and_then(OsStr::to_str) {
            Some("vert") => Stage::Vertex,
            Some("frag") => Stage::Fragment,
            _ => continue,
        };
        let name = path.strip_prefix(folder)?.display().to_string();
        match read(&path, name, stage).map_err(Into::into).and_then(|shader| try_out(shader, engines)) {
            Ok(shader) => shaders.push(shader),
            Err(error) => eprintln!("left out {}: {error}", path.display()),
        }
    }
    if shaders.is_empty() {
        return Err(format!("{} has no .vert or .frag file that translates", folder.display()).into());
    }
    Ok(shaders)
}

fn read(path: &Path, name: String, stage: Stage) -> io::Result<Shader> {
    Ok(Shader { name, stage, source: CString::new(fs::read(path)?)?, longest_code: 0 })
}

fn try_out(mut shader: Shader, engines: &[&dyn Engine]) -> Fallible<Shader> {
    let mut code = Vec::new();
    for engine in engines {
        for (output, language) in OUTPUTS {
            let mut handle = engine.construct(shader.stage, output);
            for steps in [Steps::Plain, Steps::Browser] {
                if !handle.compile(&shader, steps, &mut code) || code.is_empty() {
                    let log = handle.log();
                    let reason = log.lines().find(|line| line.starts_with("ERROR")).unwrap_or_default();
                    return Err(format!("{} gives no {language}: {reason}", engine.name()).into());
                }
                shader.longest_code = shader.longest_code.max(code.len());
            }
        }
    }
    Ok(shader)
}
