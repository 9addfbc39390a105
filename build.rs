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
    lalrpop::Configuration::new().force_build(true).set_out_dir(out_dir).process_file(chosen)
}
