//! Syntax errors, in the author's terms.

use crate::api::Stage;
use crate::front::preprocess::Token;
use crate::ir::Shader;
use crate::lang::{Lexeme, Terminal};

pub(super) const EXPECTED_SEMICOLON: &str = ", expected ';'";

#[derive(Debug, thiserror::Error)]
pub(super) enum SyntaxError {
    #[error("'{0}' : syntax error{1}")]
    Unexpected(String, &'static str),
    #[error("the shader ends too early{0}")]
    UnexpectedEnd(&'static str),
    #[error("'{0}' : this word is reserved in GLSL ES {1}{2}")]
    ReservedWord(String, &'static str, &'static str),
    #[error("'{0}' : GLSL ES 3.00 no longer has this qualifier; write '{1}'")]
    ReplacedWord(String, &'static str),
    #[error("'{0}' : this operator is reserved in GLSL ES 1.00; {1}it needs '#version 300 es'")]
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
    #[error("']' : an index needs a value")]
    EmptyBrackets,
    #[error("'{0}' : this qualifier needs '#version 300 es'; GLSL ES 1.00 has none like it")]
    LaterQualifier(String),
    #[error("'{{' : GLSL ES has no lists in braces; use a constructor{0}")]
    BracedInitialiser(&'static str),
    #[error("'{0}' : the only method is an array's 'length()', which takes no arguments")]
    Method(String),
    #[error("'{0}' : a label must stand right in the braces of a 'switch', and not in an inner statement")]
    MisplacedLabel(String),
    #[error("'({0})' : GLSL ES has no casts; write '{0}(...)'")]
    Cast(String),
    #[error("'[' : GLSL ES has no arrays of arrays")]
    ArrayOfArrays,
    #[error("'}}' : a struct or a block needs at least one field")]
    EmptyStruct,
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
    shader: &Shader,
) -> SyntaxError {
    let (names, is_300) = (&shader.names, shader.language.is_300());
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
            SyntaxError::BadNumber(
                spelling,
                match (has_suffix, is_300) {
                    (true, false) => "; GLSL ES 1.00 has no suffixes, so leave it out or use '#version 300 es'",
                    (true, true) => "; 'f' follows only a number with a point or an exponent, and 'u' only an integer",
                    (false, _) => "",
                },
            )
        }
        (.., Terminal::Reserved) if found.lexeme == Lexeme::Name => {
            let advice = match spelling.as_str() {
                "varying" if shader.language.stage == Stage::Vertex => {
                    return SyntaxError::ReplacedWord(spelling, "out");
                }
                "attribute" | "varying" => return SyntaxError::ReplacedWord(spelling, "in"),
                "switch" | "default" if !is_300 => "; use 'if' and 'else if', or '#version 300 es'",
                "flat" | "sampler3D" | "sampler2DShadow" if !is_300 => "; it needs '#version 300 es'",
                _ => "",
            };
            SyntaxError::ReservedWord(spelling, if is_300 { "3.00" } else { "1.00" }, advice)
        }
        (.., Terminal::Case | Terminal::Default) if expects("if") => SyntaxError::MisplacedLabel(spelling),
        (_, Some(Terminal::Name), Terminal::OpenParen | Terminal::Qualifier)
            if matches!(previous().as_str(), "layout" | "centroid" | "smooth") =>
        {
            SyntaxError::LaterQualifier(previous())
        }
        (.., Terminal::Reserved) => SyntaxError::ReservedOperator(
            spelling,
            if found.lexeme == Lexeme::Remainder { "use 'mod' on floats, or else " } else { "" },
        ),
        (_, Some(Terminal::OpenBracket), Terminal::CloseBracket) => SyntaxError::EmptyBrackets,
        (_, Some(Terminal::CloseBracket), Terminal::OpenBracket) => SyntaxError::ArrayOfArrays,
        (_, Some(Terminal::Assign), Terminal::OpenBrace) => SyntaxError::BracedInitialiser(if is_300 {
            ", such as 'float[](1.0, 2.0)'"
        } else {
            ", or assign an array's elements one by one"
        }),
        (Some(Terminal::Type | Terminal::Name), Some(Terminal::Name), Terminal::OpenParen) if in_function => {
            SyntaxError::NestedFunction(previous())
        }
        (Some(Terminal::Name), Some(Terminal::OpenParen), _) if earlier(3) == Some(Terminal::Dot) => {
            SyntaxError::Method(before[before.len() - 2].spelling(names))
        }
        (Some(Terminal::OpenParen), Some(Terminal::Type), Terminal::CloseParen) => SyntaxError::Cast(previous()),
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
        return EXPECTED_SEMICOLON;
    }
    let closer = awaited_closer(before);
    let choices = [
        closer,
        ("NAME", ", expected a name"),
        (";", EXPECTED_SEMICOLON),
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
