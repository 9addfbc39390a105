//! Timing restrictions: nothing that takes more or less time may depend on the contents of a texture.

mod graph;

pub(super) use graph::{Graph, Guard};

use super::error::{Chain, Error};
use crate::api::Stage;
use crate::base::diagnostic::{Log, Outcome};
use crate::base::source::Source;
use crate::ir::Shader;
use crate::plan::Timing;

pub(crate) fn enforce_timing_restrictions(
    shader: &Shader,
    source: &Source,
    timing: Timing,
    scratch: &mut super::Scratch,
    log: &mut Log,
) -> Outcome {
    let Timing::Enforced { dumps_graph } = timing else {
        return Err(log.error(shader.summary.end, &Error::TimingNeedsWebGl));
    };
    match shader.language.stage {
        Stage::Vertex => enforce_vertex_timing_restrictions(shader, log),
        Stage::Fragment => {
            enforce_fragment_timing_restrictions(shader, &mut scratch.timing, log);
            if dumps_graph && let Err(limit) = scratch.timing.dump(shader, source, &mut log.dumps) {
                log.dumps.clear();
                log.error(shader.summary.end, &limit);
            }
        }
    }
    log.status().inspect_err(|_| log.sort())
}

fn enforce_vertex_timing_restrictions(shader: &Shader, log: &mut Log) {
    for variable in shader.variables.items() {
        if let Some(name) = variable.name.filter(|_| shader.types.contents(variable.ty).has_sampler) {
            log.error(variable.pos, &Error::VertexSampler(shader.names.text(name)));
        }
    }
}

fn enforce_fragment_timing_restrictions(shader: &Shader, graph: &mut Graph, log: &mut Log) {
    for call in shader.calls.items() {
        if call.caller.is_none() || call.caller == shader.summary.main {
            log.error(call.pos, &Error::TimingCall(shader.names.text(shader.functions[call.callee].name)));
        }
    }
    graph.build(shader);
    graph.spread_taint();
    for (guard, pos, variables) in graph.tainted_places() {
        if log.is_full() {
            break;
        }
        let chain = Chain(variables.iter().map(|&variable| shader.variable_name(variable)).collect());
        log.error(pos, &Error::Tainted { guard, chain });
    }
}
