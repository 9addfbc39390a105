//! Facts that follow from the IR, for validators and rewrites alike.

mod call_graph;

pub(crate) use call_graph::{CallFault, CallGraph};
