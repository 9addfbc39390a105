//! The failures that only a C caller can meet.

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(super) enum Error {
    #[error("the array of source strings is NULL")]
    NullArray,
    #[error("this source string is NULL")]
    NullString,
    #[error("internal compiler error: this is a bug in shaderlang, not in the shader")]
    Panic,
}
