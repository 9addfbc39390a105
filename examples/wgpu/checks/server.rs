//! Translates and draws for `.ci/modules` and `difftest`: a JSON request on each line, and a JSON answer on each line.
//!
//! A request with `vertex` and `fragment` translates that pair, and a later one with `size` draws it. A failure is
//! `{"error": ...}`. A number that is not finite is a string. A pixel is `null` where nothing was drawn.

use std::collections::HashMap;
use std::io;

use serde_json::{Value, json};
use shaderlang::{
    Compiler, Coordinates, Options, Output, Resource, Resources, Setting, Settings, Spec, Stage, Translation,
};
use shaderlang_wgpu::{Gpu, Pipeline, Result, Scene, Texture};
use wgpu::{FrontFace, PrimitiveState, PrimitiveTopology};

/// No shader gives this in every channel, but by rare chance.
const BACKGROUND: f64 = 4_873_965.0;

#[derive(Default)]
struct Server {
    gpu: Option<Gpu>,
    module: Translation,
    is_bottom_up: bool,
    pipeline: Option<Pipeline>,
}

fn choose<T: Copy>(given: &Value, choices: &[(&str, T)]) -> Result<T> {
    Ok(choices.iter().find(|(name, _)| given == name).ok_or(format!("{given} is no choice"))?.1)
}

fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn numbers(list: &Value) -> Vec<f64> {
    let number = |item: &Value| item.as_f64().or_else(|| item.as_str()?.parse().ok()).expect("a number");
    list.as_array().into_iter().flatten().map(number).collect()
}

fn sizes<const N: usize>(list: &Value) -> [u32; N] {
    std::array::from_fn(|index| numbers(list)[index] as u32)
}

fn compile(request: &Value, stage: Stage, source: &Value) -> Result<Compiler> {
    let specs = [("gles2", Spec::Gles2), ("webgl", Spec::WebGl), ("gles3", Spec::Gles3), ("webgl2", Spec::WebGl2)];
    let outputs = [("spirv", Output::SpirV), ("wgsl", Output::Wgsl), ("msl", Output::Msl), ("hlsl", Output::Hlsl)];
    // ANGLE's spelling of a name will do too.
    let plain = |name: &str| name.replace('_', "").to_lowercase();
    let (mut resources, mut settings) = (Resources::default(), Settings::default());
    for (name, value) in entries(&request["resources"]) {
        let resource =
            Resource::all().find(|it| plain(it.name()) == plain(name)).ok_or(format!("no resource {name}"))?;
        resources.set(resource, value.as_f64().ok_or("a resource is a number")?)?;
    }
    for (name, value) in entries(&request["settings"]) {
        settings.set(Setting::named(name).ok_or(format!("no setting {name}"))?, value == true);
    }
    if request["bottom_up"] == true {
        settings.coordinates = Coordinates::BottomUp;
    }
    let mut compiler =
        Compiler::new(stage, choose(&request["spec"], &specs)?, choose(&request["to"], &outputs)?, resources);
    compiler.set_settings(settings);
    compiler.compile(source.as_str().ok_or("a shader is a string")?, Options::OBJECT_CODE)?;
    Ok(compiler)
}

fn scene(request: &Value) -> Scene {
    let lists = |key: &str| HashMap::from_iter(entries(&request[key]).map(|(name, it)| (name.clone(), numbers(it))));
    let texture = |given: &Value| Texture {
        size: sizes(&given["size"]),
        levels: given["levels"].as_u64().unwrap_or(1) as u32,
        texels: numbers(&given["texels"]),
        is_filtered: given["filtered"] == true,
        repeats: given["repeats"] == true,
    };
    Scene {
        size: sizes(&request["size"]),
        background: BACKGROUND,
        vertices: request["vertices"].as_u64().unwrap_or(0) as usize,
        attributes: lists("attributes"),
        uniforms: lists("uniforms"),
        textures: entries(&request["textures"]).map(|(name, given)| (name.clone(), texture(given))).collect(),
    }
}

impl Server {
    fn translate(&mut self, request: &Value) -> Result<Value> {
        let vertex = compile(request, Stage::Vertex, &request["vertex"])?;
        let fragment = compile(request, Stage::Fragment, &request["fragment"])?;
        (self.module, self.pipeline) = (vertex.link_module(&fragment)?, None);
        self.is_bottom_up = request["bottom_up"] == true;
        let mut answer = json!({ "log": vertex.log().to_owned() + fragment.log(), "code": self.module.code() });
        if request["wants_spirv"] == true {
            answer["spirv"] = self.module.spirv().into();
        }
        Ok(answer)
    }

    /// Gives the pixels of each location as WebGL would: the bottom row first.
    fn draw(&mut self, request: &Value) -> Result<Value> {
        let gpu = match &mut self.gpu {
            Some(gpu) => gpu,
            none => none.insert(Gpu::open()?),
        };
        let topology =
            if request["points"] == true { PrimitiveTopology::PointList } else { PrimitiveTopology::TriangleList };
        let front_face = if self.is_bottom_up { FrontFace::Cw } else { FrontFace::Ccw };
        let pipeline = match &mut self.pipeline {
            Some(pipeline) => pipeline,
            none => {
                none.insert(gpu.pipeline(&self.module, PrimitiveState { topology, front_face, ..Default::default() })?)
            }
        };
        let scene = scene(request);
        let picture = gpu.draw(pipeline, &scene)?;
        let number = |&number: &f64| if number.is_finite() { json!(number) } else { json!(number.to_string()) };
        let pixel =
            |channels: &[f64; 4]| (*channels != [BACKGROUND; 4]).then(|| Value::from_iter(channels.iter().map(number)));
        let colours = pipeline.layout.outputs.iter().zip(&picture.colours).map(|(output, pixels)| {
            let mut rows: Vec<&[[f64; 4]]> = pixels.chunks(scene.size[0] as usize).collect();
            if !self.is_bottom_up {
                rows.reverse();
            }
            (output.location.to_string(), Value::from_iter(rows.concat().iter().map(pixel)))
        });
        Ok(
            json!({ "colours": Value::from_iter(colours), "depths": Value::from_iter(picture.depths.iter().map(number)) }),
        )
    }
}

fn main() -> Result<()> {
    let mut server = Server::default();
    for line in io::stdin().lines() {
        let request: Value = serde_json::from_str(&line?)?;
        let answer = if request["vertex"].is_string() { server.translate(&request) } else { server.draw(&request) };
        println!("{}", answer.unwrap_or_else(|error| json!({ "error": error.to_string() })));
    }
    Ok(())
}
