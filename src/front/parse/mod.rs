//! Feeds the tokens to the grammar, whose actions drive sema.

mod error;

use lalrpop_util::ParseError;

use super::feed::Feed;
use crate::api::Resources;
use crate::base::diagnostic::Log;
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
    let feed = Feed::new(unit.tokens);
    let mut sema = Sema::new(unit, &feed, std::mem::take(shader), resources, std::mem::take(scratch), log);
    let outcome =
        grammar::ShaderParser::new().parse(&mut sema, std::iter::from_fn(|| feed.next()).map(|token| ((), token, ())));
    let in_function = sema.is_in_function();
    (*shader, *scratch) = sema.finish_shader();
    let (index, expected) = match outcome {
        Err(ParseError::UnrecognizedToken { token: (_, token, _), expected }) => {
            (unit.tokens.element_offset(token), expected)
        }
        Err(ParseError::UnrecognizedEof { expected, .. }) if !unit.is_cut_short => (None, expected),
        // Any other error is in the log already.
        _ => return,
    };
    let (before, rest) = unit.tokens.split_at(index.unwrap_or(unit.tokens.len()));
    let error = error::explain(before, rest.first(), &expected, in_function, shader);
    log.error(rest.first().map_or(source.end(), |token| token.pos), &error);
}
