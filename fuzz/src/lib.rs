//! What the fuzz targets share: how an input chooses its compile, how it is mutated, and how it is judged.

pub mod case;
pub mod choices;
pub mod mutate;
pub mod oracle;
mod tokens;
mod vocabulary;
