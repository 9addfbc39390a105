//! The built-in variables and constants.

use super::Availability;
use crate::api::{Precision, Spec};
use crate::base::intern::Symbol;
use crate::ir::{BuiltInVariable, Extension, TypeId};
use crate::plan::Config;

pub(crate) const DEPTH_RANGE_TYPE: Symbol = Symbol::known("gl_DepthRangeParameters");
pub(crate) const DEPTH_RANGE_FIELDS: [Symbol; 3] = [Symbol::known("near"), Symbol::known("far"), Symbol::known("diff")];

#[derive(Clone, Copy)]
pub(crate) enum VariableType {
    Basic(TypeId),
    /// A `vec4` for each draw buffer.
    DrawBuffers,
    DepthRange,
}

pub(crate) struct Description {
    pub ty: VariableType,
    pub precision: Option<Precision>,
    pub is_writable: bool,
    pub may_be_invariant: bool,
    pub availability: Availability,
}

/// `None` if the spec has no such variable.
#[rustfmt::skip]
pub(crate) fn variable(variable: BuiltInVariable, config: &Config) -> Option<Description> {
    use BuiltInVariable::*;
    use VariableType::Basic;
    const VERTEX: Availability = Availability::VERTEX;
    const FRAGMENT: Availability = Availability::FRAGMENT;
    let (high, medium) = (Some(Precision::High), Some(Precision::Medium));
    let best = if config.resources.fragment_precision_high { high } else { medium };
    let css = config.spec == Spec::CssShaders;
    let (ty, precision, is_writable, may_be_invariant, availability) = match variable {
        Position => (Basic(TypeId::VEC4), high, true, true, VERTEX),
        PointSize => (Basic(TypeId::FLOAT), medium, true, true, VERTEX),
        FragCoord => (Basic(TypeId::VEC4), medium, false, true, FRAGMENT),
        FrontFacing => (Basic(TypeId::BOOL), None, false, false, FRAGMENT),
        PointCoord => (Basic(TypeId::VEC2), medium, false, true, FRAGMENT),
        DepthRange => (VariableType::DepthRange, None, false, false, Availability::ALWAYS),
        FragColor if !css => (Basic(TypeId::VEC4), medium, true, true, FRAGMENT),
        FragData if !css => (VariableType::DrawBuffers, medium, true, true, FRAGMENT),
        FragDepth if !css => (Basic(TypeId::FLOAT), best, true, true, FRAGMENT.with(Extension::FragDepth)),
        CssMixColor if css => (Basic(TypeId::VEC4), medium, true, false, FRAGMENT),
        CssColorMatrix if css => (Basic(TypeId::MAT4), medium, true, false, FRAGMENT),
        FragColor | FragData | FragDepth | CssMixColor | CssColorMatrix => return None,
    };
    Some(Description { ty, precision, is_writable, may_be_invariant, availability })
}

/// The value of a built-in constant. Each is a `mediump int`.
pub(crate) fn constant(name: Symbol, config: &Config) -> Option<i32> {
    const FIRST: usize = Symbol::known("gl_MaxVertexAttribs").index();
    let resources = &config.resources;
    // In the order of the known words.
    let values = [
        resources.max_vertex_attribs,
        resources.max_vertex_uniform_vectors,
        resources.max_varying_vectors,
        resources.max_vertex_texture_image_units,
        resources.max_combined_texture_image_units,
        resources.max_texture_image_units,
        resources.max_fragment_uniform_vectors,
        resources.max_draw_buffers,
    ];
    let hidden = config.spec == Spec::CssShaders && name == const { Symbol::known("gl_MaxDrawBuffers") };
    values.get(name.index().wrapping_sub(FIRST)).copied().filter(|_| !hidden)
}
