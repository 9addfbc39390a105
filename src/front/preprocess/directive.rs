//! Picks the handler of each directive, and holds the small ones.

use super::error::{Fault, PreprocessError};
use super::evaluate::evaluate;
use super::expand::Context;
use super::line::Line;
use super::macros::Origin;
use super::token::Token;
use super::{Preprocessor, search};
use crate::api::Stage;
use crate::base::source::{Location, Pos, Role};
use crate::lang::Lexeme;

/// `#error` shows no more of its line than this.
const LONGEST_MESSAGE: usize = 1024;

impl Preprocessor<'_, '_, '_> {
    /// Handles the directive whose `#` is at `offset`. In a skipped group it may stop mid-line.
    pub(super) fn directive(&mut self) -> Result<(), Fault> {
        let (start, end) = search::directive_name(self.source.text(), self.offset);
        let is_first = !self.seen_code && !std::mem::replace(&mut self.seen_directive, true);
        (self.directive, self.offset) = (Pos::new(start), end);
        match &self.source.text()[start..end] {
            b"if" => self.open_conditional(None),
            b"ifdef" => self.open_conditional(Some(true)),
            b"ifndef" => self.open_conditional(Some(false)),
            b"elif" => self.next_group(false),
            b"else" => self.next_group(true),
            b"endif" => self.pop_conditional("endif", true).map(drop),
            _ if self.is_skipping() => Ok(()),
            b"define" => {
                self.scan_line()?;
                let line = Line { rest: &self.scratch.line, pos: self.directive, names: &self.shader.names };
                self.scratch.macros.define(line, self.source.text(), Origin::Source)
            }
            b"undef" => {
                self.scan_line()?;
                let line = Line { rest: &self.scratch.line, pos: self.directive, names: &self.shader.names };
                self.scratch.macros.undefine(line)
            }
            b"extension" => self.extension(),
            b"version" => self.version(is_first),
            b"pragma" => self.pragma(),
            b"line" => self.renumber(),
            b"include" if self.has_includes() => self.include(),
            b"error" => Err(self.raised_error()),
            _ => {
                self.offset = start;
                self.scan_line()?;
                let line = self.line();
                line.rest.first().map_or(Ok(()), |name| Err(line.fault(name, PreprocessError::UnknownDirective)))
            }
        }
    }

    fn version(&mut self, is_first: bool) -> Result<(), Fault> {
        self.scan_line()?;
        let (language, mut line) = (self.shader.language, self.line());
        let number = line.rest.first().filter(|token| token.is_integer());
        let &Token { value, pos, lexeme, .. } =
            number.ok_or_else(|| line.expected("the version number, 100 or 300"))?;
        line.next();
        let error = match value {
            _ if lexeme != Lexeme::Decimal => return Err(PreprocessError::VersionNotDecimal.at(pos)),
            // The shader or an earlier prelude has given the version.
            _ if !is_first && self.source.role_at(pos) == Role::Supplied => {
                if value == language.version.number() {
                    return Ok(());
                }
                PreprocessError::SuppliedVersion(value, language.version.number())
            }
            100 if is_first => return line.expect_end(),
            100 => return Err(PreprocessError::LateVersion.at(self.directive)),
            300 if language.is_300() && is_first => {
                if line.rest.first().and_then(Token::word).is_none_or(|word| line.names.text(word) != "es") {
                    return Err(line.expected("'es', as in '#version 300 es'"));
                }
                line.next();
                return line.expect_end();
            }
            300 if language.offers_300 => return Err(PreprocessError::VersionNotOnFirstLine.at(self.directive)),
            300 => PreprocessError::NeedsLaterSpec,
            310 | 320 => PreprocessError::LaterEsVersion(value),
            110..=150 | 330..=460 if value % 10 == 0 => PreprocessError::DesktopVersion(value),
            _ => PreprocessError::UnknownVersion(value),
        };
        Err(error.at(pos))
    }

    fn pragma(&mut self) -> Result<(), Fault> {
        self.scan_line()?;
        let (tokens, names, language) = (&self.scratch.line, &self.shader.names, &self.shader.language);
        // Only words and punctuation matter here, and no known pragma has six tokens.
        let mut words = [""; 6];
        for (word, token) in words.iter_mut().zip(tokens) {
            *word = token.word().map_or(token.lexeme.text(), |symbol| names.text(symbol));
        }
        let has_word_value = tokens.get(2).is_some_and(|value| value.lexeme == Lexeme::Name);
        match words[..tokens.len().min(words.len())] {
            ["once"] if self.has_includes() => self.pragma_once(),
            [] | ["STDGL"] | ["optimize" | "debug", "(", "on" | "off", ")"] => {}
            ["STDGL", "invariant", "(", "all", ")"] if language.is_300() && language.stage == Stage::Fragment => {
                return Err(PreprocessError::InvariantFragment.at(tokens[1].pos));
            }
            ["STDGL", "invariant", "(", "all", ")"] => self.shader.summary.invariant_all = true,
            [name @ ("optimize" | "debug")] | [name @ ("optimize" | "debug"), "(", ")"] => {
                return Err(PreprocessError::PragmaValue(name.to_owned()).at(tokens[0].pos));
            }
            [name @ ("optimize" | "debug"), "(", _, ")"] if has_word_value => {
                return Err(PreprocessError::PragmaValue(name.to_owned()).at(tokens[2].pos));
            }
            _ => self.log.warning(tokens[0].pos, &PreprocessError::UnknownPragma(tokens[0].spelling(names))),
        }
        Ok(())
    }

    fn renumber(&mut self) -> Result<(), Fault> {
        self.scan_line()?;
        self.expand_line(Context::Complete)?;
        let mut line = self.line();
        let number = evaluate(&mut line)?;
        let end = Pos::new(self.offset);
        let string = if line.rest.is_empty() { self.source.string_number(end) } else { evaluate(&mut line)? };
        line.expect_end()?;
        self.source.renumber(end, Location { string, line: number });
        Ok(())
    }

    fn raised_error(&self) -> Fault {
        let text = self.source.text();
        let message = text[self.offset..search::end_of_line(text, self.offset)].trim_ascii();
        let message = String::from_utf8_lossy(&message[..message.len().min(LONGEST_MESSAGE)]);
        PreprocessError::Raised(message.replace('\t', " ")).at(self.directive)
    }
}
