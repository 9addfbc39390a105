//! What the fuzz targets share: how an input chooses its compile, how it is mutated, and how it is judged.

pub mod mutate;
pub mod oracle;
pub mod settings;
mod vocabulary;
