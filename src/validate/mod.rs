//! The validators. Each reads the IR as sema left it, and adds to the log.
//!
//! All take time linear in the shader, and none changes it.

mod call_depth;
mod complexity;
mod error;
mod limitations;
mod lints;
mod packing;
mod sizes;
mod timing;
mod undefined;

pub(crate) use call_depth::detect_call_depth;
pub(crate) use complexity::limit_expression_complexity;
pub(crate) use limitations::validate_limitations;
pub(crate) use lints::lint;
pub(crate) use packing::{check_variables_in_packing_limits, enforce_packing_restrictions};
pub(crate) use sizes::validate_sizes;
pub(crate) use timing::enforce_timing_restrictions;
pub(crate) use undefined::reject_undefined_behaviour;

use crate::analysis::Std140;

#[derive(Default)]
pub(crate) struct Scratch {
    limitations: limitations::Scratch,
    timing: timing::Graph,
    complexity: complexity::Scratch,
    packing: packing::Scratch,
    std140: Std140,
    undefined: undefined::Scratch,
}
