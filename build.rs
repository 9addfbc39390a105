//! Generates the parser from `grammar/essl.lalrpop`.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

const GRAMMAR: &str = "grammar/essl.lalrpop";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={GRAMMAR}");
    // Recursive ascent is twice as fast as tables, but only an optimiser makes its frames small.
    let level = env::var("OPT_LEVEL")?;
    let (is_optimised, is_for_size) = (level != "0", level == "s" || level == "z");
    let algorithm = if is_optimised { "#[recursive_ascent]" } else { "#[table_driven]" };
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").ok_or("Cargo sets OUT_DIR")?);
    let chosen = out_dir.join("essl.lalrpop");
    fs::write(&chosen, edit(&fs::read_to_string(GRAMMAR)?, "#[recursive_ascent]", algorithm))?;
    lalrpop::Configuration::new().force_build(true).set_out_dir(&out_dir).process_file(chosen)?;

    if is_optimised {
        let generated = out_dir.join("essl.rs");
        let parser = tune(&fs::read_to_string(&generated)?);
        fs::write(&generated, if is_for_size { parser } else { inline_small_states(&parser) })?;
    }
    Ok(())
}

/// Edits to a recursive-ascent parser that change its cost and not its meaning.
fn tune(parser: &str) -> String {
    // Each state builds its list of expected terminals string by string, which is a third of
    // the parser's machine code. This macro hands the same words to one function.
    let parser = edit(parser, "__expected = alloc::vec![", "__expected = terminal_list![");
    // Every state returns this enum. With a one-byte tag it is moved in pieces.
    let parser = edit(&parser, "enum __Nonterminal<", "#[repr(u64)] enum __Nonterminal<");
    // A boxed error fits in a niche of that enum, so a state's result has no tag of its own to set and test.
    let error = "__lalrpop_util::ParseError<(), &'t Token, Failed>";
    let parser = edit(&parser, &format!("__Nonterminal<'t>), {error}"), &format!("__Nonterminal<'t>), Box<{error}>"));
    let parser = edit(&parser, "return Err(", "return crate::front::parse::failure(");
    edit(&parser, ")? {", ").map_err(|error| *error)? {")
}

/// Spares the call to a state that only reduces, and to one that may end an expression or a type. Those are entered
/// again after each operator, or do little but read a name. It adds an eighth to the C library.
fn inline_small_states(parser: &str) -> String {
    let (call, ends) =
        ("= __state", ["Expression", "WrittenType"].map(|rule| format!("__nt = __Nonterminal::{rule}(")));
    [call, &ends[0], &ends[1]].into_iter().for_each(|part| expect(parser, part));
    let mut states = parser.split("fn __state");
    let start = states.next().unwrap_or_default().to_owned();
    states.fold(start, |edited, state| {
        let is_small = !state.contains(call) || ends.iter().any(|end| state.contains(end));
        edited + if is_small { "#[inline(always)] fn __state" } else { "fn __state" } + state
    })
}

fn edit(text: &str, old: &str, new: &str) -> String {
    expect(text, old);
    text.replace(old, new)
}

/// An edit that matched nothing would leave a parser that is right, but slow, large or deep.
fn expect(text: &str, part: &str) {
    assert!(text.contains(part), "build.rs looks for `{part}`, but the grammar or its parser has none");
}
