//! What a call has chosen.

use std::path::PathBuf;

use anstream::ColorChoice;
use shaderlang::{Options, Output, Resources, Settings, Spec, Stage};

use crate::gpu::{Context, Gpu};
use crate::input;

pub struct Call {
    /// As they were named: `-` is standard input.
    pub files: Vec<PathBuf>,
    pub stage: Option<Stage>,
    pub spec: Spec,
    pub output: Output,
    pub options: Options,
    pub settings: Settings,
    pub gpu: Gpu,
    pub defines: Vec<(String, String)>,
    pub hash_names: bool,
    pub source_path: Option<String>,
    pub out_file: Option<PathBuf>,
    pub json: bool,
    pub link: bool,
    pub color: ColorChoice,
}

impl Call {
    /// What the GPU offers to this shader.
    pub fn resources(&self, source: &[u8]) -> Resources {
        let is_raised = self.settings.either_version && input::asks_for_version_300(source);
        self.gpu.resources(match self.spec {
            Spec::WebGl2 => Context::WebGl2,
            Spec::WebGl if is_raised => Context::WebGl2,
            Spec::Gles3 => Context::Es3,
            Spec::Gles2 if is_raised => Context::Es3,
            _ => Context::Es2,
        })
    }
}
