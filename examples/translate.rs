//! Translates a WebGL shader to desktop GLSL, lists its uniforms, and shows what a rejection holds.
//!
//! Run it with `cargo run --example translate`.

use shaderlang::{CompileError, Compiler, Options, Output, Resources, Spec, Stage};

const SHADER: &str = include_str!("shaders/blur.frag");

fn main() -> Result<(), CompileError> {
    let mut resources = Resources::default();
    resources.fragment_precision_high = true;
    let mut compiler = Compiler::new(Stage::Fragment, Spec::WebGl, Output::Glsl, resources);
    let options = Options::OBJECT_CODE | Options::ATTRIBUTES_UNIFORMS;

    let translation = compiler.compile(SHADER, options)?;
    print!("{}", translation.code());
    for uniform in translation.uniforms() {
        println!("// uniform {} {}", uniform.data_type.keyword(), uniform.name);
    }

    // One compiler serves any number of shaders, good or bad.
    let misspelt = SHADER.replace("sum / total", "sum / totl");
    if let Err(error) = compiler.compile(&misspelt, options) {
        for diagnostic in error.diagnostics() {
            let text = &misspelt[diagnostic.range.clone()];
            println!("// line {}, at `{text}`: {} {:?}", diagnostic.line, diagnostic.message, diagnostic.notes);
        }
    }
    Ok(())
}
