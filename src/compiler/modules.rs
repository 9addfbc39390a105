//! Joins two shaders in one module.

use super::Compiler;
use crate::api::{LinkError, LinkFault, Translation};
use crate::back;
use crate::plan::ModuleTarget;

impl Compiler {
    /// Links the vertex shader that this compiler last translated with the last fragment shader of another, and gives
    /// one module with two entry points, whose locations and bindings match.
    ///
    /// ```
    /// use shaderlang::{Compiler, Options, Output, Resources, Spec, Stage};
    ///
    /// let [mut vertex, mut fragment] = [Stage::Vertex, Stage::Fragment]
    ///     .map(|stage| Compiler::new(stage, Spec::WebGl, Output::Wgsl, Resources::default()));
    /// vertex.compile("attribute vec4 corner; void main() { gl_Position = corner; }", Options::OBJECT_CODE)?;
    /// fragment.compile("uniform lowp vec4 tint; void main() { gl_FragColor = tint; }", Options::OBJECT_CODE)?;
    ///
    /// let module = vertex.link_module(&fragment)?;
    /// let layout = module.layout().unwrap();
    /// assert!(module.code().contains("@fragment"));
    /// assert_eq!((layout.attributes[0].name.as_str(), layout.attributes[0].location), ("corner", 0));
    /// assert_eq!((layout.buffers[0].members[0].name.as_str(), layout.buffers[0].size), ("tint", 16));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the shaders do not [link](crate::link), if together they pass a limit, or unless both compiles succeeded
    /// under [`OBJECT_CODE`](crate::Options::OBJECT_CODE) with the same one of SPIR-V, WGSL, MSL and modern HLSL.
    pub fn link_module(&self, fragment: &Compiler) -> Result<Translation, LinkError> {
        let failure = |message: String| LinkError { faults: vec![LinkFault { message, vertex: None, fragment: None }] };
        let (first, second) = (self.results(), fragment.results());
        let same_output = self.config.output == fragment.config.output;
        let (Some(target), Some(vertex_ir), Some(fragment_ir), true) =
            (ModuleTarget::new(&fragment.config), &first.rewritten, &second.rewritten, same_output)
        else {
            return Err(failure(
                "both shaders must first be translated to the same one of SPIR-V, WGSL, MSL and modern HLSL".to_owned(),
            ));
        };
        if self.config.settings.coordinates != target.coordinates {
            return Err(failure("both shaders must have the same setting for coordinates".to_owned()));
        }
        crate::link(first.translation.interface(), second.translation.interface(), self.resources())?;
        back::naga::write_pair([vertex_ir, fragment_ir], target).map_err(failure)
    }
}
