//! What a file's name says of its shader.

use crate::api::Stage;

impl Stage {
    /// The stage that a file's name tells. Its last word decides, not counting `glsl` or `essl`: `a.vert`,
    /// `a.vs.glsl` and `a_vertex.glsl` are all vertex shaders.
    pub fn of_file(name: &str) -> Option<Stage> {
        let name = name.to_ascii_lowercase();
        match name.rsplit(['.', '_', '-', '/']).find(|word| !matches!(*word, "glsl" | "essl"))? {
            "vert" | "vertex" | "vs" | "vsh" | "vshader" | "glslv" => Some(Stage::Vertex),
            "frag" | "fragment" | "fs" | "fsh" | "fshader" | "glslf" => Some(Stage::Fragment),
            _ => None,
        }
    }
}
