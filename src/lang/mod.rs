//! The language as tables: one each for words, operators, types, functions, variables and extensions.
//!
//! A row is the only place that spells its thing. Its enum variant, its word and its overloads come from it.

mod extensions;
mod functions;
mod language;
mod lookups;
mod operators;
mod overloads;
mod types;
mod variables;
mod words;

pub(crate) use extensions::*;
pub(crate) use functions::*;
pub(crate) use language::{Availability, Language, Version};
pub(crate) use lookups::*;
pub(crate) use operators::*;
pub(crate) use overloads::*;
pub(crate) use types::*;
pub(crate) use variables::*;
pub(crate) use words::{Terminal, Terminals, VOCABULARY};
