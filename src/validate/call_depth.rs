//! `main` and all that it calls are defined, nothing recurses, and no chain of calls is too long.

use std::iter;

use super::error::{Chain, Error};
use crate::analysis::{CallFault, CallGraph};
use crate::base::diagnostic::{Log, Outcome};
use crate::ir::{FunctionId, Shader};

/// With a `limit`, even recursion that `main` cannot reach is an error.
pub(crate) fn detect_call_depth(shader: &Shader, graph: &CallGraph, limit: Option<i32>, log: &mut Log) -> Outcome {
    let main = shader.summary.main.map(|main| &shader.functions[main]);
    if main.is_none_or(|main| main.body.is_none()) {
        return Err(log.error(main.map_or(shader.summary.end, |main| main.pos), &Error::NoMain));
    }
    for fault in &graph.faults {
        match fault {
            CallFault::Undefined(call) => log.error(call.pos, &Error::Undefined(name(shader, call.callee))),
            CallFault::MainFromInitialiser(call) => log.error(call.pos, &Error::MainFromInitialiser),
            CallFault::Recursion { is_reached: false, .. } if limit.is_none() => continue,
            CallFault::Recursion { call, circle, .. } => {
                let names = circle.iter().chain([&call.callee]).map(|&id| name(shader, id));
                log.error(call.pos, &Error::Recursion(Chain(names.collect())))
            }
        };
    }
    log.status()?;
    limit.map_or(Ok(()), |limit| limit_depth(shader, graph, limit, log))
}

/// Needs a graph without circles.
fn limit_depth(shader: &Shader, graph: &CallGraph, limit: i32, log: &mut Log) -> Outcome {
    let deepest = shader.functions.all().ids().max_by_key(|&function| graph.depth(function));
    let Some(top) = deepest.filter(|&top| i64::from(graph.depth(top)) >= limit.into()) else { return Ok(()) };

    let deepest_call = |function: FunctionId| {
        shader.calls[shader.functions[function].calls].iter().rev().max_by_key(|call| graph.depth(call.callee))
    };
    let functions = iter::successors(Some(top), |&function| deepest_call(function).map(|call| call.callee));
    let (mut names, depth) = (functions.map(|id| name(shader, id)).collect::<Vec<&str>>(), graph.depth(top));
    // A texture lookup is the one level that is no function.
    names.resize(depth as usize, "<texture lookup>");
    let pos = deepest_call(top).map_or(shader.functions[top].pos, |call| call.pos);
    Err(log.error(pos, &Error::CallDepth { chain: Chain(names), depth, limit }))
}

fn name(shader: &Shader, function: FunctionId) -> &str {
    shader.names.text(shader.functions[function].name)
}
