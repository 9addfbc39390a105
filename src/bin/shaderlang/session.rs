//! Compiles the shaders of a call, and keeps track of what that reads.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use shaderlang::report::{Lack, Message, Report};
use shaderlang::{Compiler, SourceFile, Stage};

use crate::call::Call;
use crate::error::Error;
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

    /// The shader with all that the call supplies, but for its includes.
    fn complete<'b>(&self, stage: Stage, shader: SourceFile) -> shaderlang::Input<'b> {
        let mut whole = shaderlang::Input::new(shader);
        whole.preludes = self.preludes_of(stage).map(|prelude| prelude.file.clone()).collect();
        (whole.shadertoy, whole.source_path) = (self.call.is_shadertoy(stage), self.call.source_path.clone());
        whole
    }

    pub fn compiler(&self, stage: Stage, shader: &SourceFile) -> Compiler {
        self.call.setup.compiler(stage, &self.complete(stage, shader.clone()))
    }

    pub fn report<'b>(
        &mut self,
        compiler: &'b mut Compiler,
        input: &Input,
        shader: SourceFile,
    ) -> Result<Report<'b>, Error> {
        let call = self.call;
        let mut includes = Includes::new(&self.roots, input.path.as_deref());
        input.path.iter().for_each(|path| includes.note(path, &shader));
        self.preludes_of(input.stage).for_each(|prelude| includes.note(prelude.path, &prelude.file));
        let mut whole = self.complete(input.stage, shader);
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
        if let Some(fault) = report.fault_of_define() {
            return Err(Error::Define(fault.to_owned()));
        }
        report.messages.iter_mut().for_each(name_the_flag);
        if call.deny_warnings {
            report.deny_warnings();
        }
        Ok(report)
    }
}

fn name_the_flag(message: &mut Message) {
    message.help.extend(message.withheld_extension.map(|name| format!("pass --extension {name} to offer it")));
    let help = match message.lack {
        Some(Lack::Includes) => "pass -I FOLDER to turn on #include; -I . will do for files beside the shader",
        Some(Lack::Shadertoy) => "pass --shadertoy if this is written for Shadertoy",
        Some(Lack::Prelude) => "pass --prelude FILE to supply what an engine such as three.js declares",
        _ => return,
    };
    message.help.push(help.to_owned());
}
