//! Draws a program's SPIR-V or WGSL through wgpu on lavapipe, and holds the drawing to the model.

use serde_json::{Map, Value, json};
use shaderlang::{ClampingStrategy, Resource, Setting};

use super::{Outcome, Tools, drawing};
use crate::generate::{Purpose, generate, repair};
use crate::model::textures::{TEXTURES, Texture, is_filtered};
use crate::model::{Expected, Number};
use crate::program::{Attachment, Base, Dialect, Image, Leaf, Program, WIDTH};
use crate::report::Failure;
use crate::settings::Edition;
use crate::tools::mesa::{Api, Drawing, Scene};

pub fn program(seed: u64, edition: Edition) -> Program {
    let mut programs = (0..).map(|attempt: u64| generate(seed + (attempt << 32), Purpose::Glsl, edition));
    programs.find_map(|program| repair(adapt(program))).expect("the attempts have no end")
}

fn adapt(mut program: Program) -> Program {
    program.repeats_integer_volumes = true;
    // A point of one pixel on lavapipe is not quite what it is on softpipe.
    for variable in &mut program.variables {
        match variable.name.as_str() {
            "gl_PointCoord" => variable.input = vec![0.5; 2],
            "gl_FrontFacing" => variable.input = vec![1.0],
            _ => {}
        }
    }
    program
}

pub fn judge(tools: &Tools, program: &Program, expected: &Expected) -> Outcome {
    let (settings, scene) = (&program.settings, drawing::scene(program, Api::Es, program.sources(Dialect::Library)));
    // These two choices mean nothing to a module, so they pick its language and its coordinates.
    let is_wgsl = settings.hashing && !scene.sources[1].contains("gl_PointCoord");
    let bottom_up = settings.clamping == ClampingStrategy::Function;
    let (to, subject) = if is_wgsl { ("wgsl", "WGSL") } else { ("spirv", "SPIR-V") };
    let resources = settings.resources();
    let translation = json!({
        "vertex": scene.sources[0],
        "fragment": scene.sources[1],
        "spec": format!("{:?}", settings.spec).to_lowercase(),
        "to": to,
        "bottom_up": bottom_up,
        "resources": Value::from_iter(Resource::all().map(|it| (it.name(), resources.get(it)))),
        "settings": Value::from_iter(Setting::all().map(|it| (it.name(), settings.today.get(it)))),
    });
    let module = tools.server.ask(&translation).map_err(|log| Failure::from_log("the library rejects it", &log, ""))?;
    let code = module["code"].as_str().unwrap_or_default();
    let answer = match tools.server.ask(&inputs(&scene)) {
        Err(log) if log.contains("ended with signal") && is_valid_spirv(tools, translation) => {
            return Ok("not judged: lavapipe crashes on a module that spirv-val passes");
        }
        answer => answer.map_err(|log| Failure::from_log(&format!("wgpu rejects {subject}"), &log, code))?,
    };
    let hold = |drawn: &Drawing| drawing::hold_to_model(subject, &scene, drawn, expected, code);
    match hold(&pixels(&scene, &answer)) {
        Ok(()) => Ok(if is_wgsl { "WGSL agrees with the model" } else { "SPIR-V agrees with the model" }),
        Err(_) if draw_apart(tools, &scene).is_some_and(|drawn| hold(&drawn).is_ok()) => {
            Ok("not judged: on lavapipe one point's attributes change another's colour")
        }
        Err(failure) => Err(failure),
    }
}

/// Takes each point from a draw in which all have its attributes, but for the first, which is their place.
fn draw_apart(tools: &Tools, scene: &Scene<'_>) -> Option<Drawing> {
    let mut whole = Drawing::new();
    for point in 0..scene.points {
        let mut request = inputs(scene);
        for leaf in &scene.attributes[1..] {
            let own = leaf.values.chunks(leaf.values.len() / scene.points).nth(point)?;
            request["attributes"][&leaf.name] = numbers(own.repeat(scene.points));
        }
        let drawn = pixels(scene, &tools.server.ask(&request).ok()?);
        if whole.is_empty() {
            whole.clone_from(&drawn);
        }
        whole.iter_mut().zip(drawn).for_each(|(row, drawn)| row[2 * point] = drawn[2 * point]);
    }
    Some(whole)
}

fn is_valid_spirv(tools: &Tools, mut translation: Value) -> bool {
    (translation["to"], translation["wants_spirv"]) = ("spirv".into(), true.into());
    let Ok(module) = tools.server.ask(&translation) else { return false };
    let words = module["spirv"].as_array().into_iter().flatten().filter_map(Value::as_u64);
    tools.glslang.is_valid_spirv(&Vec::from_iter(words.flat_map(|word| (word as u32).to_le_bytes())))
}

fn numbers(values: impl IntoIterator<Item = f64>) -> Value {
    values.into_iter().map(|value| if value.is_finite() { json!(value) } else { json!(value.to_string()) }).collect()
}

fn inputs(scene: &Scene<'_>) -> Value {
    let entry = |name: String, leaf: &Leaf<'_>| (name, numbers(leaf.values.iter().copied()));
    let (mut uniforms, mut textures) = (Map::new(), Map::new());
    for leaf in &scene.uniforms {
        if !matches!(leaf.ty.base, Base::Sampler(_)) {
            uniforms.extend([entry(leaf.name.clone(), leaf)]);
            continue;
        }
        for (index, &unit) in leaf.values.iter().enumerate() {
            let name = leaf.ty.length.map_or(leaf.name.clone(), |_| format!("{}[{index}]", leaf.name));
            textures.insert(name, texture(&TEXTURES[unit as usize]));
        }
    }
    for buffer in &scene.buffers {
        let block = buffer.element.map_or(buffer.name.clone(), |element| format!("{}[{element}]", buffer.name));
        for leaf in &buffer.leaves {
            let member = leaf.name.strip_prefix(&format!("{}.", buffer.name)).unwrap_or(&leaf.name);
            uniforms.extend([entry(format!("{block}.{member}"), leaf)]);
        }
    }
    let attributes = Value::from_iter(scene.attributes.iter().map(|leaf| entry(leaf.name.clone(), leaf)));
    json!({ "size": [WIDTH, 1], "points": true, "vertices": scene.points, "attributes": attributes, "uniforms": uniforms, "textures": textures })
}

fn texture(texture: &Texture) -> Value {
    let size = |level: usize| match texture.sampler.0 {
        Image::Cube => [1, 1, 6],
        Image::Flat | Image::Volume | Image::Layers => [0, 1, 2].map(|axis| texture.side(axis, level)),
    };
    let (levels, channels) = (1 + usize::from(texture.has_levels), if texture.sampler.is_shadow() { 1 } else { 4 });
    let texels = (0..levels).flat_map(|level| {
        let [width, height, depth] = size(level);
        (0..width * height * depth).flat_map(move |index| {
            let steps = [index % width, index / width % height, level, index / (width * height)];
            texture.texel(steps.map(|count| Number::exact(count as f64))).into_iter().take(channels)
        })
    });
    json!({ "size": size(0), "levels": levels, "texels": numbers(texels.map(|it| it.value)), "filtered": is_filtered(texture.sampler) })
}

fn pixels(scene: &Scene<'_>, answer: &Value) -> Drawing {
    let number = |it: &Value| it.as_f64().or_else(|| it.as_str()?.parse().ok()).unwrap_or(f64::NAN);
    let is_drawn =
        |pixel: usize| answer["colours"].as_object().is_some_and(|all| all.values().any(|row| !row[pixel].is_null()));
    let read = |attachment: Attachment, pixel: usize| match attachment {
        Attachment::Depth => is_drawn(pixel).then(|| [number(&answer["depths"][pixel]); 4]),
        Attachment::Colour(location) => {
            let channels = answer["colours"][location.to_string()][pixel].as_array()?;
            Some(std::array::from_fn(|channel| number(&channels[channel])))
        }
    };
    scene.targets.iter().map(|&(attachment, _)| (0..WIDTH).map(|pixel| read(attachment, pixel)).collect()).collect()
}
