//! Runs `glslangValidator`, `spirv-cross` and `spirv-val`.

use std::fs;
use std::process::{Command, Output};

use tempfile::TempDir;

use super::Unavailable;
use crate::settings::{MAX_DRAW_BUFFERS, MAX_VERTEX_ATTRIBS, Settings};

pub const EXTENSIONS: [&str; 2] = ["vert", "frag"];
const CONFIGURATIONS: [&str; 3] = ["free.conf", "appendix_a.conf", "es300.conf"];
const BEYOND_APPENDIX_A: [&str; 9] = [
    "nonInductiveForLoops",
    "whileLoops",
    "doWhileLoops",
    "generalUniformIndexing",
    "generalAttributeMatrixVectorIndexing",
    "generalVaryingIndexing",
    "generalSamplerIndexing",
    "generalVariableIndexing",
    "generalConstantMatrixVectorIndexing",
];

pub struct Glslang {
    folder: TempDir,
}

impl Glslang {
    pub fn start() -> Result<Glslang, Unavailable> {
        let missing = |reason: String| Unavailable { reason, packages: "glslang-tools spirv-cross" };
        for tool in ["glslangValidator", "spirv-cross"] {
            Command::new(tool)
                .arg("--help")
                .output()
                .map_err(|error| missing(format!("cannot run {tool}: {error}")))?;
        }
        let glslang =
            Glslang { folder: TempDir::new().map_err(|error| missing(format!("no temporary folder: {error}")))? };
        // A later line overrides an earlier one.
        let defaults = String::from_utf8_lossy(&glslang.run("glslangValidator", &["-c"]).stdout).into_owned();
        let free = format!("{defaults}\nMaxDrawBuffers 1\nMaxVertexAttribs {MAX_VERTEX_ATTRIBS}\n");
        glslang.write(CONFIGURATIONS[0], &free);
        glslang.write(CONFIGURATIONS[2], format!("{free}MaxDrawBuffers {MAX_DRAW_BUFFERS}\n"));
        glslang.write(CONFIGURATIONS[1], free + &BEYOND_APPENDIX_A.map(|feature| format!("{feature} 0\n")).concat());
        Ok(glslang)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.folder.path().join(name), contents).expect("room in the temporary folder");
    }

    fn run(&self, tool: &str, arguments: &[impl AsRef<std::ffi::OsStr>]) -> Output {
        Command::new(tool).args(arguments).current_dir(self.folder.path()).output().expect("a tool that ran before")
    }

    /// The first error in each GLSL ES shader, if it has one. One process takes them all, since starting is slow.
    pub fn validate(&self, shaders: &[(usize, &str)], settings: &Settings) -> Vec<Option<String>> {
        let names: Vec<String> =
            shaders.iter().enumerate().map(|(index, (shader, _))| format!("{index}.{}", EXTENSIONS[*shader])).collect();
        names.iter().zip(shaders).for_each(|(name, (_, source))| self.write(name, source));
        let configuration = if settings.is_300() { 2 } else { usize::from(settings.checks_appendix_a()) };
        let output = self.run("glslangValidator", &[vec![CONFIGURATIONS[configuration].to_owned()], names].concat());
        if output.status.code().is_none() {
            let (first, second) = shaders.split_at(shaders.len() / 2);
            return if first.is_empty() {
                vec![Some("glslang crashed".into())]
            } else {
                [self.validate(first, settings), self.validate(second, settings)].concat()
            };
        }
        // The log has a file's name on a line of its own, then its messages.
        let (mut errors, mut current) = (vec![None; shaders.len()], 0);
        for line in String::from_utf8_lossy(&output.stdout).lines() {
            if let Some(index) = line.split_once('.').and_then(|(stem, _)| stem.parse().ok()) {
                current = index;
            } else if line.starts_with("ERROR: ") {
                errors[current].get_or_insert_with(|| line.to_owned());
            }
        }
        errors
    }

    /// Turns a vertex and a fragment shader, each with a `main`, into desktop GLSL. The error is a tool's log.
    pub fn hlsl_to_glsl(&self, sources: &[String; 2]) -> Result<[String; 2], String> {
        let names = EXTENSIONS.map(|extension| format!("shader.{extension}"));
        names.iter().zip(sources).for_each(|(name, source)| self.write(name, source));
        let output = self.run("glslangValidator", &["-D", "-V", "-Od", "-e", "main", &names[0], &names[1]]);
        if !output.status.success() {
            return Err(format!("{}{}", String::from_utf8_lossy(&output.stdout), output.status));
        }
        let [vertex, fragment] = EXTENSIONS.map(|extension| self.decompile(&format!("{extension}.spv")));
        Ok([vertex?, fragment?])
    }

    /// It is not if `spirv-val` is missing.
    pub fn is_valid_spirv(&self, module: &[u8]) -> bool {
        self.write("module.spv", module);
        let mut command = Command::new("spirv-val");
        command.args(["--target-env", "vulkan1.1", "module.spv"]).current_dir(self.folder.path());
        command.status().is_ok_and(|status| status.success())
    }

    fn decompile(&self, name: &str) -> Result<String, String> {
        let mut module = fs::read(self.folder.path().join(name)).map_err(|error| error.to_string())?;
        mark_matrix_products(module.as_chunks_mut().0);
        self.write(name, module);
        let output = self.run("spirv-cross", &[name, "--version", "330", "--no-es"]);
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        if output.status.success() {
            Ok(text(&output.stdout).replacen('\n', "\n#define outerProduct matrixCompMult\n", 1))
        } else {
            Err(text(&output.stderr))
        }
    }
}

/// glslang takes `*` on matrices for their product, where HLSL works by component. SPIR-V has no instruction for
/// that, so each becomes an outer product, which is renamed in the GLSL. The host's own `mul` makes no product.
fn mark_matrix_products(words: &mut [[u8; 4]]) {
    const HEADER: usize = 5;
    const MATRIX_TIMES_MATRIX: [u8; 2] = 146_u16.to_le_bytes();
    const OUTER_PRODUCT: [u8; 2] = 147_u16.to_le_bytes();
    let mut next = HEADER;
    while let Some(word) = words.get_mut(next) {
        if word[..2] == MATRIX_TIMES_MATRIX {
            word[..2].copy_from_slice(&OUTER_PRODUCT);
        }
        next += usize::from(u16::from_le_bytes([word[2], word[3]])).max(1);
    }
}
