//! Facts that follow from the IR, for validators and rewrites alike.

mod assigned;
mod broadcast;
mod call_graph;
mod effects;
mod known;
mod order;
mod std140;
mod usage;
mod variance;

pub(crate) use assigned::Assigned;
pub(crate) use broadcast::broadcast_length;
pub(crate) use call_graph::{CallFault, CallGraph};
pub(crate) use effects::{EffectTable, Effects, is_written};
pub(crate) use known::{KnownValues, Span};
pub(crate) use order::{CallOrder, list_definitions};
pub(crate) use std140::Std140;
pub(crate) use usage::Usage;
pub(crate) use variance::{LoopVariance, Variance, Variances};
