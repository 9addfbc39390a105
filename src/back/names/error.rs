//! What can go wrong in naming.

#[derive(Debug, thiserror::Error)]
pub(super) enum NameError<'a> {
    #[error("'{name}' : this name and '{other}' would both be written as '{written}'; rename one of them")]
    Collision { name: &'a str, other: &'a str, written: &'a str },
}
