//! Generates the parser from `grammar/essl.lalrpop`.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

const GRAMMAR: &str = "grammar/essl.lalrpop";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={GRAMMAR}");
    // Recursive ascent is twice as fast as tables, but only an optimiser makes its frames small.
    let is_optimised = env::var("OPT_LEVEL")? != "0";
    let algorithm = if is_optimised { "#[recursive_ascent]" } else { "#[table_driven]" };
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").ok_or("Cargo sets OUT_DIR")?);
    let chosen = out_dir.join("essl.lalrpop");
    fs::write(&chosen, edit(&fs::read_to_string(GRAMMAR)?, "#[recursive_ascent]", algorithm))?;
    lalrpop::Configuration::new().force_build(true).set_out_dir(&out_dir).process_file(chosen)?;

    if is_optimised {
        let generated = out_dir.join("essl.rs");
        fs::write(&generated, tune(&fs::read_to_string(&generated)?))?;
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

/// An edit that matched nothing would leave a parser that is right, but slow, large or deep.
fn edit(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "build.rs must replace `{old}`, but the grammar or its parser has none");
    text.replace(old, new)
}
