//! Syntax errors, in the author's terms.

use crate::base::intern::Interner;
use crate::front::preprocess::Token;
use crate::lang::{Lexeme, Terminal};

#[derive(Debug, thiserror::Error)]
pub(super) enum SyntaxError {
    #[error("'{0}' : syntax error{1}")]
    Unexpected(String, &'static str),
    #[error("the shader ends too early{0}")]
    UnexpectedEnd(&'static str),
    #[error("'{0}' : this word is reserved in GLSL ES 1.00")]
    ReservedWord(String),
    #[error("'{0}' : this operator is reserved in GLSL ES 1.00{1}")]
    ReservedOperator(String, &'static str),
    #[error("'{0}' : not a valid number{1}")]
    BadNumber(String, &'static str),
    #[error("'{0}' : {1}")]
    Stray(String, &'static str),
    #[error("'#' : a directive must start its line, and macros have no '#' or '##' operator")]
    Hash,
    #[error("'{0}' : a keyword cannot be used as a name")]
    KeywordAsName(String),
    #[error("'{0}' : a function can be declared only at the top level; is a '}}' missing before it?")]
    NestedFunction(String),
    #[error("']' : an array needs a size, and an index needs a value")]
    EmptyBrackets,
    #[error("'[' : GLSL ES 1.00 has no array constructors or array types here; put the size after the name")]
    ArrayType,
    #[error("'layout' : layout qualifiers belong to GLSL ES 3 and desktop GLSL, not to GLSL ES 1.00")]
    Layout,
    #[error("'{{' : GLSL ES 1.00 has no lists in braces; use a constructor, or assign an array's elements one by one")]
    BracedInitialiser,
    #[error("'{0}' : GLSL ES 1.00 has no methods; keep an array's size in a 'const int'")]
    Method(String),
    #[error("'({0})' : GLSL ES has no casts; write '{0}(...)'")]
    Cast(String),
    #[error("'[' : GLSL ES 1.00 has no arrays of arrays")]
    ArrayOfArrays,
    #[error("'}}' : a struct needs at least one field")]
    EmptyStruct,
    #[error("'{0}' : GLSL ES 1.00 has no interface blocks; declare each variable on its own")]
    InterfaceBlock(String),
    #[error("'}}' : no '{{' is open")]
    UnopenedBrace,
    #[error("';' : an empty statement can stand only inside a function")]
    EmptyStatement,
    #[error("'{0}' : a statement can stand only inside a function, and a declaration starts with its type")]
    NoType(String),
}

/// `found` is the token that the grammar could not take after `before`, or `None` at the end.
pub(super) fn explain(
    before: &[Token],
    found: Option<&Token>,
    expected: &[String],
    in_function: bool,
    names: &Interner,
) -> SyntaxError {
    let Some(found) = found else {
        let between_statements = before.last().is_some_and(|last| {
            matches!(last.terminal, Terminal::Semicolon | Terminal::OpenBrace | Terminal::CloseBrace)
        });
        return SyntaxError::UnexpectedEnd(if between_statements {
            ": a '}' is missing"
        } else {
            hint(before, expected)
        });
    };
    let spelling = found.spelling(names);
    let expects = |terminal: &str| expected.iter().any(|name| name.trim_matches('"') == terminal);
    let earlier = |back: usize| before.len().checked_sub(back).map(|index| before[index].terminal);
    let previous = || before[before.len() - 1].spelling(names);
    let between_declarations = expects("precision") && !expects("LITERAL");
    match (earlier(2), earlier(1), found.terminal) {
        _ if found.lexeme == Lexeme::Hash => SyntaxError::Hash,
        _ if found.lexeme == Lexeme::Stray => SyntaxError::Stray(spelling, describe_stray(found.value)),
        _ if found.lexeme == Lexeme::BadNumber => {
            let has_suffix = spelling
                .trim_end_matches(['f', 'F', 'u', 'U'])
                .parse::<f32>()
                .is_ok_and(|_| spelling.ends_with(char::is_alphabetic));
            SyntaxError::BadNumber(spelling, if has_suffix { "; GLSL ES 1.00 has no suffixes" } else { "" })
        }
        (.., Terminal::Reserved) if found.lexeme == Lexeme::Name => SyntaxError::ReservedWord(spelling),
        (.., Terminal::Reserved) => {
            SyntaxError::ReservedOperator(spelling, if found.lexeme == Lexeme::Remainder { "; use 'mod'" } else { "" })
        }
        (_, Some(Terminal::OpenBracket), Terminal::CloseBracket) => SyntaxError::EmptyBrackets,
        (_, Some(Terminal::Type), Terminal::OpenBracket) => SyntaxError::ArrayType,
        (_, Some(Terminal::CloseBracket), Terminal::OpenBracket) => SyntaxError::ArrayOfArrays,
        (_, Some(Terminal::Assign), Terminal::OpenBrace) => SyntaxError::BracedInitialiser,
        (Some(Terminal::Type | Terminal::Name), Some(Terminal::Name), Terminal::OpenParen) if in_function => {
            SyntaxError::NestedFunction(previous())
        }
        (_, Some(Terminal::Name), Terminal::OpenParen) if previous() == "layout" => SyntaxError::Layout,
        (Some(Terminal::Dot), Some(Terminal::Name), Terminal::OpenParen) => SyntaxError::Method(previous()),
        (Some(Terminal::OpenParen), Some(Terminal::Type), Terminal::CloseParen) => SyntaxError::Cast(previous()),
        (Some(Terminal::Qualifier), Some(Terminal::Name), Terminal::OpenBrace) => {
            SyntaxError::InterfaceBlock(previous())
        }
        (_, Some(Terminal::OpenBrace), Terminal::CloseBrace) => SyntaxError::EmptyStruct,
        (.., Terminal::CloseBrace) if between_declarations => SyntaxError::UnopenedBrace,
        (.., Terminal::Semicolon) if between_declarations => SyntaxError::EmptyStatement,
        (
            None | Some(Terminal::Semicolon | Terminal::CloseBrace),
            Some(Terminal::Name),
            Terminal::OpenParen | Terminal::Assign,
        ) if expects(";") => SyntaxError::NoType(previous()),
        (_, Some(Terminal::Type | Terminal::Dot | Terminal::Struct), _)
            if found.word().is_some() && expects("NAME") =>
        {
            SyntaxError::KeywordAsName(spelling)
        }
        _ => SyntaxError::Unexpected(spelling, hint(before, expected)),
    }
}

/// What was most likely left out. LALR states merge their lookaheads, so the open brackets decide.
fn hint(before: &[Token], expected: &[String]) -> &'static str {
    let expects = |terminal: &str| expected.iter().any(|name| name.trim_matches('"') == terminal);
    if expects("LITERAL") {
        return if expects("if") { ", expected a statement" } else { ", expected an expression" };
    }
    if expects("precision") {
        return ", expected a declaration";
    }
    // A struct's definition may be followed by a name, but far more often lacks its end.
    if expects(";") && before.last().is_some_and(|last| last.terminal == Terminal::CloseBrace) {
        return ", expected ';'";
    }
    let closer = awaited_closer(before);
    let choices = [
        closer,
        ("NAME", ", expected a name"),
        (";", ", expected ';'"),
        ("TYPE", ", expected a type"),
        ("QUALIFIER", ", expected a qualifier"),
        ("(", ", expected '('"),
        ("{", ", expected '{'"),
        ("=", ", expected '='"),
        ("while", ", expected 'while'"),
    ];
    choices.into_iter().find(|(terminal, _)| expects(terminal)).map_or("", |(_, hint)| hint)
}

/// What would close the innermost bracket or `?` that is open at the end of `tokens`.
fn awaited_closer(tokens: &[Token]) -> (&'static str, &'static str) {
    let mut closed = 0_usize;
    for token in tokens.iter().rev() {
        match token.terminal {
            Terminal::CloseParen | Terminal::CloseBracket | Terminal::Colon => closed += 1,
            Terminal::OpenParen | Terminal::OpenBracket | Terminal::Question if closed > 0 => closed -= 1,
            Terminal::OpenParen => return (")", ", expected ')'"),
            Terminal::OpenBracket => return ("]", ", expected ']'"),
            Terminal::Question => return (":", ", expected ':'"),
            Terminal::OpenBrace | Terminal::CloseBrace => break,
            _ => {}
        }
    }
    ("", "")
}

fn describe_stray(value: u32) -> &'static str {
    match char::from_u32(value) {
        Some('\u{A0}' | '\u{2007}' | '\u{202F}') => "a no-break space cannot stand in code; use a plain space",
        Some('\u{2000}'..='\u{200D}' | '\u{2060}' | '\u{3000}') => {
            "a typographic or zero-width space cannot stand in code"
        }
        Some('\u{2018}'..='\u{201F}') => "a typographic quote cannot stand in code",
        Some('\u{2010}'..='\u{2015}' | '\u{2212}') => "a typographic minus or dash cannot stand in code; use '-'",
        Some('\u{FEFF}') => "a byte-order mark can stand only at the very start",
        Some('"' | '\'') => "GLSL ES has no strings or character literals",
        Some('\\') => "a backslash joins lines only if it is the last character of its line",
        Some('\0') => "a NUL cannot stand in code; if the file is UTF-16, save it as UTF-8",
        None if value as u8 >= 0xFE => "this looks like UTF-16; save the file as UTF-8",
        _ => "this character is not in the GLSL ES character set",
    }
}
