//! What linking says.

#[derive(Debug, thiserror::Error)]
pub(super) enum Error<'a> {
    #[error("linking takes a vertex shader and then a fragment shader, both accepted under the setting 'reflect'")]
    NoPair,
    #[error("the vertex shader has version {0} and the fragment shader {1}; both need the same '#version'")]
    Versions(u32, u32),
    #[error("'{0}' : the fragment shader uses this varying, but the vertex shader does not declare it")]
    MissingVarying(&'a str),
    #[error("'{path}' : this {kind} {vertex} in the vertex shader, but {fragment} in the fragment shader")]
    Mismatch { path: &'a str, kind: &'a str, vertex: &'a str, fragment: &'a str },
    #[error("'{0}' : this can be invariant only if '{1}' is, in the vertex shader")]
    InvariantInput(&'a str, &'a str),
    #[error("'{name}' : this uniform is {vertex} in the vertex shader, but {fragment} in the fragment shader")]
    Home { name: &'a str, vertex: &'a str, fragment: &'a str },

    #[error("'{name}' : this input shares the location {location} with '{other}'")]
    SharedLocation { name: &'a str, other: &'a str, location: u32 },
    #[error("'{name}' : too many attributes: this one needs {needed}, and of the GPU's {limit} too few are left")]
    Attributes { name: &'a str, needed: String, limit: i32 },
    #[error(
        "'{name}' : too many varyings: this one needs {rows} x {columns} components, and the {limit} varying vectors have no room left for it"
    )]
    Varyings { name: &'a str, rows: u64, columns: u8, limit: i32 },
    #[error("'{name}' : too many {things}: this makes {count} in {place}, and the GPU allows {limit}")]
    TooMany { name: &'a str, things: &'a str, count: u64, place: &'a str, limit: i32 },
}
