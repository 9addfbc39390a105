//! Uniform blocks, and where their members lie.

use super::{Interface, Name, ShaderVariables, SourcePosition, Span};

/// Who decides where a block's members lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BlockLayout {
    /// `std140`: the language.
    Std140,
    /// `shared`: the driver, alike in every program.
    Shared,
    /// `packed`: the driver, which may leave out what is not used.
    Packed,
}

impl BlockLayout {
    /// The layout as a shader spells it.
    pub fn keyword(self) -> &'static str {
        match self {
            BlockLayout::Std140 => "std140",
            BlockLayout::Shared => "shared",
            BlockLayout::Packed => "packed",
        }
    }
}

/// Where a member of a `std140` block, or a field of one, lies in the buffer. All are in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MemberLayout {
    /// From the start of the block. Within an array of structs, it is that of the first element.
    pub offset: u32,
    /// All of it, with the padding of an array, matrix or struct.
    pub size: u32,
    /// From one element to the next. It is 0 if this is no array.
    pub array_stride: u32,
    /// From one column to the next, or one row if they are stored row by row. It is 0 if this is no matrix.
    pub matrix_stride: u32,
}

/// A uniform block of an [`Interface`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct UniformBlock<'a> {
    /// The block's name in the source.
    pub name: &'a str,
    /// The same in the code.
    pub mapped_name: &'a str,
    /// The instance's name in the source, if it has one.
    pub instance_name: Option<&'a str>,
    /// Its length, if it is an array of blocks.
    pub array_size: Option<u32>,
    /// As declared, or the default that held there.
    pub layout: BlockLayout,
    /// The bytes that the buffer of one block needs, if its layout is `std140`.
    pub size: Option<u32>,
    /// Whether any member has a static use.
    pub static_use: bool,
    /// Whether any member is active.
    pub active: bool,
    /// Its members.
    pub fields: ShaderVariables<'a>,
    /// The block's name in its declaration.
    pub declared_at: SourcePosition,
}

/// A [`UniformBlock`] as it is stored.
#[derive(Clone, Copy)]
pub(crate) struct BlockEntry {
    pub name: Name,
    pub instance_name: Name,
    pub array_size: Option<u32>,
    pub layout: BlockLayout,
    pub size: Option<u32>,
    pub static_use: bool,
    pub active: bool,
    pub fields: Span,
    pub declared_at: SourcePosition,
}

impl BlockEntry {
    pub fn has_instance(&self) -> bool {
        self.instance_name != Name::default()
    }

    pub fn view<'a>(&self, interface: &'a Interface) -> UniformBlock<'a> {
        UniformBlock {
            name: interface.text(self.name.source),
            mapped_name: interface.text(self.name.mapped),
            instance_name: interface.optional_text(self.instance_name.source),
            array_size: self.array_size,
            layout: self.layout,
            size: self.size,
            static_use: self.static_use,
            active: self.active,
            fields: interface.variables(self.fields),
            declared_at: self.declared_at,
        }
    }
}
