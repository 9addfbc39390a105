//! Feeds the tokens to the grammar, whose actions drive sema.

mod error;
mod recovery;

use lalrpop_util::ParseError;

use super::feed::Feed;
use crate::api::Resources;
use crate::base::diagnostic::Log;
use crate::base::intern::Symbol;
use crate::base::source::Source;
use crate::front::preprocess::Unit;
use crate::front::sema::{self, Sema};
use crate::ir::Shader;

#[allow(clippy::all, unused, unreachable_patterns, reason = "generated code")]
mod grammar {
    /// Stands in for `vec!` in the generated code; `build.rs` says why.
    macro_rules! terminal_list {
        ($($name:literal.to_string(),)*) => { crate::front::parse::split_terminals(concat!($($name, " "),*)) };
    }

    include!(concat!(env!("OUT_DIR"), "/essl.rs"));
}

#[cold]
#[inline(never)]
#[allow(dead_code, reason = "the table-driven parser of unoptimised builds has no use for it")]
fn split_terminals(names: &str) -> Vec<String> {
    names.split_terminator(' ').map(str::to_owned).collect()
}

#[inline(always)]
#[allow(dead_code, reason = "as above")]
fn failure<T, E, Boxed: From<E>>(error: E) -> Result<T, Boxed> {
    Err(error.into())
}

/// Builds the IR. It is whole only if the log then has no error.
pub(crate) fn parse(
    unit: &Unit<'_>,
    source: &Source,
    shader: &mut Shader,
    resources: &Resources,
    scratch: &mut sema::Scratch,
    log: &mut Log,
) {
    shader.summary.end = source.end();
    let mut parser = Parser { shader, resources, scratch };
    if let Some(stop) = parser.run(unit, &[], log) {
        recovery::report_all(&mut parser, unit, stop, log);
    }
}

struct Parser<'a> {
    shader: &'a mut Shader,
    resources: &'a Resources,
    scratch: &'a mut sema::Scratch,
}

/// A syntax error.
struct Stop {
    /// The token that the grammar could not take, or the number of tokens at the end.
    index: usize,
    expected: Vec<String>,
    in_function: bool,
}

impl Parser<'_> {
    /// Any error but that of syntax goes to the log.
    #[inline(never)]
    fn run(&mut self, unit: &Unit<'_>, excused: &[Symbol], log: &mut Log) -> Option<Stop> {
        let feed = Feed::new(unit.tokens);
        let mut sema = Sema::new(unit, &feed, self.shader, self.resources, self.scratch, log);
        sema.excuse(excused);
        let tokens = std::iter::from_fn(|| feed.next()).map(|token| ((), token, ()));
        let outcome = grammar::ShaderParser::new().parse(&mut sema, tokens);
        let in_function = sema.is_in_function();
        sema.finish_shader();
        sema.give_back(self.shader, self.scratch);
        let (index, expected) = match outcome {
            Err(ParseError::UnrecognizedToken { token: (_, token, _), expected }) => {
                (unit.tokens.element_offset(token), expected)
            }
            Err(ParseError::UnrecognizedEof { expected, .. }) if !unit.is_cut_short => (None, expected),
            _ => return None,
        };
        Some(Stop { index: index.unwrap_or(unit.tokens.len()), expected, in_function })
    }
}
