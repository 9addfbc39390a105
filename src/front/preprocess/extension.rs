//! `#extension`, and which behaviour holds at a place.

use super::Preprocessor;
use super::error::{Fault, PreprocessError};
use crate::base::source::Pos;
use crate::ir::{Behaviour, Extension};
use crate::lang::{Lexeme, Version};

/// The directives that named each supported extension, in order.
#[derive(Default)]
pub(crate) struct ExtensionHistory([Vec<(Pos, Behaviour)>; Extension::ALL.len()]);

impl ExtensionHistory {
    pub(super) fn clear(&mut self) {
        self.0.iter_mut().for_each(Vec::clear);
    }

    pub fn behaviour_at(&self, extension: Extension, pos: Pos) -> Behaviour {
        let directives = &self.0[extension as usize];
        let earlier = &directives[..directives.partition_point(|&(directive, _)| directive < pos)];
        earlier.last().map_or(extension.initial_behaviour(), |&(_, behaviour)| behaviour)
    }
}

impl Preprocessor<'_, '_, '_> {
    pub(super) fn extension(&mut self) -> Result<(), Fault> {
        const BEHAVIOURS: [Behaviour; 4] = [Behaviour::Require, Behaviour::Enable, Behaviour::Warn, Behaviour::Disable];
        self.scan_line()?;
        let mut line = self.line();
        let name = *line.expect(Lexeme::Name, "the name of an extension")?;
        line.expect(Lexeme::Colon, "':'")?;
        let word = line.rest.first().and_then(|token| token.word()).map(|word| line.names.text(word));
        let behaviour = BEHAVIOURS.into_iter().find(|behaviour| word == Some(behaviour.keyword()));
        let behaviour = behaviour.ok_or_else(|| line.expected("'require', 'enable', 'warn' or 'disable'"))?;
        line.next();
        line.expect_end()?;

        let names = &self.shader.names;
        let is_all = names.text(name.symbol()) == "all";
        if is_all && matches!(behaviour, Behaviour::Require | Behaviour::Enable) {
            return Err(PreprocessError::AllEnabled.at(name.pos));
        }
        if self.seen_code && self.shader.language.is_300() {
            return Err(PreprocessError::ExtensionAfterCode(name.spelling(names)).at(name.pos));
        } else if self.seen_code && !self.shader.language.web {
            self.log.warning(name.pos, &PreprocessError::LateExtension(name.spelling(names)));
        }
        // In WebGL a later directive overrides the earlier ones for the whole shader.
        let overrides = self.seen_code && self.shader.language.web && behaviour == Behaviour::Disable;
        let (named, mut known) = (Extension::from_symbol(name.symbol()), is_all);
        for &extension in Extension::ALL {
            if (is_all || named == Some(extension)) && self.shader.language.supports(extension) {
                self.scratch.extensions.0[extension as usize].push((name.pos, behaviour));
                let summary = &mut self.shader.summary.extensions[extension as usize];
                summary.last_behaviour = Some(behaviour);
                summary.ever_allowed = behaviour != Behaviour::Disable || summary.ever_allowed && !overrides;
                known = true;
            }
        }
        if !known {
            let language = self.shader.language;
            let unsupported = match named {
                Some(extension) if !extension.extends(Version::Es300) && (language.is_300() || language.webgl2) => {
                    PreprocessError::PromotedExtension(name.spelling(names))
                }
                _ => PreprocessError::UnsupportedExtension(name.spelling(names)),
            };
            if behaviour == Behaviour::Require {
                return Err(unsupported.at(name.pos));
            }
            self.log.warning(name.pos, &unsupported);
        }
        Ok(())
    }
}
