//! Usage: `shaderlang-bindgen MODULE FOLDER`. Writes `glue.js`, its types and `glue_bg.wasm`.

use std::env;
use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] =
        env::args_os().collect::<Vec<_>>().try_into().map_err(|_| "give a module and a folder")?;
    Bindgen::new()
        .input_path(module)
        .out_name("glue")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .reset_state_function(true)
        .demangle(false)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    Ok(())
}
