//! The command's flags. Those for settings, limits and extensions come from the library's tables.

use std::ffi::OsString;

use anstream::ColorChoice;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, Command, value_parser};
use shaderlang::{Conventions, Coordinates, Options, Output, Resource, ResourceKind, Resources, Setting, Spec, Stage};

use crate::gpu::{self, Context, Gpu};

/// Each value of a choice, under its name on the command line.
pub type Names<T> = &'static [(&'static str, T)];

const STAGES: Names<Stage> =
    &[("vertex", Stage::Vertex), ("fragment", Stage::Fragment), ("vert", Stage::Vertex), ("frag", Stage::Fragment)];
const SPECS: Names<Spec> = &[
    ("webgl", Spec::WebGl),
    ("webgl2", Spec::WebGl2),
    ("gles2", Spec::Gles2),
    ("gles3", Spec::Gles3),
    ("css", Spec::CssShaders),
];
const OUTPUTS: Names<Output> = &[
    ("essl", Output::Essl),
    ("glsl", Output::Glsl),
    ("glsl130", Output::Glsl130),
    ("glsl140", Output::Glsl140),
    ("glsl150", Output::Glsl150),
    ("glsl330", Output::Glsl330),
    ("glsl400", Output::Glsl400),
    ("glsl410", Output::Glsl410),
    ("glsl420", Output::Glsl420),
    ("glsl430", Output::Glsl430),
    ("glsl440", Output::Glsl440),
    ("glsl450", Output::Glsl450),
    ("hlsl9", Output::Hlsl9),
    ("hlsl11", Output::Hlsl11),
    ("spirv", Output::SpirV),
    ("wgsl", Output::Wgsl),
    ("msl", Output::Msl),
    ("hlsl", Output::Hlsl),
];
const COORDINATES: Names<Coordinates> =
    &[("upright", Coordinates::Upright), ("bottom-up", Coordinates::BottomUp), ("unchanged", Coordinates::Unchanged)];
const CONVENTIONS: Names<Conventions> = &[("110", Conventions::Revision110), ("309", Conventions::Version309)];
/// As the values of the resource.
const STRATEGIES: Names<f64> = &[("intrinsic", 1.0), ("function", 2.0)];
const COLORS: Names<ColorChoice> =
    &[("auto", ColorChoice::Auto), ("always", ColorChoice::Always), ("never", ColorChoice::Never)];

const PACKING: Options = Options::ENFORCE_PACKING_RESTRICTIONS.union(Options::ATTRIBUTES_UNIFORMS);
const BROWSER: Options = PACKING
    .union(Options::CLAMP_INDIRECT_ARRAY_BOUNDS)
    .union(Options::MAP_LONG_VARIABLE_NAMES)
    .union(Options::LIMIT_EXPRESSION_COMPLEXITY)
    .union(Options::LIMIT_CALL_STACK_DEPTH);

/// A flag, its options and its help. A step that does nothing without another brings that one along.
#[rustfmt::skip]
pub const STEPS: &[(&str, Options, &str)] = &[
    ("browser", BROWSER, "All of the next five"),
    ("clamp-indirect-array-bounds", Options::CLAMP_INDIRECT_ARRAY_BOUNDS, "Force indices into range"),
    ("map-long-variable-names", Options::MAP_LONG_VARIABLE_NAMES, "Shorten names of over 32 characters"),
    ("enforce-packing-restrictions", PACKING, "Reject uniforms that do not fit"),
    ("limit-expression-complexity", Options::LIMIT_EXPRESSION_COMPLEXITY, "Enforce --max-expression-complexity"),
    ("limit-call-stack-depth", Options::LIMIT_CALL_STACK_DEPTH, "Enforce --max-call-stack-depth"),
    ("validate-loop-indexing", Options::VALIDATE_LOOP_INDEXING, "Hold gles2 to WebGL's rules for loops"),
    ("timing-restrictions", Options::TIMING_RESTRICTIONS, "Reject timing that depends on a texture"),
    ("unroll-for-loop-with-integer-index", Options::UNROLL_FOR_LOOP_WITH_INTEGER_INDEX, "Unroll those loops, in ESSL and GLSL"),
    ("emulate-built-in-functions", Options::EMULATE_BUILT_IN_FUNCTIONS, "Replace built-ins that drivers get wrong"),
    ("line-directives", Options::LINE_DIRECTIVES.union(Options::SOURCE_PATH), "Write #line, in HLSL"),
    ("intermediate-tree", Options::INTERMEDIATE_TREE, "Print the typed tree"),
    ("dependency-graph", Options::DEPENDENCY_GRAPH.union(Options::TIMING_RESTRICTIONS), "Print what --timing-restrictions follows"),
];

pub fn command() -> Command {
    let files = Arg::new("files").value_name("FILE").value_parser(value_parser!(OsString)).action(ArgAction::Append);
    Command::new("shaderlang")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Validate GLSL ES 1.00 and 3.00 shaders, and translate them to ESSL, GLSL, HLSL, SPIR-V, WGSL or MSL")
        .after_help(
            "The exit status is 0 if all is accepted, 1 if a shader is rejected, and 2 if the call itself fails.",
        )
        .args_override_self(true)
        .arg(files.help("A shader. With none, or for -, standard input is read"))
        .next_help_heading("Input")
        .args(input())
        .next_help_heading("Output")
        .args(output())
        .next_help_heading("Steps")
        .args(steps())
        .next_help_heading("Settings of today's browsers")
        .args(settings().map(|setting| switch(setting.name(), setting.description()).hide_short_help(true)))
        .next_help_heading("GPU [default: a desktop's, with highp and WebGL's extensions]")
        .args(gpu())
        .args(limits().map(limit))
}

fn input() -> [Arg; 4] {
    [
        choice("stage", "STAGE", STAGES, "The stage of every shader [default: from the file's name]").short('s'),
        choice("spec", "SPEC", SPECS, "The rules [default: webgl, or webgl2 for #version 300 es]"),
        valued("define", "NAME[=BODY]", "Define a macro [default body: 1]").short('D').action(ArgAction::Append),
        switch("link", "Check that two shaders make a program; spirv, wgsl, msl and hlsl join them"),
    ]
}

fn output() -> [Arg; 7] {
    let out_file = valued("out-file", "FILE", "Write the code to FILE, if the shader is accepted");
    [
        choice("to", "LANGUAGE", OUTPUTS, "The language of the code").short('t').default_value("essl"),
        out_file.short('o').value_parser(value_parser!(OsString)),
        switch("check", "Only validate").short('c'),
        switch("json", "Print diagnostics, reflection and code as JSON"),
        choice("conventions", "ANGLE", CONVENTIONS, "Which ANGLE to behave like; 309 writes _u before names")
            .default_value("110"),
        choice("coordinates", "HOW", COORDINATES, "How the picture lies in the target, for spirv, wgsl, msl and hlsl")
            .default_value("upright"),
        choice("color", "WHEN", COLORS, "Whether messages have colour").default_value("auto"),
    ]
}

fn steps() -> impl Iterator<Item = Arg> {
    STEPS.iter().map(|&(name, _, help)| switch(name, help)).chain([
        switch("hash-names", "Spell names as webgl_ and a hash"),
        choice("clamping-strategy", "HOW", STRATEGIES, "How an index is clamped").default_value("intrinsic"),
        valued("source-path", "PATH", "The path that #line names [default: FILE]"),
    ])
}

fn gpu() -> [Arg; 5] {
    let extension = |name: &str, help: &str| {
        valued(name, "NAME", help).action(ArgAction::Append).value_parser(|given: &str| {
            let given = given.strip_prefix("GL_").unwrap_or(given);
            let found = gpu::extensions().find(|(name, _)| name.eq_ignore_ascii_case(given));
            found.map(|(_, resource)| resource).ok_or_else(|| format!("it takes one of {}", extension_names(None)))
        })
    };
    let [offered, withheld] = [true, false].map(|is_offered| extension_names(Some(is_offered)));
    [
        switch("minimal-gpu", "Start from the least that OpenGL ES allows"),
        switch("highp", "Give fragment shaders highp").overrides_with("no-highp"),
        switch("no-highp", "Withhold it"),
        extension("extension", "Offer an extension").long_help(format!("Offer an extension: {withheld}")),
        extension("no-extension", "Withhold one").long_help(format!("Withhold an extension: {offered}")),
    ]
}

/// Those that the default GPU offers, those that it withholds, or all.
fn extension_names(is_offered: Option<bool>) -> String {
    let desktop = Gpu::default().resources(Context::Es2);
    let wanted =
        gpu::extensions().filter(|&(_, it)| is_offered.is_none_or(|wanted| wanted == (desktop.get(it) != 0.0)));
    wanted.map(|(name, _)| name).collect::<Vec<&str>>().join(", ")
}

/// The settings that have a flag. `--json` and `--link` ask for reflection.
pub fn settings() -> impl Iterator<Item = Setting> {
    Setting::all().filter(|setting| setting.name() != "reflect")
}

/// The resources that are numbers.
pub fn limits() -> impl Iterator<Item = Resource> {
    Resource::all().filter(|resource| !matches!(resource.kind(), ResourceKind::Switch | ResourceKind::Strategy))
}

fn limit(resource: Resource) -> Arg {
    let default = Gpu::default().resources(Context::Es2).get(resource);
    let arg = valued(resource.name(), "N", &format!("{} [default: {default}]", resource.description()));
    arg.hide_short_help(true).value_parser(move |given: &str| {
        let value = given.parse().ok().filter(|value: &f64| value.is_finite()).ok_or("it takes a number")?;
        let refusal = |error: shaderlang::InvalidResource| error.to_string().replacen(resource.name(), "it", 1);
        Resources::default().set(resource, value).map_err(refusal)?;
        if value < 0.0 && default >= 0.0 { Err("it takes no negative number".to_owned()) } else { Ok(value) }
    })
}

/// `id` is the flag's name, in which `_` stands for `-`.
fn flag(id: &str, help: &str) -> Arg {
    Arg::new(id.to_owned()).long(id.replace('_', "-")).help(help.to_owned())
}

fn switch(id: &str, help: &str) -> Arg {
    flag(id, help).action(ArgAction::SetTrue)
}

fn valued(id: &str, value: &'static str, help: &str) -> Arg {
    flag(id, help).value_name(value).allow_hyphen_values(true)
}

fn choice<T: Copy + Send + Sync>(id: &str, value: &'static str, names: Names<T>, help: &str) -> Arg {
    let parser = PossibleValuesParser::new(names.iter().map(|&(name, _)| name));
    let parser = parser.map(move |given| find(names, &given).expect("clap has checked the name"));
    valued(id, value, help).ignore_case(true).value_parser(parser)
}

/// Case does not matter.
pub fn find<T: Copy>(names: Names<T>, wanted: &str) -> Option<T> {
    names.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|&(_, value)| value)
}
