//! Two reports, and whether their shaders link.

use super::{Message, Report, Span};
use crate::api::{LinkError, LinkFault, Translation};
use crate::reflect;

/// A vertex shader and a fragment shader, judged as a pair.
#[non_exhaustive]
pub struct Program<'a> {
    /// The report of the vertex shader.
    pub vertex: Report<'a>,
    /// The report of the fragment shader.
    pub fragment: Report<'a>,
    /// Why they do not link. It is empty if either is rejected.
    pub messages: Vec<Message>,
    /// The two as one module, if they link and were translated to SPIR-V, WGSL, MSL or modern HLSL.
    pub module: Option<Translation>,
}

impl<'a> Program<'a> {
    /// Links two shaders that were compiled with the setting `reflect`.
    pub fn link(vertex: Report<'a>, fragment: Report<'a>) -> Program<'a> {
        let mut program = Program { vertex, fragment, messages: Vec::new(), module: None };
        #[cfg(feature = "naga")]
        for report in [&mut program.vertex, &mut program.fragment] {
            report.is_joined = report.compiler.translation().layout().is_some();
        }
        if program.vertex.is_accepted && program.fragment.is_accepted {
            program.messages = program.reports().iter().filter_map(|report| report.tree_fault.clone()).collect();
        }
        if program.is_linked() {
            match program.join() {
                Ok(module) => program.module = module,
                Err(error) => program.messages = error.faults().iter().map(|fault| program.message(fault)).collect(),
            }
        }
        program
    }

    /// Whether both are accepted, and they link.
    pub fn is_linked(&self) -> bool {
        self.vertex.is_accepted && self.fragment.is_accepted && self.messages.is_empty()
    }

    fn reports(&self) -> [&Report<'a>; 2] {
        [&self.vertex, &self.fragment]
    }

    fn join(&self) -> Result<Option<Translation>, LinkError> {
        let [vertex, fragment] = self.reports().map(|report| report.compiler);
        #[cfg(feature = "naga")]
        if self.vertex.is_joined {
            return vertex.link_module(fragment).map(Some);
        }
        let [first, second] = [vertex, fragment].map(|compiler| compiler.translation().interface());
        reflect::link(first, second, vertex.resources()).map(|()| None)
    }

    fn message(&self, fault: &LinkFault) -> Message {
        let places = self.reports().into_iter().zip([fault.vertex, fault.fragment]);
        let spans: Vec<Span> = places.filter_map(|(report, at)| Some(report.atlas.word_at(at?))).collect();
        let file = spans.first().map_or(&self.vertex.files()[0], |span| &span.file).clone();
        Message { spans, ..Message::error(file.name(), &fault.message) }
    }
}
