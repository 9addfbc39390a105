//! What a call has chosen.

use std::path::PathBuf;

use anstream::ColorChoice;
use shaderlang::{Options, Output, Resources, Settings, Spec, Stage};

use crate::gpu::{Context, Gpu};

#[derive(Clone, Copy)]
pub enum MessageFormat {
    Full,
    Short,
}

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
    /// Those for both stages, which name none, come first.
    pub preludes: Vec<(Option<Stage>, PathBuf)>,
    pub shadertoy: bool,
    pub include_folders: Vec<PathBuf>,
    pub depfile: Option<PathBuf>,
    pub deny_warnings: bool,
    pub message_format: MessageFormat,
    pub hash_names: bool,
    pub source_path: Option<String>,
    pub out_file: Option<PathBuf>,
    pub json: bool,
    pub link: bool,
    pub color: ColorChoice,
}

impl Call {
    pub fn is_shadertoy(&self, stage: Stage) -> bool {
        self.shadertoy && stage == Stage::Fragment
    }

    /// What the GPU offers to a shader.
    pub fn resources(&self, is_300: bool) -> Resources {
        let is_raised = self.settings.either_version && is_300;
        self.gpu.resources(match self.spec {
            Spec::WebGl2 => Context::WebGl2,
            Spec::WebGl if is_raised => Context::WebGl2,
            Spec::Gles3 => Context::Es3,
            Spec::Gles2 if is_raised => Context::Es3,
            _ => Context::Es2,
        })
    }
}
