//! Generates the parser from `grammar/essl.lalrpop`.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

const GRAMMAR: &str = "grammar/essl.lalrpop";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={GRAMMAR}");
    let mut grammar = fs::read_to_string(GRAMMAR)?;
    // Recursive ascent is twice as fast as tables, but only an optimiser makes its frames small.
    if env::var("OPT_LEVEL")? == "0" {
        grammar = grammar.replace("#[recursive_ascent]", "#[table_driven]");
    }
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").ok_or("Cargo sets OUT_DIR")?);
    let chosen = out_dir.join("essl.lalrpop");
    fs::write(&chosen, grammar)?;
    lalrpop::Configuration::new().force_build(true).set_out_dir(&out_dir).process_file(chosen)?;

    let generated = out_dir.join("essl.rs");
    let parser = fs::read_to_string(&generated)?;
    Ok(fs::write(generated, tune(&parser))?)
}

/// Two edits to a recursive-ascent parser that change its cost and not its meaning.
fn tune(parser: &str) -> String {
    parser
        // Each state builds its list of expected terminals string by string, which is a third of
        // the parser's machine code. This macro hands the same words to one function.
        .replace("__expected = alloc::vec![", "__expected = terminal_list![")
        // Every state returns this enum. With a one-byte tag it is moved in pieces.
        .replace("enum __Nonterminal<", "#[repr(u64)] enum __Nonterminal<")
}
