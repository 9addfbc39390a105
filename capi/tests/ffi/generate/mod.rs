//! Makes the checked-in files that repeat the C functions, the settings and the resources in other languages.

mod c_headers;
mod fields;
mod version309;

pub use c_headers::{native_header, revision_110_header};
pub use fields::{cxx_fields, mozangle_fields};

pub const COMMAND: &str = "UPDATE_HEADER=1 cargo test --test ffi header";

fn option_constant(name: &str) -> String {
    format!("SHADERLANG_OPTION_{}", name.to_uppercase())
}

fn resource_constant(resource: shaderlang::Resource) -> String {
    format!("SHADERLANG_RESOURCE_{}", resource.name().to_uppercase())
}
