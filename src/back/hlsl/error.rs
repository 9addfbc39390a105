//! What a valid shader can hold that HLSL cannot say.

#[derive(Debug, thiserror::Error)]
pub(super) enum Error {
    #[error("'{0}' : HLSL has no sampler2DRect")]
    RectangleSampler(String),
}
