//! The values that callers give and get back. Nothing here knows the IR.

mod data_type;
mod input;
mod interface;
#[cfg(feature = "naga")]
mod layout;
mod link;
mod names;
mod options;
mod packing;
mod resources;
mod settings;
mod translation;

pub use data_type::DataType;
pub use input::{Input, Resolver};
pub(crate) use interface::{BlockEntry, Entry, Invariance, Name, Span};
pub use interface::{
    BlockLayout, Interface, Interpolation, MemberLayout, ShaderVariable, ShaderVariables, SourcePosition, UniformBlock,
};
#[cfg(feature = "naga")]
pub use layout::{Binding, BufferBinding, BufferMember, Coordinates, Layout, Location, Slots, TextureBinding};
pub use link::{LinkError, LinkFault};
pub use names::UnknownName;
pub use options::{ClampingStrategy, Options, Output, Precision, Spec, Stage};
pub(crate) use packing::first_without_room;
pub use packing::{PackingEntry, fits_in_vectors};
pub use resources::{InvalidResource, PointSize, Resource, ResourceKind, Resources};
pub use settings::{Conventions, Setting, Settings};
pub use translation::{HashedName, Register, Translation, Variable};
