//! Macro expansion, as C++ defines it, without `#` and `##`.
//!
//! A replacement goes onto a stack of tokens to rescan, above a mark where its macro becomes
//! expandable again. Only arguments recurse, and `limits::MACRO_NESTING` bounds that.

use std::ops::Range;

use super::error::{Fault, PreprocessError};
use super::macros::{DEFINED, Macro, Macros, Origin};
use super::token::{Token, TokenFlags};
use crate::base::arena::{Id, make_room, push};
use crate::base::intern::Interner;
use crate::base::limits;
use crate::base::source::{Pos, Source};
use crate::lang::Lexeme;

struct Argument {
    /// In [`Stacks::collected`].
    raw: Range<usize>,
    /// At the end of the output, once the body has needed it.
    expanded: Option<Range<usize>>,
}

#[derive(Default)]
pub(super) struct Stacks {
    /// Tokens to rescan, the next one last.
    rescan: Vec<Token>,
    /// The macros being rescanned, each with the place where its call ended.
    active: Vec<(Id<Macro>, Pos)>,
    collected: Vec<Token>,
    arguments: Vec<Argument>,
    /// A bit for each offset of the text, set where a macro was used.
    uses: Vec<u64>,
    /// From the name to the `)` of each outermost call, in order.
    calls: Vec<(Pos, Pos)>,
    /// Tokens copied in this compile.
    pub work: usize,
}

impl Stacks {
    pub fn reset(&mut self) {
        self.rescan.clear();
        self.active.clear();
        self.collected.clear();
        self.arguments.clear();
        self.uses.clear();
        self.calls.clear();
        self.work = 0;
    }

    /// The name of the outermost macro whose arguments hold `pos`, or else `pos`.
    pub fn start_of_call(&self, pos: Pos) -> Pos {
        let call = self.calls.get(self.calls.partition_point(|&(_, end)| end < pos));
        call.map_or(pos, |&(start, _)| start.min(pos))
    }

    pub fn is_use(&self, pos: Pos) -> bool {
        self.uses.get(pos.offset() / 64).is_some_and(|bits| bits >> (pos.offset() % 64) & 1 != 0)
    }
}

/// What is being expanded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Context {
    /// Code with a directive after it, beyond which the arguments of a call may go on.
    BeforeDirective,
    /// The last of the code, or the operands of `#line`.
    Complete,
    /// The operand of `#if` or `#elif`, where `defined` is an operator.
    Condition { web: bool },
}

pub(super) struct Expander<'a> {
    pub input: &'a [Token],
    pub output: &'a mut Vec<Token>,
    pub context: Context,
    pub macros: &'a mut Macros,
    pub stacks: &'a mut Stacks,
    pub names: &'a Interner,
    pub source: &'a Source,
}

/// What one level of expansion reads: the stack above `floor`, and at the top level then the input.
#[derive(Clone, Copy)]
struct Level {
    floor: usize,
    depth: usize,
}

enum Stop {
    Fault(Fault),
    /// The input ended within a call.
    Starved,
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Stop {
        Stop::Fault(fault)
    }
}

impl Expander<'_> {
    /// Appends the expanded input. Returns how many tokens at its end must wait for more.
    pub fn run(mut self) -> Result<usize, Fault> {
        let top = Level { floor: 0, depth: 0 };
        loop {
            let in_condition = matches!(self.context, Context::Condition { .. });
            let is_special = |word| self.macros.is_defined(word) || (in_condition && word == DEFINED);
            let plain = self.input.iter().position(|token| token.word().is_some_and(is_special));
            let (copied, rest) = self.input.split_at(plain.unwrap_or(self.input.len()));
            make_room(self.output, copied.len());
            self.output.extend_from_slice(copied);
            let Some((&name, after)) = rest.split_first() else { return Ok(0) };
            self.input = after;
            let output_len = self.output.len();
            match self.token(name, top).and_then(|()| self.rescan(top)) {
                Ok(()) => {
                    limits::TOKENS.check(self.output.len(), name.pos)?;
                    if let Some(close) = after[..after.len() - self.input.len()].last()
                        && self.stacks.calls.last().is_none_or(|&(_, end)| end < name.pos)
                    {
                        self.stacks.calls.push((name.pos, close.pos));
                    }
                }
                Err(stop) => {
                    self.output.truncate(output_len);
                    self.stacks.collected.clear();
                    self.stacks.arguments.clear();
                    return match stop {
                        Stop::Fault(fault) => Err(fault),
                        Stop::Starved => Ok(rest.len()),
                    };
                }
            }
        }
    }

    fn rescan(&mut self, level: Level) -> Result<(), Stop> {
        while let Some(token) = self.pop(level) {
            self.token(token, level)?;
        }
        Ok(())
    }

    #[inline]
    fn pop(&mut self, level: Level) -> Option<Token> {
        while self.stacks.rescan.len() > level.floor {
            let token = self.stacks.rescan.pop()?;
            if !token.flags.contains(TokenFlags::END_OF_MACRO) {
                return Some(token);
            }
            let (ended, _) = self.stacks.active.pop()?;
            self.macros.definitions[ended].active = false;
        }
        None
    }

    fn next(&mut self, level: Level) -> Option<Token> {
        self.pop(level).or_else(|| if level.depth == 0 { self.input.split_off_first().copied() } else { None })
    }

    fn next_if(&mut self, level: Level, lexeme: Lexeme) -> Option<Token> {
        let stacked = self.pop(level);
        self.stacks.rescan.extend(stacked);
        let next = stacked.or(self.input.first().copied().filter(|_| level.depth == 0))?;
        if next.lexeme == lexeme { self.next(level) } else { None }
    }

    /// The macro that `token` calls for. A name that is met inside its own macro loses that for good.
    #[inline]
    fn macro_of(&self, token: &mut Token) -> Option<Id<Macro>> {
        let id = self.macros.get(token.word()?)?;
        if self.macros.definitions[id].active {
            token.flags |= TokenFlags::PAINTED;
        }
        (!token.flags.contains(TokenFlags::PAINTED)).then_some(id)
    }

    #[inline]
    fn token(&mut self, mut token: Token, level: Level) -> Result<(), Stop> {
        if let Some(id) = self.macro_of(&mut token) {
            return self.invoke(token, id, level);
        }
        if let Context::Condition { web } = self.context
            && token.word() == Some(DEFINED)
        {
            token = self.defined(token, web, level)?;
        }
        push(self.output, token);
        Ok(())
    }

    #[inline(never)]
    fn defined(&mut self, operator: Token, web: bool, level: Level) -> Result<Token, Fault> {
        if web && operator.flags.contains(TokenFlags::FROM_MACRO) {
            return Err(PreprocessError::DefinedFromMacro.at(operator.pos));
        }
        let expected = |what: &'static str| PreprocessError::Expected("defined".to_owned(), what).at(operator.pos);
        let parenthesised = self.next_if(level, Lexeme::OpenParen).is_some();
        let name = self.next_if(level, Lexeme::Name).ok_or_else(|| expected("the name of a macro after this"))?;
        if parenthesised {
            self.next_if(level, Lexeme::CloseParen).ok_or_else(|| expected("')' after the macro's name"))?;
        }
        Ok(Token::new(Lexeme::Decimal, self.macros.is_defined(name.symbol()).into(), operator.pos))
    }

    /// The place that `__LINE__` would name at `token`: inside a macro, the end of its call.
    fn line_pos(&self, token: &Token) -> Pos {
        let enclosing = self.stacks.active.last().filter(|_| token.flags.contains(TokenFlags::FROM_MACRO));
        enclosing.map_or(token.pos, |&(_, end)| end)
    }

    fn invoke(&mut self, name: Token, id: Id<Macro>, level: Level) -> Result<(), Stop> {
        let definition = self.macros.definitions[id];
        if matches!(definition.origin, Origin::Line | Origin::File) {
            let location = self.source.locate(self.line_pos(&name));
            let value = if definition.origin == Origin::Line { location.line } else { location.string };
            self.output.push(Token::new(Lexeme::Decimal, value as u32, name.pos));
            return Ok(());
        }
        let (output_len, collected_len, first) =
            (self.output.len(), self.stacks.collected.len(), self.stacks.arguments.len());
        let mut end = self.line_pos(&name);
        if let Some(parameters) = definition.parameters {
            if self.next_if(level, Lexeme::OpenParen).is_none() {
                self.output.push(name);
                return Ok(());
            }
            limits::MACRO_NESTING.check(level.depth + 1, name.pos)?;
            end = self.collect_arguments(&name, parameters.len(), level)?;
            for body_token in definition.body.ids() {
                let token = self.macros.tokens[body_token];
                if token.flags.contains(TokenFlags::PARAMETER) {
                    self.expand_argument(first + token.value as usize, level)?;
                }
            }
        }
        self.substitute(&name, id, first, end)?;
        self.output.truncate(output_len);
        self.stacks.collected.truncate(collected_len);
        self.stacks.arguments.truncate(first);
        Ok(())
    }

    /// Reads up to the `)` of a call, and returns where that is.
    #[inline(never)]
    fn collect_arguments(&mut self, name: &Token, expected: usize, level: Level) -> Result<Pos, Stop> {
        let (first, first_token) = (self.stacks.arguments.len(), self.stacks.collected.len());
        let (mut start, mut open) = (first_token, 0_usize);
        let close = loop {
            self.stacks.work += 1;
            let Some(mut token) = self.next(level) else { break None };
            match token.lexeme {
                Lexeme::Comma | Lexeme::CloseParen if open == 0 => {
                    let end = self.stacks.collected.len();
                    self.stacks.arguments.push(Argument { raw: start..end, expanded: None });
                    start = end;
                    if token.lexeme == Lexeme::CloseParen {
                        break Some(token);
                    }
                    continue;
                }
                Lexeme::OpenParen => open += 1,
                Lexeme::CloseParen => open -= 1,
                _ => drop(self.macro_of(&mut token)),
            }
            self.stacks.collected.push(token);
        };
        limits::MACRO_WORK.check(self.stacks.work, name.pos)?;
        let found = self.stacks.arguments.len() - first;
        let no_arguments = found == 1 && start == first_token;
        match close {
            Some(close) if found == expected || (expected == 0 && no_arguments) => Ok(self.line_pos(&close)),
            Some(_) => {
                let found = if no_arguments { 0 } else { found };
                Err(PreprocessError::ArgumentCount { name: name.spelling(self.names), expected, found }
                    .at(name.pos)
                    .into())
            }
            None if level.depth == 0 && self.context == Context::BeforeDirective => Err(Stop::Starved),
            None => Err(PreprocessError::UnterminatedCall(name.spelling(self.names)).at(name.pos).into()),
        }
    }

    fn expand_argument(&mut self, index: usize, level: Level) -> Result<(), Stop> {
        let Argument { raw, expanded: None } = &self.stacks.arguments[index] else { return Ok(()) };
        let (inner, start) = (Level { floor: self.stacks.rescan.len(), depth: level.depth + 1 }, self.output.len());
        self.stacks.rescan.extend(self.stacks.collected[raw.clone()].iter().rev());
        self.rescan(inner)?;
        self.stacks.arguments[index].expanded = Some(start..self.output.len());
        Ok(())
    }

    /// Stacks a macro's body for rescanning, with the arguments from `first` on in it.
    #[inline(never)]
    fn substitute(&mut self, name: &Token, id: Id<Macro>, first: usize, end: Pos) -> Result<(), Fault> {
        let stacks = &mut *self.stacks;
        let word = name.pos.offset() / 64;
        if stacks.uses.len() <= word {
            stacks.uses.resize(word + 1, 0);
        }
        stacks.uses[word] |= 1 << (name.pos.offset() % 64);
        stacks.active.push((id, end));
        limits::MACRO_NESTING.check(stacks.active.len(), name.pos)?;
        stacks.rescan.push(Token { flags: TokenFlags::END_OF_MACRO, ..*name });
        let definition = &mut self.macros.definitions[id];
        definition.active = true;
        stacks.work += definition.body.len() + 1;
        for token in self.macros.tokens[definition.body].iter().rev() {
            if token.flags.contains(TokenFlags::PARAMETER) {
                let argument = stacks.arguments[first + token.value as usize].expanded.clone().unwrap_or_default();
                stacks.work += argument.len();
                limits::MACRO_WORK.check(stacks.work, name.pos)?;
                stacks.rescan.extend(self.output[argument].iter().rev());
            } else {
                stacks.rescan.push(Token { flags: token.flags | TokenFlags::FROM_MACRO, pos: name.pos, ..*token });
            }
        }
        limits::MACRO_WORK.check(stacks.work, name.pos)
    }
}
