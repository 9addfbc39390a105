//! The command's flags. Those for settings, limits and extensions come from the library's tables.

use std::ffi::OsString;
use std::fmt::Display;
use std::str::FromStr;

use anstream::ColorChoice;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, Command, ValueHint, value_parser};
use clap_complete::Shell;
use shaderlang::report::{Setup, Step};
use shaderlang::{
    ClampingStrategy, Conventions, Coordinates, Output, Resource, ResourceKind, Setting, Spec, Stage, UnknownName,
};

use crate::call::MessageFormat;

/// Each value of a choice, under its name on the command line.
type Names<T> = &'static [(&'static str, T)];

const FORMATS: Names<MessageFormat> = &[("full", MessageFormat::Full), ("short", MessageFormat::Short)];
const COLORS: Names<ColorChoice> =
    &[("auto", ColorChoice::Auto), ("always", ColorChoice::Always), ("never", ColorChoice::Never)];

pub fn command() -> Command {
    let files = Arg::new("files").value_name("FILE").value_parser(value_parser!(OsString)).action(ArgAction::Append);
    Command::new("shaderlang")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Validate GLSL ES 1.00 and 3.00 shaders, and translate them to ESSL, GLSL, HLSL, SPIR-V, WGSL or MSL")
        .after_help(
            "The exit status is 0 if all is accepted, 1 if a shader is rejected, and 2 if the call itself fails.",
        )
        .args_override_self(true)
        .arg(
            files
                .value_hint(ValueHint::AnyPath)
                .help("A shader, or a folder of them. With none, or for -, standard input is read"),
        )
        .arg(valued("completions", "SHELL", "Print completions for a shell").value_parser(value_parser!(Shell)))
        .arg(switch("man-page", "Print the manual page"))
        .next_help_heading("Input")
        .args(input())
        .next_help_heading("Output")
        .args(output())
        .next_help_heading("Steps")
        .args(steps())
        .next_help_heading("Settings of today's browsers")
        .args(settings().map(setting))
        .next_help_heading("GPU [default: a desktop's, with highp and WebGL's extensions]")
        .args(gpu())
        .args(limits().map(limit))
}

fn input() -> [Arg; 9] {
    [
        named("stage", "STAGE", Stage::ALL, "The stage of every shader [default: from the file's name]").short('s'),
        named("spec", "SPEC", Spec::ALL, "The rules [default: webgl, or webgl2 for #version 300 es]"),
        valued("define", "NAME[=BODY]", "Define a macro [default body: 1]").short('D').action(ArgAction::Append),
        paths("include", "FOLDER", "Turn on #include, for files under FOLDER or the shader's own")
            .short('I')
            .value_hint(ValueHint::DirPath),
        paths("prelude", "FILE", "Put FILE before each shader, but after its #version"),
        paths("vertex-prelude", "FILE", "The same, for vertex shaders"),
        paths("fragment-prelude", "FILE", "The same, for fragment shaders"),
        switch("shadertoy", "Complete each fragment shader as Shadertoy does"),
        switch("link", "Check that two shaders make a program; spirv, wgsl, msl and hlsl join them"),
    ]
}

fn output() -> [Arg; 10] {
    [
        named("to", "LANGUAGE", Output::ALL, "The language of the code").short('t').default_value("essl"),
        path("out-file", "FILE", "Write the code to FILE, if the shader is accepted").short('o'),
        path("depfile", "FILE", "List the files that were read in FILE, for Make or Ninja"),
        switch("deny-warnings", "Reject a shader that has a warning"),
        choice("message-format", "FORMAT", FORMATS, "short gives one line for each message").default_value("full"),
        switch("check", "Only validate").short('c'),
        switch("json", "Print diagnostics, reflection and code as JSON"),
        named("conventions", "ANGLE", Conventions::ALL, "Which ANGLE to behave like; 309 writes _u before names")
            .default_value("110"),
        named(
            "coordinates",
            "HOW",
            Coordinates::ALL,
            "How the picture lies in the target, for spirv, wgsl, msl and hlsl",
        )
        .default_value("upright"),
        choice("color", "WHEN", COLORS, "Whether messages have colour").default_value("auto"),
    ]
}

fn steps() -> impl Iterator<Item = Arg> {
    Step::ALL.iter().map(|step| switch(step.name, step.description)).chain([
        switch("hash-names", "Spell names as webgl_ and a hash"),
        named("clamping-strategy", "HOW", ClampingStrategy::ALL, "How an index is clamped").default_value("intrinsic"),
        valued("source-path", "PATH", "The path that #line names [default: FILE]"),
    ])
}

fn gpu() -> [Arg; 5] {
    let extension = |name: &str, help: &str| {
        valued(name, "NAME", help).action(ArgAction::Append).value_parser(|given: &str| {
            Resource::of_extension(given).ok_or_else(|| format!("it takes one of {}", extension_names(None)))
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
    let desktop = Setup::default().resources(false);
    let wanted = Resource::all().filter(|&it| is_offered.is_none_or(|wanted| wanted == (desktop.get(it) != 0.0)));
    wanted.filter_map(Resource::extension).collect::<Vec<&str>>().join(", ")
}

/// The settings that have a flag. `--json` and `--link` ask for reflection.
pub fn settings() -> impl Iterator<Item = Setting> {
    Setting::all().filter(|setting| setting.name() != "reflect")
}

fn setting(setting: Setting) -> Arg {
    let arg = switch(setting.name(), setting.description());
    // That one is for authors, not for browsers.
    if setting.name() == "lint" { arg.help_heading("Output") } else { arg.hide_short_help(true) }
}

/// The resources that are numbers.
pub fn limits() -> impl Iterator<Item = Resource> {
    Resource::all().filter(|resource| !matches!(resource.kind(), ResourceKind::Switch | ResourceKind::Strategy))
}

fn limit(resource: Resource) -> Arg {
    let default = Setup::default().resources(false).get(resource);
    let arg = valued(resource.name(), "N", &format!("{} [default: {default}]", resource.description()));
    arg.hide_short_help(true).value_parser(move |given: &str| {
        let value = given.parse().map_err(|_| "it takes a number")?;
        Setup::default().set_resource(resource, value).map(|()| value).map_err(|refusal| refusal.to_string())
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

fn path(id: &str, value: &'static str, help: &str) -> Arg {
    valued(id, value, help).value_parser(value_parser!(OsString)).value_hint(ValueHint::FilePath)
}

fn paths(id: &str, value: &'static str, help: &str) -> Arg {
    path(id, value, help).action(ArgAction::Append)
}

/// A choice among values that the library names.
fn named<T>(id: &str, value: &'static str, all: &[T], help: &str) -> Arg
where
    T: Copy + Display + FromStr<Err = UnknownName> + Send + Sync + 'static,
{
    let short_forms = ["vert", "frag"].into_iter().filter(|name| name.parse::<T>().is_ok()).map(PossibleValue::new);
    let names = all.iter().map(|it| PossibleValue::new(it.to_string())).chain(short_forms);
    let parser = PossibleValuesParser::new(names).try_map(|given| given.parse::<T>());
    valued(id, value, help).ignore_case(true).value_parser(parser)
}

fn choice<T: Copy + Send + Sync>(id: &str, value: &'static str, names: Names<T>, help: &str) -> Arg {
    let parser = PossibleValuesParser::new(names.iter().map(|&(name, _)| name));
    let parser = parser.map(move |given| find(names, &given).expect("clap has checked the name"));
    valued(id, value, help).ignore_case(true).value_parser(parser)
}

/// Case does not matter.
fn find<T: Copy>(names: Names<T>, wanted: &str) -> Option<T> {
    names.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|&(_, value)| value)
}
