//! What a successful compile gives back.

use crate::api::{DataType, Entry, Interface, Precision};
use crate::base::arena::Recycled;

/// The code and reflection of an accepted shader. A part whose option was off is empty.
#[derive(Clone, Debug, Default)]
pub struct Translation {
    pub(crate) code: String,
    pub(crate) interface: Interface,
    pub(crate) attributes: Recycled<Variable>,
    pub(crate) uniforms: Recycled<Variable>,
    pub(crate) hashed_names: Recycled<HashedName>,
    pub(crate) registers: Recycled<Register>,
    #[cfg(feature = "naga")]
    pub(crate) spirv: Vec<u32>,
    #[cfg(feature = "naga")]
    pub(crate) layout: Option<Box<super::Layout>>,
}

impl Translation {
    /// The translated code, under [`OBJECT_CODE`](crate::Options::OBJECT_CODE). It is empty for SPIR-V.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// The words of a SPIR-V module. It is empty for any other output.
    #[cfg(feature = "naga")]
    pub fn spirv(&self) -> &[u32] {
        &self.spirv
    }

    /// What a host must bind, if there is code in SPIR-V, WGSL, MSL or modern HLSL.
    #[cfg(feature = "naga")]
    pub fn layout(&self) -> Option<&super::Layout> {
        self.layout.as_deref()
    }

    /// Reflection as a tree, under the setting `reflect`, and always for the outputs that have a layout.
    pub fn interface(&self) -> &Interface {
        &self.interface
    }

    /// Every declared attribute, in order, under
    /// [`ATTRIBUTES_UNIFORMS`](crate::Options::ATTRIBUTES_UNIFORMS).
    pub fn attributes(&self) -> &[Variable] {
        self.attributes.items()
    }

    /// Every declared uniform, in order and with structs flattened, under
    /// [`ATTRIBUTES_UNIFORMS`](crate::Options::ATTRIBUTES_UNIFORMS).
    pub fn uniforms(&self) -> &[Variable] {
        self.uniforms.items()
    }

    /// The names that the [name hasher](crate::Compiler::set_name_hasher) replaced in the code,
    /// sorted by the original.
    pub fn hashed_names(&self) -> &[HashedName] {
        self.hashed_names.items()
    }

    /// Where HLSL code expects each uniform that it uses, sorted by the declared name.
    pub fn registers(&self) -> &[Register] {
        self.registers.items()
    }

    /// A measure of the memory that it holds. Entries keep their strings from one compile to the
    /// next, so each counts as the longest: otherwise a long name at each place in turn would add up.
    pub(crate) fn size(&self) -> usize {
        let mut longest = 0;
        for variable in self.uniforms() {
            longest = longest.max(variable.name.len() + variable.mapped_name.len());
        }
        for register in self.registers() {
            longest = longest.max(register.name.len());
        }
        let tree = self.interface.text.len() + self.interface.entries.len() * size_of::<Entry>();
        // The cap keeps the sum within 32 bits.
        self.code.capacity() + tree + longest.min(1 << 14) * (self.uniforms().len() + self.registers().len())
    }

    /// What the names of the uniforms and of the tree take, whatever memory earlier compiles left them.
    pub(crate) fn list_bytes(&self) -> usize {
        let names = self.uniforms().iter().map(|variable| variable.name.len() + variable.mapped_name.len());
        names.sum::<usize>() + self.interface.text.len()
    }

    pub(crate) fn clear(&mut self) {
        self.code.clear();
        self.interface.clear();
        self.attributes.clear();
        self.uniforms.clear();
        self.hashed_names.clear();
        self.registers.clear();
        #[cfg(feature = "naga")]
        if self.layout.take().is_some() {
            self.spirv = Vec::new();
        }
    }
}

/// An attribute, a uniform, or one field of a uniform struct.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variable {
    /// Its path in the source, such as `lights[1].colour`. An array's ends in `[0]`.
    pub name: String,
    /// The same path as the code spells it.
    pub mapped_name: String,
    /// Its type, or its elements' type.
    pub data_type: DataType,
    /// The array's length, or 1.
    pub size: u32,
    /// Its precision. Booleans have none.
    pub precision: Option<Precision>,
}

/// A name of the shader's, and what stands for it in the code.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct HashedName {
    /// The name in the source.
    pub name: String,
    /// The name in the code.
    pub hashed_name: String,
}

/// Where HLSL code expects a uniform, or one field of a uniform struct.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Register {
    /// Its path as [`Variable::mapped_name`] spells it, without a final `[0]`.
    pub name: String,
    /// Its type, or its elements' type.
    pub data_type: DataType,
    /// Its precision. Booleans and samplers have none.
    pub precision: Option<Precision>,
    /// Its length, if it is an array.
    pub array_length: Option<u32>,
    /// Its first register: an `s` register for a sampler, and otherwise a `c` register.
    pub index: u32,
}
