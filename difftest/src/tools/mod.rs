//! The programs that judge the library.

pub mod glslang;
pub mod mesa;
pub mod server;

/// A tool is missing or broken, so nothing can be judged.
#[derive(Debug, thiserror::Error)]
#[error("{reason}\nOn Debian: apt-get install {packages}")]
pub struct Unavailable {
    pub reason: String,
    /// Its Debian packages.
    pub packages: &'static str,
}
