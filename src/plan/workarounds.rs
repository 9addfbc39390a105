//! Which faults of drivers the code steps around.

use super::Target;
use crate::api::Settings;
use crate::lang::Language;

#[derive(Clone, Copy, Default)]
pub(crate) struct Workarounds {
    pub mentions_unused_blocks: bool,
    pub renames_local_structs: bool,
    pub removes_do_loops: bool,
    pub adds_and_true: bool,
    pub unfolds_short_circuits: bool,
    pub splits_constructor_arguments: bool,
    pub removes_indexed_swizzles: bool,
    pub adds_fetch_offsets: bool,
    pub subtracts_from_zero: bool,
    /// Whether the driver may refuse a loop or an index that is not in the form of Appendix A.
    pub keeps_appendix_a: bool,
}

impl Workarounds {
    pub fn new(settings: &Settings, language: &Language, target: Target) -> Workarounds {
        let Target::Glsl(dialect) = target else { return Workarounds::default() };
        Workarounds {
            mentions_unused_blocks: settings.use_unused_standard_shared_blocks && language.is_300(),
            renames_local_structs: settings.regenerate_struct_names,
            removes_do_loops: settings.rewrite_do_while_loops,
            adds_and_true: settings.add_and_true_to_loop_condition,
            unfolds_short_circuits: settings.unfold_short_circuit,
            splits_constructor_arguments: settings.scalarize_vec_and_mat_constructor_args,
            removes_indexed_swizzles: settings.remove_dynamic_indexing_of_swizzled_vector,
            adds_fetch_offsets: settings.rewrite_texel_fetch_offset_to_texel_fetch && !dialect.es,
            subtracts_from_zero: settings.rewrite_float_unary_minus_operator && !dialect.es,
            keeps_appendix_a: dialect.es && !language.is_300(),
        }
    }

    pub fn rewrites_expressions(&self) -> bool {
        self.unfolds_short_circuits
            || self.splits_constructor_arguments
            || self.removes_indexed_swizzles
            || self.adds_fetch_offsets
            || self.subtracts_from_zero
    }
}
