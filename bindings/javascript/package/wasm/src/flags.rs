//! The options whose value is a boolean, a number or a name. Each is a flag of the command, in camel case.

use std::fmt::Display;
use std::str::FromStr;
use std::sync::LazyLock;

use shaderlang::report::{Setup, Step};
use shaderlang::{
    ClampingStrategy, Conventions, Coordinates, Options, Output, Resource, ResourceKind, Setting, Spec, Stage,
    UnknownName,
};
use wasm_bindgen::JsValue;

pub struct Choices {
    pub setup: Setup,
    pub stage: Option<Stage>,
    pub steps: Options,
    pub check: bool,
    pub shadertoy: bool,
    pub deny_warnings: bool,
}

impl Default for Choices {
    fn default() -> Choices {
        let mut setup = Setup::default();
        setup.settings.reflect = true;
        Choices { setup, stage: None, steps: Options::empty(), check: false, shadertoy: false, deny_warnings: false }
    }
}

type Apply = dyn Fn(&mut Choices, &JsValue) -> Result<(), String> + Send + Sync;

struct Flag {
    name: String,
    description: &'static str,
    typescript: String,
    apply: Box<Apply>,
}

static FLAGS: LazyLock<Vec<Flag>> = LazyLock::new(|| {
    let steps = Step::ALL
        .iter()
        .map(|step| switch(step.name, step.description, |it, on| it.steps.extend(on.then_some(step.options))));
    let settings = Setting::all()
        .filter(|setting| setting.name() != "reflect")
        .map(|setting| switch(setting.name(), setting.description(), move |it, on| it.setup.settings.set(setting, on)));
    let limits = Resource::all().filter(|it| !matches!(it.kind(), ResourceKind::Switch | ResourceKind::Strategy));
    own_flags().into_iter().chain(steps).chain(settings).chain(limits.map(limit)).collect()
});

#[rustfmt::skip]
fn own_flags() -> [Flag; 12] {
    let highp = Resource::named("fragment_precision_high").expect("the library keeps its resources");
    [
        named("stage", "By default, the stage that the file's name tells.", Stage::ALL, |it, stage| it.stage = Some(stage)),
        named("to", "The language of the code. `essl` by default.", Output::ALL, |it, to| it.setup.output = to),
        named("spec", "The rules. By default `webgl`, or `webgl2` for `#version 300 es`.", Spec::ALL, |it, spec| it.setup.spec = Some(spec)),
        switch("check", "Only validate, and give no code.", |it, on| it.check = on),
        switch("shadertoy", "Complete a fragment shader as Shadertoy does.", |it, on| it.shadertoy = on),
        switch("deny-warnings", "Reject a shader that has a warning.", |it, on| it.deny_warnings = on),
        switch("hash-names", "Spell each name as `webgl_` and a hash.", |it, on| it.setup.hash_names = on),
        named("conventions", "Which ANGLE to behave like. `309` writes `_u` before names.", Conventions::ALL, |it, chosen| it.setup.settings.conventions = chosen),
        named("coordinates", "How the picture lies in the target of `spirv`, `wgsl`, `msl` and `hlsl`.", Coordinates::ALL, |it, chosen| it.setup.settings.coordinates = chosen),
        named("clamping-strategy", "How an index is clamped.", ClampingStrategy::ALL, |it, chosen| it.setup.clamping_strategy = chosen),
        switch("minimal-gpu", "Start from the least that OpenGL ES allows, and not from a desktop's GPU.", |it, on| it.setup.minimal_gpu = on),
        switch("highp", highp.description(), move |it, on| it.setup.set_resource(highp, on.into()).expect("it is a switch")),
    ]
}

/// `others` names the rest of the caller's options, with a space between two.
pub fn set(choices: &mut Choices, name: &str, value: &JsValue, others: &str) -> Result<(), String> {
    if let Some(flag) = FLAGS.iter().find(|flag| flag.name == name) {
        return (flag.apply)(choices, value).map_err(|fault| format!("option '{name}': {fault}"));
    }
    let meant = camel_case(name).to_ascii_lowercase();
    let names = FLAGS.iter().map(|flag| flag.name.as_str()).chain(others.split(' '));
    let distances = names.map(|known| (strsim::osa_distance(&known.to_ascii_lowercase(), &meant), known));
    let nearest = distances.filter(|&(distance, _)| distance <= meant.len().div_ceil(4)).min();
    let hint = match meant.as_str() {
        "output" | "target" => Some("to"),
        _ => nearest.map(|(_, known)| known),
    };
    Err(format!("unknown option '{name}'{}", hint.map(|it| format!("; did you mean '{it}'?")).unwrap_or_default()))
}

pub fn declarations() -> String {
    let field =
        |flag: &Flag| format!("  /** {} */\n  {}?: {} | undefined;\n", flag.description, flag.name, flag.typescript);
    let extensions: Vec<&str> = Resource::all().filter_map(Resource::extension).collect();
    format!(
        "/** Every language that `to` takes. */\nexport const outputs = [{}] as const;\n\
         export type Extension = {};\n\
         export interface Flags {{\n{}}}\n",
        quoted(Output::ALL, ", "),
        quoted(&extensions, " | "),
        FLAGS.iter().map(field).collect::<String>(),
    )
}

fn switch(name: &str, description: &'static str, set: impl Fn(&mut Choices, bool) + Send + Sync + 'static) -> Flag {
    let apply = move |choices: &mut Choices, value: &JsValue| {
        set(choices, value.as_bool().ok_or("it takes true or false")?);
        Ok(())
    };
    Flag { name: camel_case(name), description, typescript: "boolean".to_owned(), apply: Box::new(apply) }
}

fn named<T>(name: &str, description: &'static str, all: &'static [T], set: fn(&mut Choices, T)) -> Flag
where
    T: Display + FromStr<Err = UnknownName> + Sync,
{
    let apply = move |choices: &mut Choices, value: &JsValue| {
        let given = value.as_string().ok_or_else(|| format!("it takes one of {}", quoted(all, ", ")))?;
        set(choices, given.parse().map_err(|error: UnknownName| error.to_string())?);
        Ok(())
    };
    Flag { name: camel_case(name), description, typescript: quoted(all, " | "), apply: Box::new(apply) }
}

fn limit(resource: Resource) -> Flag {
    let apply = move |choices: &mut Choices, value: &JsValue| {
        choices.setup.set_resource(resource, value.as_f64().unwrap_or(f64::NAN)).map_err(|refusal| refusal.to_string())
    };
    let (name, description) = (camel_case(resource.name()), resource.description());
    Flag { name, description, typescript: "number".to_owned(), apply: Box::new(apply) }
}

fn quoted<T: Display>(names: &[T], between: &str) -> String {
    names.iter().map(|name| format!("'{name}'")).collect::<Vec<String>>().join(between)
}

fn camel_case(name: &str) -> String {
    let mut words = name.split(['-', '_']);
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |mut name, word| {
        let mut letters = word.chars();
        name.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        name + letters.as_str()
    })
}
