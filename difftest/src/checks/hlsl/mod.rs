//! Plays the host of HLSL code: adds an entry point, and draws what glslang and SPIRV-Cross make of that.
//!
//! Uniforms become `static` variables that the entry point fills from a register file, and textures become
//! arithmetic. So the register table is checked, and the tools never see a resource.

mod prelude;
mod registers;

use shaderlang::{Output, Translation};

use super::{Outcome, Tools, drawing, poison, reflection};
use crate::model::Expected;
use crate::program::Program;
use crate::report::Failure;
use crate::tools::mesa::{Api, FRONT_FACING, POINT_COORD};

/// A declaration, as `float3`, `_name` and `[2]` or nothing.
#[derive(Clone, Copy)]
struct Declared<'a> {
    ty: &'a str,
    name: &'a str,
    suffix: &'a str,
}

impl<'a> Declared<'a> {
    fn parse(text: &'a str) -> Option<Declared<'a>> {
        let (ty, rest) = text.trim().split_once(' ')?;
        let (name, suffix) = rest.split_at(rest.find('[').unwrap_or(rest.len()));
        Some(Declared { ty, name, suffix })
    }

    fn length(&self) -> Option<usize> {
        self.suffix.trim_matches(['[', ']']).parse().ok()
    }
}

pub fn judge(tools: &Tools, program: &Program, output: Output, expected: &Expected) -> Outcome {
    let translations = drawing::translate(program, output)?;
    let [vertex, fragment] = translations.each_ref().map(Translation::code);
    let (attributes, varyings) = (section(vertex, "// Attributes\n"), section(fragment, "// Varyings\n"));
    let mut sources: [String; 2] = Default::default();
    for (shader, entry) in
        [vertex_entry(&attributes, &varyings), fragment_entry(fragment, &varyings)].into_iter().enumerate()
    {
        let translation = &translations[shader];
        let mut uniforms = program.uniforms(shader);
        reflection::by_list(&mut uniforms, translation.uniforms())?;
        let (code, loads) = registers::load(translation, &uniforms, output)
            .map_err(|reason| Failure::new(format!("{output:?}: {reason}"), translation.code().to_owned()))?;
        let Entry { parameters, before, after } = entry;
        let code = prelude::adapt(&code);
        sources[shader] =
            format!("{code}void main({})\n{{\n{loads}{before}gl_main();\n{after}}}\n", parameters.join(", "));
    }
    let code = || format!("{vertex}\n{fragment}");
    let glsl = match tools.glslang.hlsl_to_glsl(&sources) {
        // As when a loop's step writes an element of an array parameter. Plain GLSL sets it off too.
        Err(log) if log.starts_with("SPIRV-Cross threw an exception: Cannot resolve expression type") => {
            return Ok("not judged: glslang accepts the HLSL, but SPIRV-Cross cannot decompile it");
        }
        outcome => outcome.map_err(|log| Failure::from_log("glslang rejects the HLSL", &log, &code()))?,
    };

    let mut scene = drawing::scene(program, Api::Compatibility, glsl.map(|code| poison::variables(&code)));
    reflection::by_list(&mut scene.attributes, translations[0].attributes())?;
    for leaf in &mut scene.attributes {
        let index = attributes.iter().position(|each| each.name[1..] == leaf.name);
        leaf.name = index.map_or("unused".into(), |index| format!("input{index}"));
    }
    scene.uniforms.clear();
    drawing::compare(tools, &format!("{output:?}"), &scene, expected, &code())
        .map(|()| "the translation agrees with the model")
}

/// The variables that are listed under a marker.
fn section<'a>(code: &'a str, marker: &str) -> Vec<Declared<'a>> {
    let lines = code.split_once(marker).map_or("", |(_, rest)| rest).lines();
    lines.map_while(|line| Declared::parse(line.strip_prefix("static ")?.split_once(" = ")?.0)).collect()
}

#[derive(Default)]
struct Entry {
    parameters: Vec<String>,
    /// The statements before and after the call to `gl_main`.
    before: String,
    after: String,
}

impl Entry {
    fn input(&mut self, variable: Declared<'_>, name: &str, semantic: &str) {
        self.parameters.push(format!("{} {name}{} : {semantic}", variable.ty, variable.suffix));
        self.before += &format!("{} = {name};\n", variable.name);
    }

    fn output(&mut self, variable: Declared<'_>, name: &str, semantic: &str) {
        self.parameters.push(format!("out {} {name}{} : {semantic}", variable.ty, variable.suffix));
        self.after += &format!("{name} = {};\n", variable.name);
    }
}

fn built_in<'a>(ty: &'a str, name: &'a str) -> Declared<'a> {
    Declared { ty, name, suffix: "" }
}

fn vertex_entry(attributes: &[Declared<'_>], varyings: &[Declared<'_>]) -> Entry {
    let mut entry = Entry::default();
    entry.output(built_in("float4", "gl_Position"), "place", "SV_Position");
    for (index, &attribute) in attributes.iter().enumerate() {
        entry.input(attribute, &format!("input{index}"), &format!("INPUT{}", 8 * index));
    }
    for (index, &varying) in varyings.iter().enumerate() {
        entry.output(varying, &format!("link{index}"), &format!("LINK{}", 8 * index));
    }
    entry
}

/// A host fills a built-in variable only if its flag is there.
fn fragment_entry(code: &str, varyings: &[Declared<'_>]) -> Entry {
    let (mut entry, uses) = (Entry::default(), |flag: &str| code.contains(&format!("#define GL_USES_{flag}\n")));
    if uses("FRAG_COLOR") || uses("FRAG_DATA") {
        entry.output(built_in("float4", "gl_Color[0]"), "colour", "SV_Target");
    }
    if uses("FRAG_DEPTH") {
        entry.output(built_in("float", "gl_Depth"), "depth", "SV_Depth");
    }
    if uses("FRAG_COORD") {
        entry.input(built_in("float4", "gl_FragCoord"), "place", "SV_Position");
    }
    if uses("POINT_COORD") {
        entry.before += &format!("gl_PointCoord = float2({}, {});\n", POINT_COORD[0], POINT_COORD[1]);
    }
    if uses("FRONT_FACING") {
        entry.before += &format!("gl_FrontFacing = {FRONT_FACING};\n");
    }
    for (index, &varying) in varyings.iter().enumerate() {
        entry.input(varying, &format!("link{index}"), &format!("LINK{}", 8 * index));
    }
    entry
}
