//! Draws a pair of WebGL shaders over a square with wgpu, and writes a PNG.

use std::fs::{self, File};
use std::process::ExitCode;

use shaderlang::{Compiler, Options, Output, Resources, Spec, Stage};
use shaderlang_wgpu::{Gpu, Result, Scene};

const USAGE: &str = "usage: shaderlang-wgpu VERTEX FRAGMENT OUT.png [UNIFORM=NUMBER,...]...";
const SIDE: u32 = 256;
const CORNERS: [f64; 12] = [-1.0, -1.0, 1.0, -1.0, -1.0, 1.0, -1.0, 1.0, 1.0, -1.0, 1.0, 1.0];

fn translate(stage: Stage, path: &str) -> Result<Compiler> {
    let source = fs::read(path).map_err(|error| format!("cannot read {path}: {error}"))?;
    let mut resources = Resources::default();
    resources.fragment_precision_high = true;
    let mut compiler = Compiler::new(stage, Spec::WebGl2, Output::Wgsl, resources);
    compiler.compile(source, Options::OBJECT_CODE).map_err(|error| format!("{path}:\n{error}"))?;
    Ok(compiler)
}

fn uniform(argument: &str) -> Result<(String, Vec<f64>)> {
    let (name, numbers) = argument.split_once('=').ok_or(USAGE)?;
    let number = |text: &str| Ok(text.parse().map_err(|_| format!("'{text}' in {argument} is not a number"))?);
    Ok((name.to_owned(), numbers.split(',').map(number).collect::<Result<Vec<f64>>>()?))
}

fn run(arguments: &[String]) -> Result<()> {
    let [vertex, fragment, out, uniforms @ ..] = arguments else { return Err(USAGE.into()) };
    let module = translate(Stage::Vertex, vertex)?.link_module(&translate(Stage::Fragment, fragment)?)?;
    let gpu = Gpu::open()?;
    // Triangles whose front is counter-clockwise, as in WebGL.
    let pipeline = gpu.pipeline(&module, wgpu::PrimitiveState::default())?;

    let mut scene = Scene { size: [SIDE; 2], vertices: CORNERS.len() / 2, ..Scene::default() };
    scene.attributes.extend(pipeline.layout.attributes.iter().map(|it| (it.name.clone(), CORNERS.to_vec())));
    scene.uniforms = uniforms.iter().map(|argument| uniform(argument)).collect::<Result<_>>()?;
    let picture = gpu.draw(&pipeline, &scene)?;

    let channels = picture.colours.first().ok_or("the fragment shader gives no colour")?.as_flattened();
    let bytes: Vec<u8> = channels.iter().map(|channel| (channel * 255.0).round() as u8).collect();
    let file = File::create(out).map_err(|error| format!("cannot write {out}: {error}"))?;
    let mut encoder = png::Encoder::new(file, SIDE, SIDE);
    encoder.set_color(png::ColorType::Rgba);
    Ok(encoder.write_header()?.write_image_data(&bytes)?)
}

fn main() -> ExitCode {
    match run(&std::env::args().skip(1).collect::<Vec<String>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
