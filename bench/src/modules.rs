//! Times the outputs that go through naga, and `glslangValidator -V` on the shaders that it can take.

use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{fs, io};

use shaderlang::{Compiler, Options, Output, Resources, Spec, Stage};

use crate::error::Fallible;
use crate::shader::{Kind, Shader};
use crate::times::Times;

const OUTPUTS: [(Output, &str); 4] =
    [(Output::SpirV, "SPIR-V"), (Output::Wgsl, "WGSL"), (Output::Msl, "MSL"), (Output::Hlsl, "HLSL")];

/// It makes SPIR-V from no ESSL before 3.10, and these let it take loose uniforms and no locations.
const GLSLANG_FLAGS: [&str; 6] = ["-V", "-R", "--auto-map-bindings", "--auto-map-locations", "--glsl-version", "310es"];

pub struct Row {
    pub name: &'static str,
    /// Of the shaders that were translated.
    pub times: Times,
}

pub fn ours(shaders: &[Shader], rounds: usize) -> Vec<Row> {
    let row = |(output, name): (Output, &'static str)| {
        let mut compilers: [Option<Compiler>; Kind::COUNT] = Default::default();
        time(name, shaders, rounds, |shader| {
            let compiler = compilers[shader.kind.index()].get_or_insert_with(|| compiler(shader.kind, output));
            compiler.compile(&shader.source, Options::OBJECT_CODE).is_ok()
        })
    };
    OUTPUTS.map(row).into()
}

/// Its row, in one round, and what it takes for an empty shader. `None` if it is not installed.
pub fn glslang(shaders: &[Shader], rounds: usize) -> Fallible<Option<(Row, f64)>> {
    let folder = tempfile::tempdir()?;
    let (empty, module) = (folder.path().join("empty.vert"), folder.path().join("out.spv"));
    fs::write(&empty, "#version 300 es\nvoid main() {}\n")?;
    let run = |path: &Path| {
        let mut command = Command::new("glslangValidator");
        command.args(GLSLANG_FLAGS).args([OsStr::new("-o"), module.as_os_str(), path.as_os_str()]);
        command.stdout(Stdio::null()).stderr(Stdio::null()).status()
    };
    let mut start_up = Times::new(1);
    for _ in 0..rounds {
        match start_up.take(0, || run(&empty)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            status => status?,
        };
    }
    let accepts = |shader: &Shader| shader.kind.is_webgl2 && run(&shader.path).is_ok_and(|status| status.success());
    Ok(Some((time("glslangValidator -V", shaders, 1, accepts), start_up.mean())))
}

fn time(name: &'static str, all: &[Shader], rounds: usize, mut compile: impl FnMut(&Shader) -> bool) -> Row {
    let shaders: Vec<&Shader> = all.iter().filter(|shader| compile(shader)).collect();
    let mut times = Times::new(shaders.len());
    for (number, shader) in (0..rounds).flat_map(|_| shaders.iter().enumerate()) {
        times.take(number, || compile(shader));
    }
    Row { name, times }
}

fn compiler(kind: Kind, output: Output) -> Compiler {
    let stage = if kind.is_fragment { Stage::Fragment } else { Stage::Vertex };
    let spec = if kind.is_webgl2 { Spec::WebGl2 } else { Spec::WebGl };
    let mut gpu = Resources::default();
    gpu.max_draw_buffers = 8;
    (gpu.fragment_precision_high, gpu.oes_standard_derivatives) = (true, true);
    (gpu.ext_draw_buffers, gpu.ext_frag_depth) = (true, true);
    Compiler::new(stage, spec, output, gpu)
}
