//! The steps of a compile. Each has the name that it has in ANGLE's `TCompiler`.

use crate::analysis::CallGraph;
use crate::api::{Options, Translation};
use crate::back::names::{self, Namer};
use crate::base::diagnostic::{Diagnostic, Log, Outcome};
use crate::base::source::{Pos, Source};
use crate::front::preprocess::Files;
use crate::front::{parse, preprocess, sema};
use crate::ir::Shader;
use crate::plan::{Config, Packing, Plan};
use crate::{back, reflect, transform, validate};

/// The memory of a compile, kept for the next one.
#[derive(Default)]
pub(crate) struct Pool {
    source: Source,
    shader: Shader,
    log: Log,
    call_graph: CallGraph,
    namer: Namer,
    preprocess: preprocess::Scratch,
    sema: sema::Scratch,
    validate: validate::Scratch,
    transform: transform::Scratch,
    reflect: reflect::Scratch,
    back: back::Scratch,
}

impl Pool {
    pub fn compile(
        &mut self,
        strings: &mut dyn Iterator<Item = &[u8]>,
        files: Option<&mut Files<'_, '_>>,
        config: &Config,
        out: &mut Translation,
    ) -> Outcome {
        self.parse_strings(strings, files, config)?;
        let Pool { source, shader, log, call_graph, namer, validate: scratch, .. } = self;
        let plan = Plan::new(config, &shader.language);
        let checks = &plan.checks;
        shader.find_loop_indices();
        call_graph.explore(shader);

        validate::detect_call_depth(shader, call_graph, checks.call_depth, log)?;
        if checks.appendix_a {
            validate::validate_limitations(shader, scratch, log)?;
        }
        if let Some(timing) = checks.timing {
            validate::enforce_timing_restrictions(shader, source, timing, scratch, log)?;
        }
        if let Some(limit) = checks.complexity {
            validate::limit_expression_complexity(shader, limit, scratch, log)?;
        }
        validate::validate_sizes(shader, &checks.sizes, scratch, log)?;
        if checks.rejects_undefined_behaviour {
            validate::reject_undefined_behaviour(shader, scratch, log)?;
        }
        if checks.lints {
            validate::lint(shader, source, log);
        }
        names::map_long_variable_names(shader, plan.naming, config.name_hasher.as_ref(), namer, log)?;
        self.collect_variables(&plan, out)?;
        // Only a compile that succeeds shows its tree.
        let before_tree = self.log.dumps.len();
        let written = self.output_tree(&plan).and_then(|()| self.translate(&plan, config, out));
        written.inspect_err(|_| self.log.dumps.truncate(before_tree))
    }

    fn parse_strings(
        &mut self,
        strings: &mut dyn Iterator<Item = &[u8]>,
        mut files: Option<&mut Files<'_, '_>>,
        config: &Config,
    ) -> Outcome {
        let Pool { source, shader, log, .. } = self;
        log.clear();
        let path = if config.has(Options::SOURCE_PATH) { strings.next() } else { None };
        let mut loaded = source.load(path.unwrap_or_default(), strings);
        if let Some(files) = &mut files {
            loaded = loaded.and_then(|()| files.start(source));
        }
        shader.reset(config.language(preprocess::declared_version(source)));
        let unit = preprocess::preprocess(source, shader, &config.defines, files, &mut self.preprocess, log);
        loaded.map_err(|limit| log.error(Pos::default(), &limit))?;
        parse::parse(&unit, source, shader, &config.resources, &mut self.sema, log);
        if shader.is_huge() {
            self.sema = sema::Scratch::default();
        }
        log.sort();
        log.status().inspect(|()| shader.check())
    }

    fn collect_variables(&mut self, plan: &Plan, out: &mut Translation) -> Outcome {
        let Pool { source, shader, log, namer, reflect: lists, validate: scratch, .. } = self;
        if plan.lists_variables {
            reflect::collect_attribs_uniforms(shader, namer, lists, out, log)?;
        }
        if let Some(reflection) = plan.reflection {
            reflect::collect_variables(shader, source, namer, reflection, lists, &mut out.interface, log)?;
        }
        match plan.checks.packing {
            Some(Packing::Flat(limit)) => {
                validate::enforce_packing_restrictions(
                    out.uniforms(),
                    lists.flat_uniform_positions(),
                    limit,
                    scratch,
                    log,
                )?;
            }
            Some(Packing::Tree(limit)) => {
                let position = |index: usize| lists.uniform_position(index);
                validate::check_variables_in_packing_limits(&out.interface, &position, limit, scratch, log)?;
            }
            None => {}
        }
        if plan.reflection.is_some_and(|reflection| !reflection.is_kept) {
            out.interface.clear();
        }
        Ok(())
    }

    fn output_tree(&mut self, plan: &Plan) -> Outcome {
        let Pool { source, shader, log, .. } = self;
        if plan.dumps_tree {
            shader.dump(source, &mut log.dumps).map_err(|limit| log.error(shader.summary.end, &limit))?;
        }
        Ok(())
    }

    fn translate(&mut self, plan: &Plan, config: &Config, out: &mut Translation) -> Outcome {
        let Pool { source, shader, log, namer, .. } = self;
        if !plan.writes_code {
            return Ok(());
        }
        back::reject_unsupported(shader, plan.target, &mut self.back, log)?;
        // The dumps will be copied into the log.
        shader.reserve_from_budget(out.list_bytes() + 2 * log.dumps.len());
        let additions = transform::rewrite(shader, &plan.rewrites, &mut self.transform, log)?;
        let input = back::Input { shader, additions, namer, hasher: config.name_hasher.as_ref(), source };
        back::write(input, plan.target, &mut self.back, out, log)
    }

    /// Moves the messages of the last compile into `diagnostics`, and writes its log to `text`.
    pub fn publish_log(&mut self, diagnostics: &mut Vec<Diagnostic>, text: &mut String) {
        if self.log.is_empty() {
            return;
        }
        let describe = |pos: Pos| self.preprocess.describe(pos, &self.source);
        self.log.publish(&self.source, &describe, diagnostics, text);
    }

    #[cfg(feature = "naga")]
    pub fn set_module_writer(&mut self, writer: Option<back::naga::Writer>) {
        self.back.module_writer = writer;
    }

    /// Gives up the IR as the last compile left it.
    #[cfg(feature = "naga")]
    pub fn take_shader(&mut self) -> Shader {
        std::mem::take(&mut self.shader)
    }

    /// A measure of the memory that the last compile took.
    pub fn size(&self) -> usize {
        self.source.text().len() + self.source.path.len() + self.preprocess.size() + self.shader.exprs.len()
    }
}
