//! Compiles the shaders of a call, and keeps track of what that reads.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use shaderlang::report::{Lack, Message, Report};
use shaderlang::{Compiler, Resources, Severity, SourceFile, Stage};

use crate::call::Call;
use crate::error::Error;
use crate::gpu;
use crate::includes::{Includes, Root};
use crate::input::{self, Input};

struct Prelude<'a> {
    /// There is none if it is for both.
    stage: Option<Stage>,
    path: &'a Path,
    file: SourceFile,
}

pub struct Session<'a> {
    pub call: &'a Call,
    preludes: Vec<Prelude<'a>>,
    roots: Vec<Root>,
    pub files_read: BTreeSet<PathBuf>,
}

impl<'a> Session<'a> {
    pub fn new(call: &'a Call) -> Result<Session<'a>, Error> {
        let prelude = |(stage, path): &'a (Option<Stage>, PathBuf)| {
            let file = input::read_file(path).map_err(|error| Error::Read(path.display().to_string(), error))?;
            Ok(Prelude { stage: *stage, path, file })
        };
        let root = |path: &PathBuf| Root::new(path).map_err(|error| Error::Read(path.display().to_string(), error));
        Ok(Session {
            call,
            preludes: call.preludes.iter().map(prelude).collect::<Result<_, Error>>()?,
            roots: call.include_folders.iter().map(root).collect::<Result<_, Error>>()?,
            files_read: BTreeSet::new(),
        })
    }

    fn preludes_of(&self, stage: Stage) -> impl Iterator<Item = &Prelude<'a>> {
        self.preludes.iter().filter(move |prelude| prelude.stage.is_none_or(|only| only == stage))
    }

    pub fn compiler(&self, stage: Stage, shader: &SourceFile) -> Compiler {
        let call = self.call;
        let mut files = self.preludes_of(stage).map(|prelude| &prelude.file).chain([shader]);
        let is_300 = call.is_shadertoy(stage) || files.any(|file| input::asks_for_version_300(file.text()));
        let mut compiler = Compiler::new(stage, call.spec, call.output, call.resources(is_300));
        compiler.set_settings(call.settings.clone());
        for (name, body) in &call.defines {
            compiler.define(name, body);
        }
        if call.hash_names {
            compiler.set_name_hasher(fnv1a);
        }
        compiler
    }

    pub fn report<'b>(
        &mut self,
        compiler: &'b mut Compiler,
        input: &Input,
        shader: SourceFile,
    ) -> Result<Report<'b>, Error> {
        let (call, resources) = (self.call, compiler.resources().clone());
        let mut includes = Includes::new(&self.roots, input.path.as_deref());
        input.path.iter().for_each(|path| includes.note(path, &shader));
        let mut whole = shaderlang::Input::new(shader);
        for prelude in self.preludes_of(input.stage) {
            includes.note(prelude.path, &prelude.file);
            whole.preludes.push(prelude.file.clone());
        }
        (whole.shadertoy, whole.source_path) = (call.is_shadertoy(input.stage), call.source_path.clone());
        if !self.roots.is_empty() {
            whole.resolver = Some(Box::new(|name: &str, from: &str| includes.resolve(name, from)));
        }
        let mut report = compiler.report(whole, call.options);
        for path in includes.into_paths() {
            if call.out_file.as_ref().is_some_and(|out_file| input::is_same_file(&path, out_file)) {
                return Err(Error::Overwrite(path.display().to_string()));
            }
            self.files_read.insert(path);
        }
        if let Some(fault) = report.messages.iter().find_map(fault_of_define) {
            return Err(Error::Define(fault.to_owned()));
        }
        report.messages.iter_mut().for_each(|message| name_the_flag(message, &resources));
        if call.deny_warnings {
            report.deny_warnings();
        }
        Ok(report)
    }
}

/// The library puts a bad definition at the start of the shader, but the fault is the call's.
fn fault_of_define(message: &Message) -> Option<&str> {
    message.text.strip_prefix("in the caller's definition of ").filter(|_| message.severity == Severity::Error)
}

fn name_the_flag(message: &mut Message, resources: &Resources) {
    let withheld = gpu::withheld_extension(&message.text, resources);
    message.help.extend(withheld.map(|name| format!("pass --extension {name} to offer it")));
    let help = match message.lack {
        Some(Lack::Includes) => "pass -I FOLDER to turn on #include; -I . will do for files beside the shader",
        Some(Lack::Shadertoy) => "pass --shadertoy if this is written for Shadertoy",
        Some(Lack::Prelude) => "pass --prelude FILE to supply what an engine such as three.js declares",
        _ => return,
    };
    message.help.push(help.to_owned());
}

/// 64-bit FNV-1a: the same in every run, so that shaders translated apart still link.
fn fnv1a(name: &str) -> u64 {
    name.bytes().fold(0xCBF2_9CE4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3))
}
