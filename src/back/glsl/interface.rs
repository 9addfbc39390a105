//! Inputs, outputs, uniform blocks and invariance.

use super::Printer;
use super::header::Needs;
use crate::api::Stage;
use crate::back::unsupported::Lack;
use crate::ir::{BuiltInVariable, Storage, Variable, VariableId};
use crate::plan::InvariantAll;

impl Printer<'_> {
    /// Those of an attribute, a varying or a fragment output.
    pub(super) fn port_qualifiers(&mut self, variable: &Variable) {
        let is_varying = variable.storage == Storage::Varying;
        if let Some(location) = variable.location {
            self.location(location, variable.index);
        }
        if variable.invariant && self.may_be_invariant(variable.storage)
            || is_varying && self.invariant_all == Some(InvariantAll::Qualifiers)
        {
            self.out.text("invariant ");
            self.needs |= Needs::GLSL_120;
        }
        if !self.dialect.has_in_and_out() {
            return self.out.text(if is_varying { "varying " } else { "attribute " });
        }
        if variable.flat {
            self.out.text("flat ");
        }
        if variable.centroid && self.dialect.has_centroid {
            self.out.text("centroid ");
        }
        let is_input = match self.shader.language.stage {
            Stage::Vertex => !is_varying,
            Stage::Fragment => is_varying,
        };
        self.out.text(if is_input { "in " } else { "out " });
        if self.shader.types.as_struct(variable.ty).is_some() {
            self.require(Lack::StructVarying, variable.pos);
        }
    }

    fn location(&mut self, location: u16, index: Option<u8>) {
        self.needs |= Needs::LOCATIONS;
        self.out.text("layout(location = ");
        self.out.unsigned(location.into());
        if let Some(index) = index {
            self.out.text(", index = ");
            self.out.unsigned(index.into());
        }
        self.out.text(") ");
    }

    fn may_be_invariant(&self, storage: Storage) -> bool {
        use BuiltInVariable::{FragColor, FragData, FragDepth, SecondaryFragColor, SecondaryFragData};
        // Desktop GLSL allows the qualifier only on what passes between the stages.
        let is_result = matches!(
            storage,
            Storage::FragmentOutput
                | Storage::BuiltIn(FragColor | FragData | FragDepth | SecondaryFragColor | SecondaryFragData)
        );
        self.dialect.has_invariant && (self.dialect.es || !is_result)
    }

    /// `invariant x;`
    pub(super) fn invariant(&mut self, id: VariableId) {
        if self.invariant_all == Some(InvariantAll::Qualifiers) {
            // The header or the declaration says it.
            self.scratch.named[id.index()] = true;
        } else if self.may_be_invariant(self.shader.variables[id].storage) {
            self.out.text("invariant ");
            self.mention(id);
            self.out.text(";\n");
            self.needs |= Needs::GLSL_120;
        }
    }

    /// Without what ends it.
    pub(super) fn uniform_block(&mut self, variable: &Variable) {
        let types = &self.shader.types;
        let block = &types.structs[types.as_struct(types.without_array(variable.ty)).expect("a block is a struct")];
        self.require(Lack::Block, block.pos);
        if let (Some(layout), Some(name)) = (block.block, block.name) {
            for text in ["layout(", layout.keyword(), ") uniform "] {
                self.out.text(text);
            }
            self.new_name(name);
            self.out.byte(b' ');
        }
        self.fields(block.fields);
        if variable.name.is_some() {
            self.require(Lack::BlockInstance, variable.pos);
            self.out.byte(b' ');
            self.declarator(variable);
        }
    }
}
