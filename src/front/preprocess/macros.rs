//! The table of macros: `#define` and `#undef`.

use super::error::{Fault, PreprocessError};
use super::line::Line;
use super::token::{Token, TokenFlags};
use crate::base::arena::{Arena, FIRST_ROOM, Id, List, clear_for};
use crate::base::intern::Symbol;
use crate::base::source::Pos;
use crate::ir::Extension;
use crate::lang::Lexeme;
use crate::lang::{Language, Terminal, Terminals};

pub(super) const DEFINED: Symbol = Symbol::known("defined");

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Source,
    Caller,
    Predefined,
    Line,
    File,
}

#[derive(Clone, Copy)]
pub(super) struct Macro {
    pub origin: Origin,
    /// `None` for an object-like macro.
    pub parameters: Option<List<Token>>,
    pub body: List<Token>,
    /// Whether its expansion is being rescanned.
    pub active: bool,
}

/// What the scanner must know of a word.
#[derive(Clone, Copy)]
pub(super) struct Word {
    pub terminal: Terminal,
    pub is_macro: bool,
}

const PLAIN_NAME: Word = Word { terminal: Terminal::Name, is_macro: false };

/// By symbol. A later symbol is a plain name.
#[derive(Clone, Copy)]
pub(super) struct Words<'a>(&'a [Word]);

impl Words<'_> {
    #[inline]
    pub fn get(self, word: Symbol) -> Word {
        *self.0.get(word.index()).unwrap_or(&PLAIN_NAME)
    }
}

#[derive(Default)]
pub(super) struct Macros {
    /// The keywords of the language and the names of macros, in one table.
    words: Vec<Word>,
    /// By symbol: one more than the index of its macro, or 0. It grows only as far as it must.
    by_name: Vec<u32>,
    pub definitions: Arena<Macro>,
    pub tokens: Arena<Token>,
    /// By symbol, during a `#define`: one more than the number of that parameter, or 0.
    parameter_numbers: Vec<u32>,
}

/// The entry of a table by symbol, which grows to hold it and a 0 that stands for all later symbols.
fn entry(table: &mut Vec<u32>, symbol: Symbol) -> &mut u32 {
    if table.len() <= symbol.index() + 1 {
        table.resize(symbol.index() + 2, 0);
    }
    &mut table[symbol.index()]
}

impl Macros {
    /// Leaves only the predefined macros.
    pub fn reset(&mut self, language: &Language) {
        let keywords = Terminals::of(language.version).words().iter();
        clear_for(&mut self.by_name, keywords.len() + 2 * FIRST_ROOM);
        clear_for(&mut self.words, keywords.len() + 4 * FIRST_ROOM);
        self.words.extend(keywords.map(|&terminal| Word { terminal, is_macro: false }));
        self.definitions.clear();
        self.tokens.clear();
        self.parameter_numbers.clear();
        let mut predefine = |origin: Origin, value: u32| {
            let body = self.tokens.push_list(&[Token::new(Lexeme::Decimal, value, Pos::default())]);
            self.definitions.push(Macro { origin, parameters: None, body, active: false }).index() as u32 + 1
        };
        let (one, version) =
            (predefine(Origin::Predefined, 1), predefine(Origin::Predefined, language.version.number()));
        let (line, file) = (predefine(Origin::Line, 0), predefine(Origin::File, 0));
        for extension in language.extensions.iter() {
            // WebGL has only the second multiview extension, though it takes the first one's directive.
            if !(language.web && extension == Extension::Multiview) {
                self.bind(extension.symbol(), one);
            }
        }
        if language.fragment_has_high {
            self.bind(const { Symbol::known("GL_FRAGMENT_PRECISION_HIGH") }, one);
        }
        self.bind(const { Symbol::known("GL_ES") }, one);
        self.bind(const { Symbol::known("__VERSION__") }, version);
        self.bind(const { Symbol::known("__LINE__") }, line);
        self.bind(const { Symbol::known("__FILE__") }, file);
    }

    #[inline]
    pub fn is_defined(&self, name: Symbol) -> bool {
        self.words().get(name).is_macro
    }

    pub fn words(&self) -> Words<'_> {
        Words(&self.words)
    }

    /// `number` is one more than the index of the macro, or 0 for none.
    fn bind(&mut self, name: Symbol, number: u32) {
        *entry(&mut self.by_name, name) = number;
        if self.words.len() <= name.index() {
            self.words.resize(name.index() + 1, PLAIN_NAME);
        }
        self.words[name.index()].is_macro = number != 0;
    }

    #[inline]
    pub fn get(&self, name: Symbol) -> Option<Id<Macro>> {
        let last = self.by_name.len().checked_sub(1)?;
        (self.by_name[name.index().min(last)] as usize).checked_sub(1).map(Id::new)
    }

    /// `text` is what the tokens of `line` were scanned from.
    pub fn define(&mut self, mut line: Line<'_>, text: &[u8], origin: Origin) -> Result<(), Fault> {
        let name = self.changeable_name(&mut line)?;
        if line.names.bytes(name.symbol()).starts_with(b"GL_") {
            return Err(line.fault(name, PreprocessError::ReservedMacroName));
        }
        let opens_parameters = |next: &Token| next.lexeme == Lexeme::OpenParen && touches(name, next);
        let parameters =
            if line.rest.first().is_some_and(opens_parameters) { Some(self.parameters(&mut line)?) } else { None };
        let body = self.tokens.push_list(line.rest);
        if let Some(parameters) = parameters {
            self.number_parameters(parameters, body);
        }
        let definition = Macro { origin, parameters, body, active: false };
        match self.get(name.symbol()) {
            Some(earlier) if self.same(&self.definitions[earlier], &definition, text) => {}
            Some(_) => return Err(line.fault(name, PreprocessError::Redefinition)),
            None => {
                let id = self.definitions.push(definition);
                self.bind(name.symbol(), id.index() as u32 + 1);
            }
        }
        Ok(())
    }

    pub fn undefine(&mut self, mut line: Line<'_>) -> Result<(), Fault> {
        let name = self.changeable_name(&mut line)?;
        self.bind(name.symbol(), 0);
        line.expect_end()
    }

    fn changeable_name<'a>(&self, line: &mut Line<'a>) -> Result<&'a Token, Fault> {
        let name = line.expect(Lexeme::Name, "the name of a macro")?;
        let origin = self.get(name.symbol()).map(|id| self.definitions[id].origin);
        if matches!(origin, Some(Origin::Predefined | Origin::Line | Origin::File)) {
            return Err(line.fault(name, PreprocessError::Predefined));
        }
        if name.symbol() == DEFINED {
            return Err(line.fault(name, PreprocessError::ReservedMacroName));
        }
        Ok(name)
    }

    fn parameters(&mut self, line: &mut Line<'_>) -> Result<List<Token>, Fault> {
        let first = self.tokens.next_id();
        line.next();
        while line.eat(Lexeme::CloseParen).is_none() {
            let count = self.tokens.since(first).len();
            if count > 0 {
                line.expect(Lexeme::Comma, "',' or ')'")?;
            }
            let name = line.expect(Lexeme::Name, "the name of a parameter")?;
            if std::mem::replace(entry(&mut self.parameter_numbers, name.symbol()), count as u32 + 1) != 0 {
                return Err(line.fault(name, PreprocessError::DuplicateParameter));
            }
            self.tokens.push(*name);
        }
        Ok(self.tokens.since(first))
    }

    fn number_parameters(&mut self, parameters: List<Token>, body: List<Token>) {
        for id in body.ids() {
            let token = &mut self.tokens[id];
            if let Some(&number @ 1..) = token.word().and_then(|word| self.parameter_numbers.get(word.index())) {
                (token.flags, token.value) = (token.flags | TokenFlags::PARAMETER, number - 1);
            }
        }
        for parameter in &self.tokens[parameters] {
            self.parameter_numbers[parameter.symbol().index()] = 0;
        }
    }

    /// Whether two definitions have the same tokens, spelt and spaced alike.
    fn same(&self, old: &Macro, new: &Macro, text: &[u8]) -> bool {
        let parameters =
            |definition: &Macro| self.tokens[definition.parameters.unwrap_or(List::EMPTY)].iter().map(Token::symbol);
        let spelling = |token: &Token| &text[token.pos.offset()..][..token.len()];
        let one_text = old.origin == Origin::Source;
        let (old_body, new_body) = (&self.tokens[old.body], &self.tokens[new.body]);
        let same_token = |(old, new): (&Token, &Token)| {
            (old.lexeme, old.flags, old.value) == (new.lexeme, new.flags, new.value)
                && (!one_text || spelling(old) == spelling(new))
        };
        let same_gap = |(old, new): (&[Token], &[Token])| touches(&old[0], &old[1]) == touches(&new[0], &new[1]);
        old.parameters.is_some() == new.parameters.is_some()
            && parameters(old).eq(parameters(new))
            && old_body.len() == new_body.len()
            && old_body.iter().zip(new_body).all(same_token)
            && old_body.windows(2).zip(new_body.windows(2)).all(same_gap)
    }
}

/// Whether nothing stands between two tokens as they were scanned.
fn touches(first: &Token, second: &Token) -> bool {
    first.pos.offset() + first.len() == second.pos.offset()
}
