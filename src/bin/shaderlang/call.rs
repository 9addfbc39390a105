//! What a call has chosen.

use std::path::PathBuf;

use anstream::ColorChoice;
use shaderlang::report::Setup;
use shaderlang::{Options, Stage};

#[derive(Clone, Copy)]
pub enum MessageFormat {
    Full,
    Short,
}

pub struct Call {
    /// As they were named: `-` is standard input.
    pub files: Vec<PathBuf>,
    pub stage: Option<Stage>,
    pub setup: Setup,
    pub options: Options,
    /// Those for both stages, which name none, come first.
    pub preludes: Vec<(Option<Stage>, PathBuf)>,
    pub shadertoy: bool,
    pub include_folders: Vec<PathBuf>,
    pub depfile: Option<PathBuf>,
    pub deny_warnings: bool,
    pub message_format: MessageFormat,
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
}
