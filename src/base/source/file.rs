//! A text with a name.

use std::sync::Arc;

/// A shader, a prelude or an included file. A clone shares the text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceFile {
    name: Arc<str>,
    text: Arc<[u8]>,
}

impl SourceFile {
    /// Messages call the file by `name`. To `#pragma once`, files of one name are one file.
    pub fn new(name: &str, text: impl AsRef<[u8]>) -> SourceFile {
        SourceFile { name: name.into(), text: text.as_ref().into() }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its bytes.
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// What to say of text whose characters take two or four bytes each, as some Windows tools save it.
    pub(crate) fn fault_of_encoding(&self) -> Option<&'static str> {
        match self.text() {
            [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => Some("the file is in UTF-32; save it as UTF-8"),
            // Without a byte-order mark, the two ASCII characters that start a shader give it away.
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [1..=127, 0, 1..=127, 0, ..] | [0, 1..=127, 0, 1..=127, ..]
            // Read as UTF-8 by the caller, its mark has become two U+FFFD.
            | [0xEF, 0xBF, 0xBD, 0xEF, 0xBF, 0xBD, _, 0, ..]
            | [0xEF, 0xBF, 0xBD, 0xEF, 0xBF, 0xBD, 0, ..] => {
                Some("the file is in UTF-16; save it as UTF-8")
            }
            _ => None,
        }
    }
}
