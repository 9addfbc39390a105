//! The public handle.

#[cfg(feature = "naga")]
mod modules;

use std::fmt;
use std::sync::LazyLock;

use crate::api::{Options, Output, Resources, Settings, Spec, Stage, Translation};
use crate::base::diagnostic::{CompileError, Diagnostic};
use crate::front::preprocess::Files;
use crate::pipeline::Pool;
use crate::plan::Config;

/// A compile whose text, tokens and nodes number more than this gives its memory back.
const LARGE_COMPILE: usize = 256 << 10;

/// Validates and translates shaders of one stage, one after another.
///
/// Keep a compiler for many shaders: it reuses its memory, and no compile depends on an earlier one.
pub struct Compiler {
    config: Config,
    /// These two are made by the first compile, so that constructing a compiler costs next to nothing.
    pool: Option<Box<Pool>>,
    results: Option<Box<Results>>,
    #[cfg(feature = "naga")]
    module_writer: Option<crate::back::naga::Writer>,
}

#[derive(Default)]
struct Results {
    translation: Translation,
    diagnostics: Vec<Diagnostic>,
    log: String,
    /// The IR that a module was made from, for linking.
    #[cfg(feature = "naga")]
    rewritten: Option<Box<crate::ir::Shader>>,
}

impl Compiler {
    /// A compiler for shaders of `stage` that follow `spec`.
    pub fn new(stage: Stage, spec: Spec, output: Output, resources: Resources) -> Compiler {
        Compiler {
            #[cfg(feature = "naga")]
            module_writer: Some(crate::back::naga::write),
            ..Compiler::for_c(stage, spec, output, resources)
        }
    }

    /// The same, for the outputs that C can ask for. It does not lead the linker to naga.
    pub(crate) fn for_c(stage: Stage, spec: Spec, output: Output, resources: Resources) -> Compiler {
        let (settings, options) = (Settings::default(), Options::empty());
        Compiler {
            config: Config {
                stage,
                spec,
                output,
                resources,
                settings,
                options,
                name_hasher: None,
                defines: Vec::new(),
            },
            pool: None,
            results: None,
            #[cfg(feature = "naga")]
            module_writer: None,
        }
    }

    /// What it was told of the GPU.
    pub fn resources(&self) -> &Resources {
        &self.config.resources
    }

    /// The settings of every later compile.
    pub fn settings(&self) -> &Settings {
        &self.config.settings
    }

    /// Replaces the settings, for every later compile.
    pub fn set_settings(&mut self, settings: Settings) {
        self.config.settings = settings;
    }

    /// Makes ESSL and GLSL code spell each of the shader's names as `webgl_` and its hash.
    pub fn set_name_hasher(&mut self, hasher: impl Fn(&str) -> u64 + Send + Sync + 'static) {
        self.config.name_hasher = Some(Box::new(hasher));
    }

    /// Defines a macro for every later compile, as `#define name body` ahead of the source would.
    ///
    /// `name` may have a parameter list. A definition that is not valid fails those compiles.
    pub fn define(&mut self, name: &str, body: &str) {
        self.config.defines.push((name.to_owned(), body.to_owned()));
    }

    /// Compiles one shader.
    ///
    /// # Errors
    ///
    /// If the shader breaks a rule of the language, of the spec or of an option, or passes a limit.
    pub fn compile(&mut self, source: impl AsRef<[u8]>, options: Options) -> Result<&Translation, CompileError> {
        self.compile_strings([source.as_ref()], options)
    }

    /// Compiles one shader that is given in pieces, as `glShaderSource` takes it.
    ///
    /// # Errors
    ///
    /// As for [`compile`](Self::compile).
    pub fn compile_strings<'a>(
        &mut self,
        strings: impl IntoIterator<Item = &'a [u8]>,
        options: Options,
    ) -> Result<&Translation, CompileError> {
        self.compile_any(&mut strings.into_iter(), None, options)
    }

    /// The result of the last compile. It is empty if that failed.
    pub fn translation(&self) -> &Translation {
        &self.results().translation
    }

    /// The errors and warnings of the last compile.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.results().diagnostics
    }

    /// The same as text, one to a line, followed by the dumps that were asked for.
    pub fn log(&self) -> &str {
        &self.results().log
    }

    pub(crate) fn compile_any(
        &mut self,
        strings: &mut dyn Iterator<Item = &[u8]>,
        files: Option<&mut Files<'_, '_>>,
        options: Options,
    ) -> Result<&Translation, CompileError> {
        self.clear_results();
        self.config.options = options;
        // Taken out, so that a panic leaves no half-updated pool behind.
        let mut pool = self.pool.take().unwrap_or_default();
        #[cfg(feature = "naga")]
        pool.set_module_writer(self.module_writer);
        let results = &mut **self.results.get_or_insert_default();
        let Results { translation, diagnostics, log, .. } = results;
        let outcome = pool.compile(strings, files, &self.config, translation);
        pool.publish_log(diagnostics, log);
        let is_small = pool.size() + translation.size() + log.len() <= LARGE_COMPILE;
        #[cfg(feature = "naga")]
        if translation.layout.is_some() {
            results.rewritten = Some(Box::new(pool.take_shader()));
        }
        if is_small {
            self.pool = Some(pool);
        }
        if outcome.is_err() {
            translation.clear();
            return Err(CompileError { diagnostics: diagnostics.clone() });
        }
        Ok(translation)
    }

    fn results(&self) -> &Results {
        static EMPTY: LazyLock<Results> = LazyLock::new(Results::default);
        self.results.as_deref().unwrap_or_else(|| &EMPTY)
    }

    pub(crate) fn clear_results(&mut self) {
        if self.pool.is_none() {
            // The last compile was a large one.
            self.results = None;
        }
        if let Some(results) = &mut self.results {
            results.translation.clear();
            results.diagnostics.clear();
            results.log.clear();
            #[cfg(feature = "naga")]
            drop(results.rewritten.take());
        }
    }
}

/// What only the C functions need.
#[cfg(feature = "capi")]
impl Compiler {
    pub(crate) fn config_mut(&mut self) -> &mut Config {
        &mut self.config
    }

    /// Leaves the results of a compile that failed before it could read its source string number `string`.
    #[cold]
    pub(crate) fn reject(&mut self, string: usize, message: &dyn fmt::Display) {
        self.clear_results();
        let diagnostic = Diagnostic {
            severity: crate::base::diagnostic::Severity::Error,
            message: message.to_string(),
            string: i32::try_from(string).unwrap_or(i32::MAX),
            line: 1,
            source_index: string,
            range: 0..0,
            notes: Vec::new(),
            macro_name: None,
            related: Vec::new(),
            fix: None,
        };
        let results = self.results.get_or_insert_default();
        results.log = format!("{diagnostic}\n");
        results.diagnostics.push(diagnostic);
    }

    /// Visits each text of the results, but for those of the tree.
    pub(crate) fn for_each_text(&mut self, visit: fn(&mut String)) {
        let Some(Results { translation, diagnostics, log, .. }) = self.results.as_deref_mut() else { return };
        let Translation { code, attributes, uniforms, hashed_names, registers, .. } = translation;
        visit(code);
        visit(log);
        for Diagnostic { message, notes, macro_name, related, fix, .. } in diagnostics {
            notes.iter_mut().chain(macro_name).chain([message]).for_each(visit);
            related.iter_mut().for_each(|related| visit(&mut related.message));
            if let Some(fix) = fix {
                visit(&mut fix.description);
                fix.replacement.iter_mut().for_each(|replacement| visit(&mut replacement.text));
            }
        }
        for list in [attributes, uniforms] {
            list.items_mut()
                .iter_mut()
                .for_each(|variable| [&mut variable.name, &mut variable.mapped_name].into_iter().for_each(visit));
        }
        hashed_names
            .items_mut()
            .iter_mut()
            .for_each(|entry| [&mut entry.name, &mut entry.hashed_name].into_iter().for_each(visit));
        registers.items_mut().iter_mut().for_each(|register| visit(&mut register.name));
    }
}

impl fmt::Debug for Compiler {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Config { stage, spec, output, .. } = &self.config;
        let mut fields = formatter.debug_struct("Compiler");
        fields.field("stage", stage).field("spec", spec).field("output", output).finish_non_exhaustive()
    }
}
