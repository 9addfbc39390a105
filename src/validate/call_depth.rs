//! The call graph: `main` and all that it calls are defined, nothing recurses, and no chain is too long.

use std::iter;

use super::error::{Chain, Error};
use crate::api::Options;
use crate::base::arena::refill;
use crate::base::diagnostic::{Failed, Log, Outcome};
use crate::ir::{CallSite, FunctionId, Reach, Shader};
use crate::plan::Config;

#[derive(Default)]
pub(super) struct Scratch {
    /// For each function.
    marks: Vec<Mark>,
    /// The functions that the search is inside, each with the number of its calls that are done.
    path: Vec<(FunctionId, usize)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Unvisited,
    OnPath,
    /// The functions in the longest chain of calls from it, itself included.
    Depth(u32),
    /// The same, where a chain ends in recursion or in a function with no body.
    Broken(u32),
}

impl Mark {
    fn depth(self) -> u32 {
        match self {
            Mark::Depth(depth) | Mark::Broken(depth) => depth,
            Mark::Unvisited | Mark::OnPath => 0,
        }
    }
}

/// Checks the call graph, and sets each function's [`Reach`].
pub(crate) fn detect_call_depth(
    shader: &mut Shader,
    config: &Config,
    scratch: &mut super::Scratch,
    log: &mut Log,
) -> Outcome {
    let Some(main) = shader.summary.main.filter(|&main| shader.functions[main].body.is_some()) else {
        let pos = shader.summary.main.map_or(shader.summary.end, |main| shader.functions[main].pos);
        return Err(log.error(pos, &Error::NoMain));
    };
    let Scratch { marks, path } = &mut scratch.call_depth;
    refill(marks, shader.functions.len(), Mark::Unvisited);
    let limits_depth = config.has(Options::LIMIT_CALL_STACK_DEPTH);
    let mut search = Search { shader, marks, path, log, is_reached: true, limits_depth };

    // Global initialisers run at the start of `main`.
    search.marks[main.index()] = Mark::OnPath;
    for index in 0..search.shader.calls.len() {
        let call = search.shader.calls.items()[index];
        if call.caller.is_none() && search.follow(call) {
            search.explore(call.callee);
        }
    }
    search.explore(main);

    search.is_reached = false;
    for function in search.shader.functions.all().ids() {
        if search.marks[function.index()] == Mark::Unvisited {
            search.explore(function);
        }
    }
    search.log.status()?;
    if limits_depth { search.limit_depth(config.resources.max_call_stack_depth) } else { Ok(()) }
}

/// A depth-first search that enters each function once.
struct Search<'a> {
    shader: &'a mut Shader,
    marks: &'a mut [Mark],
    path: &'a mut Vec<(FunctionId, usize)>,
    log: &'a mut Log,
    /// Whether the search began at `main` or at a global initialiser.
    is_reached: bool,
    limits_depth: bool,
}

impl Search<'_> {
    fn explore(&mut self, root: FunctionId) {
        self.enter(root);
        while let Some((function, done)) = self.path.last_mut() {
            let function = *function;
            if let Some(&call) = self.shader.calls[self.shader.functions[function].calls].get(*done) {
                *done += 1;
                if self.follow(call) {
                    self.enter(call.callee);
                }
            } else {
                self.path.pop();
                self.finish(function);
            }
        }
    }

    fn enter(&mut self, function: FunctionId) {
        self.marks[function.index()] = Mark::OnPath;
        self.path.push((function, 0));
    }

    /// Reports what is wrong with a call, and says whether its callee is still to be explored.
    fn follow(&mut self, call: CallSite) -> bool {
        let mark = self.marks[call.callee.index()];
        if mark == Mark::Unvisited && self.is_reached && self.shader.functions[call.callee].body.is_none() {
            self.log.error(call.pos, &Error::Undefined(name(self.shader, call.callee)));
        }
        if mark == Mark::OnPath && (self.is_reached || self.limits_depth) && !self.log.is_full() {
            self.report_recursion(call);
        }
        mark == Mark::Unvisited
    }

    fn finish(&mut self, id: FunctionId) {
        let function = &self.shader.functions[id];
        let (mut below, mut is_broken) = (u32::from(function.samples_texture), function.body.is_none());
        for call in &self.shader.calls[function.calls] {
            let mark = self.marks[call.callee.index()];
            below = below.max(mark.depth());
            is_broken |= !matches!(mark, Mark::Depth(_));
        }
        self.marks[id.index()] = if is_broken { Mark::Broken(below + 1) } else { Mark::Depth(below + 1) };
        self.shader.functions[id].reach = match (self.is_reached, is_broken) {
            (true, _) => Reach::Reached,
            (false, false) => Reach::Unreached,
            (false, true) => Reach::Broken,
        };
    }

    #[cold]
    fn report_recursion(&mut self, call: CallSite) -> Failed {
        let Some(start) = self.path.iter().rposition(|&(function, _)| function == call.callee) else {
            return self.log.error(call.pos, &Error::MainFromInitialiser);
        };
        let cycle = self.path[start..].iter().map(|&(function, _)| function).chain([call.callee]);
        self.log.error(call.pos, &Error::Recursion(Chain(cycle.map(|id| name(self.shader, id)).collect())))
    }

    /// Needs a graph without cycles.
    fn limit_depth(&mut self, limit: i32) -> Outcome {
        let (shader, depth_of) = (&*self.shader, |function: FunctionId| self.marks[function.index()].depth());
        let deepest = shader.functions.all().ids().max_by_key(|&function| depth_of(function));
        let Some(top) = deepest.filter(|&top| i64::from(depth_of(top)) >= limit.into()) else { return Ok(()) };

        let deepest_call = |function: FunctionId| {
            shader.calls[shader.functions[function].calls].iter().rev().max_by_key(|call| depth_of(call.callee))
        };
        let functions = iter::successors(Some(top), |&function| deepest_call(function).map(|call| call.callee));
        let (mut names, depth) = (functions.map(|id| name(shader, id)).collect::<Vec<&str>>(), depth_of(top));
        // A texture lookup is the one level that is no function.
        names.resize(depth as usize, "<texture lookup>");
        let pos = deepest_call(top).map_or(shader.functions[top].pos, |call| call.pos);
        Err(self.log.error(pos, &Error::CallDepth { chain: Chain(names), depth, limit }))
    }
}

fn name(shader: &Shader, function: FunctionId) -> &str {
    shader.names.text(shader.functions[function].name)
}
