//! Whether two shaders make a program. It reads their trees, and no IR.

mod capacity;
mod error;
mod matching;

use std::collections::HashMap;
use std::fmt::Display;

use crate::api::{Entry, Interface, LinkError, LinkFault, Resources, SourcePosition, Span, Stage};
use crate::base::limits;
use error::Error;

/// Checks that two shaders agree on their varyings, uniforms and blocks, and that together they fit the GPU's
/// attributes, varyings, samplers and blocks.
///
/// ```
/// use shaderlang::{Compiler, Options, Output, Resources, Settings, Spec, Stage};
///
/// let reflect = |stage, source: &str| {
///     let mut settings = Settings::default();
///     settings.reflect = true;
///     let mut compiler = Compiler::new(stage, Spec::WebGl, Output::Essl, Resources::default());
///     compiler.set_settings(settings);
///     compiler.compile(source, Options::empty()).cloned()
/// };
/// let vertex = reflect(Stage::Vertex, "varying vec2 uv; void main() {}")?;
/// let fragment = reflect(Stage::Fragment, "varying lowp vec3 uv; void main() {}")?;
///
/// let error = shaderlang::link(vertex.interface(), fragment.interface(), &Resources::default()).unwrap_err();
/// assert_eq!(
///     error.faults()[0].message,
///     "'uv' : this varying is 'vec2' in the vertex shader, but is 'vec3' in the fragment shader"
/// );
/// # Ok::<(), shaderlang::CompileError>(())
/// ```
///
/// # Errors
///
/// If they do not, or if either interface is empty or of the wrong stage.
pub fn link(vertex: &Interface, fragment: &Interface, resources: &Resources) -> Result<(), LinkError> {
    let mut linker = Linker { vertex, fragment, resources, faults: Vec::new() };
    if (vertex.stage(), fragment.stage()) != (Some(Stage::Vertex), Some(Stage::Fragment)) {
        linker.fault(&Error::NoPair, [None, None]);
    } else if vertex.version() != fragment.version() {
        linker.fault(&Error::Versions(vertex.version(), fragment.version()), [Some(SourcePosition::default()); 2]);
    } else {
        linker.match_varyings();
        linker.match_uniforms();
        linker.match_blocks();
        linker.fit_attributes();
        linker.fit_varyings();
        linker.fit_samplers();
        linker.fit_blocks();
    }
    if linker.faults.is_empty() { Ok(()) } else { Err(LinkError { faults: linker.faults }) }
}

/// A place in the vertex shader, and one in the fragment shader.
type Places = [Option<SourcePosition>; 2];

type ByName<'a, T> = HashMap<&'a str, T, foldhash::fast::RandomState>;

struct Linker<'a> {
    vertex: &'a Interface,
    fragment: &'a Interface,
    resources: &'a Resources,
    faults: Vec<LinkFault>,
}

impl Linker<'_> {
    #[cold]
    fn fault(&mut self, message: &dyn Display, [vertex, fragment]: Places) {
        if self.faults.len() < limits::ERRORS.max {
            self.faults.push(LinkFault { message: message.to_string(), vertex, fragment });
        } else if self.faults.len() == limits::ERRORS.max {
            self.faults.push(LinkFault { message: limits::ERRORS.to_string(), vertex: None, fragment: None });
        }
    }
}

fn name<'a>(interface: &'a Interface, entry: &Entry) -> &'a str {
    interface.text(entry.name.source)
}

fn is_built_in(interface: &Interface, entry: &Entry) -> bool {
    name(interface, entry).starts_with("gl_")
}

fn by_name(interface: &Interface, list: Span) -> ByName<'_, &Entry> {
    interface.entries(list).iter().map(|entry| (name(interface, entry), entry)).collect()
}
