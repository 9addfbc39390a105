//! Draws a program and its translations, and holds each drawing to the model.

use shaderlang::{Output, Spec, Translation, Variable};

use super::{Failure, Outcome, Tools, is_drawable};
use crate::model::Expected;
use crate::program::{Dialect, Leaf, Program, STAGES, Storage};
use crate::settings::Settings;
use crate::tools::mesa::{Api, BACKGROUND, Scene};

pub fn judge(tools: &Tools, program: &Program, expected: &Expected) -> Outcome {
    translation(tools, program, Output::Essl, expected)?;
    translation(tools, program, Output::Glsl, expected)?;
    Ok(match is_drawable(program, expected).then(|| original(tools, program, expected)) {
        Some(Ok(())) => "the original and both translations agree with the model",
        Some(Err(_)) => "both translations agree with the model; Mesa fails on the original",
        None => "both translations agree with the model; the original needs translating",
    })
}

/// Draws the source, which the library has not touched.
pub fn original(tools: &Tools, program: &Program, expected: &Expected) -> Result<(), Failure> {
    let dialect = if expected.needs.clamping { Dialect::MesaWithClamps } else { Dialect::Mesa };
    let mut scene = scene(program, Api::Es, program.sources(dialect));
    if program.settings.spec == Spec::CssShaders {
        scene.sources =
            css_host(scene.sources.map(|source| format!("#define main css_main\n{source}#undef main\n")), "mediump ");
    }
    compare(tools, "the original", &scene, expected, "")
}

/// Draws the ESSL or GLSL translation, with its inputs set by the names that reflection gives.
pub fn translation(tools: &Tools, program: &Program, output: Output, expected: &Expected) -> Result<(), Failure> {
    let [vertex, fragment] = translate(program, output)?;
    let (api, precision) = if output == Output::Essl { (Api::Es, "mediump ") } else { (Api::Desktop, "") };
    let mut scene = scene(program, api, [&vertex, &fragment].map(|each| poison(each.code())));
    if output == Output::Essl && program.settings.spec != Spec::CssShaders {
        for (translation, stage) in [&vertex, &fragment].into_iter().zip(STAGES) {
            if let (None, log) = Settings::PLAIN.compile(translation.code(), stage, output)? {
                return Err(Failure::from_log("the library rejects its own ESSL", &log, translation.code()));
            }
        }
    }
    if program.settings.spec == Spec::CssShaders {
        scene.sources = css_host(scene.sources, precision);
    }
    rename(&mut scene.attributes, vertex.attributes())?;
    rename(&mut scene.uniforms, &[vertex.uniforms(), fragment.uniforms()].concat())?;
    compare(tools, &format!("{output:?}"), &scene, expected, &scene.sources.join("\n"))
}

pub fn translate(program: &Program, output: Output) -> Result<[Translation; 2], Failure> {
    let sources = program.sources(Dialect::Library);
    let [vertex, fragment] = [0, 1].map(|shader| program.settings.translate(&sources[shader], STAGES[shader], output));
    Ok([vertex?, fragment?])
}

pub fn scene(program: &Program, api: Api, sources: [String; 2]) -> Scene<'_> {
    let attributes = program.globals(0, Storage::Attribute);
    let attributes =
        attributes.map(|each| Leaf { name: each.name.clone(), ty: each.ty, values: &each.input }).collect();
    let uniforms = (0..2).flat_map(|shader| program.uniforms(shader)).collect();
    Scene { api, sources, attributes, uniforms, points: program.points }
}

/// Gives each leaf its mapped name. Reflection must list exactly these, in this order.
pub fn rename(leaves: &mut [Leaf<'_>], listed: &[Variable]) -> Result<(), Failure> {
    let entry = |leaf: &Leaf<'_>| {
        (format!("{}{}", leaf.name, leaf.ty.length.map_or("", |_| "[0]")), leaf.ty.length.unwrap_or(1))
    };
    if !leaves.iter().map(entry).eq(listed.iter().map(|each| (each.name.clone(), each.size as usize))) {
        return Err(Failure::new("reflection does not list what is declared".into(), format!("{listed:#?}")));
    }
    for (leaf, listed) in leaves.iter_mut().zip(listed) {
        leaf.name = listed.mapped_name.strip_suffix("[0]").unwrap_or(&listed.mapped_name).to_owned();
    }
    Ok(())
}

/// Gives a value to what the code leaves unset, which Mesa would often make zero by luck.
pub fn poison(code: &str) -> String {
    let is_basic = |ty: &str| {
        ["float", "int", "bool"].contains(&ty)
            || ty.strip_suffix(['2', '3', '4']).is_some_and(|stem| ["vec", "ivec", "bvec", "mat"].contains(&stem))
    };
    let (mut poisoned, mut in_struct) = (String::new(), false);
    for line in code.lines() {
        in_struct = (in_struct || line.split(' ').any(|word| word == "struct")) && !line.contains('}');
        let words: Vec<&str> =
            line.split_whitespace().filter(|word| !["lowp", "mediump", "highp"].contains(word)).collect();
        poisoned += &match (&words[..], line.strip_suffix(';')) {
            ([ty, name], Some(declaration)) if !in_struct && is_basic(ty) && !name.contains(['[', '(']) => {
                format!("{declaration} = {ty}(77);\n")
            }
            _ => line.replace("(out ", "(inout ").replace(", out ", ", inout ") + "\n",
        };
    }
    poisoned
}

/// What a host of CSS filters puts around the code.
fn css_host([vertex, fragment]: [String; 2], precision: &str) -> [String; 2] {
    let (version, fragment) =
        fragment.split_at(if fragment.starts_with("#version") { "#version 120\n".len() } else { 0 });
    [
        format!("{vertex}\nvoid main() {{ css_main(); }}\n"),
        format!(
            "{version}{precision}vec4 css_MixColor;\n{fragment}\nvoid main() {{ css_main(); gl_FragColor = css_MixColor; }}\n"
        ),
    ]
}

/// `code` is what a failure shows.
pub fn compare(
    tools: &Tools,
    subject: &str,
    scene: &Scene<'_>,
    expected: &Expected,
    code: &str,
) -> Result<(), Failure> {
    let drawn =
        tools.mesa.draw(scene).map_err(|log| Failure::from_log(&format!("Mesa rejects {subject}"), &log, code))?;
    for (point, (drawn, wanted)) in drawn.iter().zip(&expected.pixels).enumerate() {
        let is_right = match wanted {
            Some(wanted) => wanted.iter().zip(drawn).all(|(wanted, &drawn)| wanted.allows(drawn)),
            None => *drawn == BACKGROUND,
        };
        if !is_right {
            let wanted =
                wanted.map(|colour| colour.map(|channel| format!("{} ± {:.1e}", channel.value, channel.error)));
            let details = format!("point {point} is {drawn:?}, not {wanted:?}\n{code}");
            return Err(Failure::new(format!("{subject}: a wrong colour"), details));
        }
    }
    Ok(())
}
