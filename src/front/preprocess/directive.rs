//! Picks the handler of each directive, and holds the small ones.

use super::error::{Fault, PreprocessError};
use super::evaluate::evaluate;
use super::expand::Context;
use super::line::Line;
use super::macros::Origin;
use super::token::Token;
use super::{Preprocessor, scanner};
use crate::base::limits;
use crate::base::source::{Location, Pos};
use crate::lang::Lexeme;

/// `#error` shows no more of its line than this.
const LONGEST_MESSAGE: usize = 1024;

impl Preprocessor<'_> {
    /// Handles the directive whose `#` is at `offset`. In a skipped group it may stop mid-line.
    pub(super) fn directive(&mut self) -> Result<(), Fault> {
        let (start, end) = scanner::directive_name(self.source.text(), self.offset);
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
        let mut line = self.line();
        let number = line.rest.first().filter(|token| token.is_integer());
        let &Token { value, pos, .. } = number.ok_or_else(|| line.expected("the version number 100"))?;
        line.next();
        match value {
            100 if is_first => line.expect_end(),
            100 => Err(PreprocessError::LateVersion.at(self.directive)),
            300 | 310 | 320 => Err(PreprocessError::LaterEsVersion(value).at(pos)),
            110..=150 | 330..=460 if value % 10 == 0 => Err(PreprocessError::DesktopVersion(value).at(pos)),
            _ => Err(PreprocessError::UnknownVersion(value).at(pos)),
        }
    }

    fn pragma(&mut self) -> Result<(), Fault> {
        self.scan_line()?;
        let (tokens, names) = (&self.scratch.line, &self.shader.names);
        if let Some(stray) =
            tokens.iter().find(|token| token.lexeme == Lexeme::Stray).filter(|_| self.shader.language.web)
        {
            return Err(PreprocessError::Expected(stray.spelling(names), "only characters of GLSL ES").at(stray.pos));
        }
        // Only words and punctuation matter here, and no known pragma has six tokens.
        let mut words = [""; 6];
        for (word, token) in words.iter_mut().zip(tokens) {
            *word = token.word().map_or(token.lexeme.text(), |symbol| names.text(symbol));
        }
        let has_word_value = tokens.get(2).is_some_and(|value| value.lexeme == Lexeme::Name);
        match words[..tokens.len().min(words.len())] {
            [] | ["STDGL"] | ["optimize" | "debug", "(", "on" | "off", ")"] => {}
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
        const _: () = assert!(LONGEST_MESSAGE > limits::TOKEN_LENGTH.max);
        let text = self.source.text();
        let message = text[self.offset..scanner::end_of_line(text, self.offset)].trim_ascii();
        let message = String::from_utf8_lossy(&message[..message.len().min(LONGEST_MESSAGE)]);
        PreprocessError::Raised(message.replace('\t', " ")).at(self.directive)
    }
}
