//! Draws a program and its translations, and holds each drawing to the model.

use shaderlang::{Output, Spec, Translation};

use super::{Outcome, Tools, poison, reflection};
use crate::model::Expected;
use crate::program::{Attachment, Dialect, Program, STAGES, Target, Type};
use crate::report::Failure;
use crate::settings::Settings;
use crate::tools::mesa::{Api, Drawing, Scene};

pub fn judge(tools: &Tools, program: &Program, expected: &Expected) -> Outcome {
    translation(tools, program, Output::Essl, expected)?;
    translation(tools, program, program.settings.desktop.0, expected)?;
    Ok(if expected.needs.rewriting {
        "both translations agree with the model, which rests on zeroing or a limit"
    } else {
        "both translations agree with the model"
    })
}

/// For a program whose translation crashes Mesa: whether its front end at least finds that valid.
pub fn compile_only(tools: &Tools, program: &Program) -> Outcome {
    for output in [Output::Essl, program.settings.desktop.0] {
        for (shader, translation) in translate(program, output)?.iter().enumerate() {
            let compiled = tools.mesa.compile(Api::of(output), shader, translation.code());
            compiled.map_err(|log| Failure::from_log(&format!("Mesa rejects {output:?}"), &log, translation.code()))?;
        }
    }
    Ok("not judged: Mesa compiles a translation, and then crashes")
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
    let (settings, translations) = (&program.settings, translate(program, output)?);
    let colours = program.targets.iter().filter(|target| target.attachment != Attachment::Depth).count();
    let mut sources = translations.each_ref().map(|each| poison::variables(each.code()));
    if settings.spec == Spec::CssShaders {
        sources = css_host(sources, if output == Output::Essl { "mediump " } else { "" });
    } else if program.reads_unset {
        sources = [0, 1].map(|shader| poison::outputs(&sources[shader], shader == 0, colours));
    }
    if output == Output::Essl && settings.spec != Spec::CssShaders {
        let plain = Settings { draw_buffers: settings.draw_buffers, ..Settings::plain(settings.edition) };
        for (translation, stage) in translations.iter().zip(STAGES) {
            if let (None, log) = plain.compile(translation.code(), stage, output)? {
                return Err(Failure::from_log("the library rejects its own ESSL", &log, translation.code()));
            }
        }
    }
    let mut scene = scene(program, Api::of(output), sources);
    reflection::bind(program, &mut scene, &translations)?;
    compare(tools, if output == Output::Essl { "ESSL" } else { "GLSL" }, &scene, expected, &scene.sources.join("\n"))
}

pub fn translate(program: &Program, output: Output) -> Result<[Translation; 2], Failure> {
    let sources = program.sources(Dialect::Library);
    let [vertex, fragment] = [0, 1].map(|shader| program.settings.translate(&sources[shader], STAGES[shader], output));
    Ok([vertex?, fragment?])
}

pub fn scene(program: &Program, api: Api, sources: [String; 2]) -> Scene<'_> {
    let scalar = |target: &Target| Type::of(program.variables[target.variable].ty.base).scalar().expect("a basic type");
    Scene {
        api,
        sources,
        attributes: program.attributes(),
        uniforms: (0..2).flat_map(|shader| program.uniforms(shader)).collect(),
        buffers: (0..2).flat_map(|shader| program.buffers(shader)).collect(),
        targets: program.targets.iter().map(|target| (target.attachment, scalar(target))).collect(),
        points: program.points,
    }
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
    hold_to_model(subject, scene, &drawn, expected, code)
}

pub fn hold_to_model(
    subject: &str,
    scene: &Scene<'_>,
    drawn: &Drawing,
    expected: &Expected,
    code: &str,
) -> Result<(), Failure> {
    for (target, row) in drawn.iter().enumerate() {
        for (pixel, drawn) in row.iter().enumerate() {
            // The pixels between points show one that is too large.
            let point = expected.pixels.get(pixel / 2).filter(|_| pixel % 2 == 0).and_then(Option::as_ref);
            let wanted = point.map(|targets| &targets[target]);
            let is_right = match (wanted, drawn) {
                (Some(wanted), Some(drawn)) => wanted.iter().zip(drawn).all(|(wanted, &drawn)| wanted.allows(drawn)),
                _ => wanted.is_none() && drawn.is_none(),
            };
            if !is_right {
                let wanted =
                    wanted.into_iter().flatten().map(|channel| format!("{} ± {:.1e}", channel.value, channel.error));
                let (attachment, wanted) = (scene.targets[target].0, Vec::from_iter(wanted).join(", "));
                let details = format!("pixel {pixel} of {attachment:?} is {drawn:?}, not [{wanted}]\n{code}");
                return Err(Failure::new(format!("{subject}: a wrong colour"), details));
            }
        }
    }
    Ok(())
}
