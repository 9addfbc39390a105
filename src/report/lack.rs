//! Tells a shader that is wrong from one that something else was meant to complete.

use super::Message;
use super::span::is_word_byte;
use crate::api::Input;
use crate::base::diagnostic::Severity;
use crate::front::preprocess::shadertoy;

/// What an [`Input`] can supply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Lack {
    /// A resolver, for `#include`.
    Includes,
    /// Shadertoy's uniforms and `main`.
    Shadertoy,
    /// What an engine declares, such as `projectionMatrix`.
    Prelude,
}

/// What three.js, and then Babylon.js and PlayCanvas, declare for their users.
#[rustfmt::skip]
const ENGINES_NAMES: &[&str] = &[
    "projectionMatrix", "modelViewMatrix", "modelMatrix", "viewMatrix", "normalMatrix", "instanceMatrix",
    "cameraPosition", "isOrthographic", "worldViewProjection", "matrix_model", "matrix_viewProjection",
];

/// Marks the first error that each lack explains.
pub(super) fn point_out(messages: &mut [Message], input: &Input<'_>) {
    let mut said: Vec<Lack> = Vec::new();
    for message in messages.iter_mut().filter(|message| message.severity == Severity::Error) {
        let unknown = message.text.strip_prefix('\'').and_then(|text| text.strip_suffix("' : no such variable"));
        let is_shadertoys = |name: &str| {
            let mut uniforms = shadertoy::HEAD.lines().filter(|line| line.starts_with("uniform"));
            uniforms.any(|line| line.split([' ', '[', ';']).nth(2) == Some(name))
        };
        let has = |word: &str| input.shader.text().split(|&byte| !is_word_byte(byte)).any(|it| it == word.as_bytes());
        let lack = match unknown {
            _ if message.text == "'include' : no such directive" => Lack::Includes,
            Some(name) if ENGINES_NAMES.contains(&name) => Lack::Prelude,
            _ if input.shadertoy || said.contains(&Lack::Shadertoy) => continue,
            Some(name) if is_shadertoys(name) => Lack::Shadertoy,
            _ if has("mainImage") && !has("main") && input.preludes.is_empty() => Lack::Shadertoy,
            _ => continue,
        };
        if !said.contains(&lack) {
            said.push(lack);
            message.lack = Some(lack);
        }
    }
}
