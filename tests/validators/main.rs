//! The validators and the dumps. Each limit is tried on both sides of its boundary.

mod appendix_a;
mod call_graph;
#[path = "../common/mod.rs"]
mod common;
mod complexity;
mod packing;
mod timing;
mod tree;

use shaderlang::Options;

/// Validation alone, with `options`.
fn only(setup: common::Setup, options: Options) -> common::Setup {
    common::Setup { options, ..setup }
}

/// `text` for each number below `count`, with `$` standing for that number and `@` for the next.
fn numbered(count: usize, text: &str) -> String {
    (0..count).map(|number| text.replace('$', &number.to_string()).replace('@', &(number + 1).to_string())).collect()
}
