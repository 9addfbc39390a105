//! The validators and the dumps. Each limit is tried on both sides of its boundary.

mod appendix_a;
mod call_graph;
#[path = "../common/mod.rs"]
mod common;
mod complexity;
mod lints;
mod packing;
mod sizes;
mod timing;
mod tree;
mod undefined;

use common::numbered;
use shaderlang::Options;

/// Validation alone, with `options`.
fn only(setup: common::Setup, options: Options) -> common::Setup {
    common::Setup { options, ..setup }
}
