//! What the npm package calls: a thin caller of the library's public API. Results cross as JSON.

mod flags;

use serde_json::json;
use shaderlang::report::{Lack, Message, Program, Report};
use shaderlang::{Input, Options, Resource, SourceFile, Stage};
use wasm_bindgen::prelude::*;

use crate::flags::Choices;

#[wasm_bindgen]
extern "C" {
    pub type TypeError;
    #[wasm_bindgen(constructor)]
    fn new(message: &str) -> TypeError;

    pub type Includes;
    /// Gives a file's name and text, or only why there is none. It never throws.
    #[wasm_bindgen(method)]
    fn find(this: &Includes, name: &str, from: &str) -> Vec<String>;
}

/// The options of one call, and then that call.
#[wasm_bindgen]
#[derive(Default)]
pub struct Call {
    choices: Choices,
    /// Those for both stages name none.
    preludes: Vec<(Option<Stage>, SourceFile)>,
    includes: Option<Includes>,
}

#[wasm_bindgen]
impl Call {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Call {
        Call::default()
    }

    /// Sets an option whose value is a boolean, a number or a name. `others` are the options that it is not used for.
    pub fn set(&mut self, name: &str, value: &JsValue, others: &str) -> Result<(), TypeError> {
        flags::set(&mut self.choices, name, value, others).map_err(|message| TypeError::new(&message))
    }

    pub fn define(&mut self, name: String, body: String) {
        self.choices.setup.defines.push((name, body));
    }

    pub fn offer(&mut self, extension: &str, is_offered: bool) -> Result<(), TypeError> {
        let Some(resource) = Resource::of_extension(extension) else {
            let names = Resource::all().filter_map(Resource::extension).collect::<Vec<&str>>().join(", ");
            return Err(wrong("extensions", format!("'{extension}' is not one of {names}")));
        };
        self.choices.setup.set_resource(resource, is_offered.into()).map_err(|refusal| wrong("extensions", refusal))
    }

    pub fn prelude(&mut self, stage: &str, name: &str, text: &str) {
        self.preludes.push((stage.parse().ok(), SourceFile::new(name, text)));
    }

    pub fn include(&mut self, includes: Includes) {
        self.includes = Some(includes);
    }

    /// A report, and the extras of its messages.
    pub fn compile(&self, name: &str, text: &str) -> Result<String, TypeError> {
        let stage = self.stage(name)?;
        let input = self.input(stage, name, text);
        let mut compiler = self.choices.setup.compiler(stage, &input);
        let report = self.finish(compiler.report(input, self.options()))?;
        Ok(to_json(serde_json::to_string(&(&report, extras(&report.messages)))))
    }

    /// The same for the vertex shader, the fragment shader and their linking.
    pub fn link(
        &self,
        vertex_name: &str,
        vertex: &str,
        fragment_name: &str,
        fragment: &str,
    ) -> Result<String, TypeError> {
        if self.choices.stage.is_some() {
            return Err(wrong("stage", "link takes a vertex shader and then a fragment shader, and no stage"));
        }
        let vertex = self.input(Stage::Vertex, vertex_name, vertex);
        let fragment = self.input(Stage::Fragment, fragment_name, fragment);
        let mut one = self.choices.setup.compiler(Stage::Vertex, &vertex);
        let mut other = self.choices.setup.compiler(Stage::Fragment, &fragment);
        let vertex = self.finish(one.report(vertex, self.options()))?;
        let program = Program::link(vertex, self.finish(other.report(fragment, self.options()))?);
        let [vertex, fragment] = [&program.vertex, &program.fragment].map(|report| (report, extras(&report.messages)));
        Ok(to_json(serde_json::to_string(&(vertex, fragment, (&program, extras(&program.messages))))))
    }

    pub fn flatten(&self, name: &str, text: &str) -> Result<Option<String>, TypeError> {
        let stage = self.stage(name)?;
        Ok(self.choices.setup.flatten(stage, self.input(stage, name, text)))
    }
}

impl Call {
    fn stage(&self, file: &str) -> Result<Stage, TypeError> {
        let stage = self.choices.stage.or(Stage::of_file(file)).or(self.choices.shadertoy.then_some(Stage::Fragment));
        stage.ok_or_else(|| wrong("stage", format!("give 'vertex' or 'fragment', as the name {file} tells no stage")))
    }

    fn options(&self) -> Options {
        let code = if self.choices.check { Options::empty() } else { Options::OBJECT_CODE };
        self.choices.steps | code | Options::ATTRIBUTES_UNIFORMS
    }

    fn input(&self, stage: Stage, name: &str, text: &str) -> Input<'_> {
        let mut input = Input::new(SourceFile::new(name, text));
        let preludes = self.preludes.iter().filter(|(only, _)| only.is_none_or(|only| only == stage));
        input.preludes = preludes.map(|(_, file)| file.clone()).collect();
        input.shadertoy = self.choices.shadertoy && stage == Stage::Fragment;
        if let Some(includes) = &self.includes {
            input.resolver = Some(Box::new(|name: &str, from: &str| match &includes.find(name, from)[..] {
                [name, text] => Ok(SourceFile::new(name, text)),
                reason => Err(reason.concat()),
            }));
        }
        input
    }

    fn finish<'a>(&self, mut report: Report<'a>) -> Result<Report<'a>, TypeError> {
        if let Some(fault) = report.fault_of_define() {
            return Err(wrong("defines", fault));
        }
        for message in &mut report.messages {
            let offer = |name: &str| format!("the option extensions: {{ {name}: true }} offers it");
            message.help.extend(message.withheld_extension.map(offer));
            message.help.extend(remedy(message).map(|(option, help)| format!("the option {option} {help}")));
        }
        if self.choices.deny_warnings {
            report.deny_warnings();
        }
        Ok(report)
    }
}

/// The stage that a file's name tells.
#[wasm_bindgen]
pub fn stage_of(file: &str) -> Option<String> {
    Stage::of_file(file).map(|stage| stage.to_string())
}

/// TypeScript for all that comes from the library's tables.
#[wasm_bindgen]
pub fn declarations() -> String {
    flags::declarations()
}

/// The option that supplies what a shader lacks, and what to say of it.
fn remedy(message: &Message) -> Option<(&'static str, &'static str)> {
    match message.lack? {
        Lack::Includes => Some(("include", "turns on #include")),
        Lack::Shadertoy => Some(("shadertoy", "completes what is written for Shadertoy")),
        Lack::Prelude => Some(("prelude", "supplies what an engine such as three.js declares")),
        _ => None,
    }
}

fn extras(messages: &[Message]) -> Vec<serde_json::Value> {
    let lacks = |message: &Message| remedy(message).map(|(option, _)| option);
    messages.iter().map(|message| json!({ "rendered": message.render(false), "lacks": lacks(message) })).collect()
}

fn to_json(json: serde_json::Result<String>) -> String {
    json.expect("a report has only keys that are strings")
}

fn wrong(option: &str, fault: impl std::fmt::Display) -> TypeError {
    TypeError::new(&format!("option '{option}': {fault}"))
}
