//! The fields of version 309's two structs, as lists for a macro of C++ and of Rust.

use shaderlang::{Resource, ResourceKind, Resources, Setting};

use super::version309::{IDLE_OPTIONS, OPTION_BITS, UNSUPPORTED_OPTIONS, idle_resources};
use super::{COMMAND, option_constant, resource_constant};

/// The name in ANGLE, and ours.
fn settings() -> impl Iterator<Item = (&'static str, &'static str)> {
    Setting::all().filter_map(|setting| Some((setting.angle_name()?, setting.name())))
}

/// The name in ANGLE, the resource, its type in C++ and in Rust, and its default.
fn resources() -> impl Iterator<Item = (&'static str, Resource, [&'static str; 2], String)> {
    Resource::all().filter_map(|resource| {
        let initial = Resources::default().get(resource);
        let (types, initial) = match resource.kind() {
            ResourceKind::Float => (["float", "f32"], format!("{initial:?}")),
            ResourceKind::Size => (["size_t", "usize"], initial.to_string()),
            _ => (["int", "c_int"], initial.to_string()),
        };
        Some((resource.angle_name()?, resource, types, initial))
    })
}

pub fn cxx_fields() -> String {
    let list = |comment: &str, name: &str, rows: Vec<String>| {
        let rows: String = rows.iter().map(|row| format!(" \\\n    X({row})")).collect();
        format!("\n// {comment}\n#define SHADERLANG_CXX_{name}(X){rows}\n")
    };
    let names = |names: &str| names.split_whitespace().map(String::from).collect();
    let options = OPTION_BITS.into_iter().chain(settings());
    let options = options.map(|(angle, ours)| format!("{angle}, {}", option_constant(ours)));
    let resources = resources().map(|(angle, resource, [cxx, _], initial)| {
        let suffix = if cxx == "float" {
            "f"
        } else if cxx == "size_t" {
            "u"
        } else {
            ""
        };
        format!("{cxx}, {angle}, {initial}{suffix}, {}", resource_constant(resource))
    });
    let idle_resources = idle_resources().map(|(name, initial)| format!("{name}, {initial}"));
    let lists = [
        list("The options that have an effect.", "OPTIONS", options.collect()),
        list("Those that have none on these outputs.", "IDLE_OPTIONS", names(IDLE_OPTIONS)),
        list("Those that fail the compile.", "UNSUPPORTED_OPTIONS", names(UNSUPPORTED_OPTIONS)),
        list("The resources that have an effect, with their defaults.", "RESOURCES", resources.collect()),
        list(
            "Those that are only kept. Their extensions stay unsupported.",
            "IDLE_RESOURCES",
            idle_resources.collect(),
        ),
    ];
    format!(
        "// The fields of ShCompileOptions and ShBuiltInResources.\n//\n// SPDX-License-Identifier: MIT OR Apache-2.0\n//\n\
         // Generated. To regenerate: {COMMAND}\n\n\
         #ifndef SHADERLANG_CXX_FIELDS_H\n#define SHADERLANG_CXX_FIELDS_H\n\n// clang-format off\n{}\n#endif\n",
        lists.concat()
    )
}

pub fn mozangle_fields() -> String {
    let list = |name: &str, rows: Vec<String>| {
        format!("    {name}:\n{}", rows.iter().map(|row| format!("        ({row})\n")).collect::<String>())
    };
    let accessors = |angle: &str| format!("{angle} set_{angle}");
    let with_ours = |(angle, ours): (&str, &str)| format!("{} {ours}", accessors(angle));
    let resources = resources()
        .map(|(angle, resource, [_, rust], initial)| format!("{angle}: {rust} = {initial} => {}", resource.name()));
    format!(
        "//! The fields of `CompileOptions` and `BuiltInResources`.\n//!\n//! Generated. To regenerate: `{COMMAND}`\n\n\
         use super::options::options;\nuse super::resources::resources;\n\n\
         options! {{\n{}{}{}{}}}\n\nresources! {{\n{}{}}}\n",
        list("bits", OPTION_BITS.map(with_ours).into()),
        list("settings", settings().map(with_ours).collect()),
        list("idle", IDLE_OPTIONS.split_whitespace().map(accessors).collect()),
        list("unsupported", UNSUPPORTED_OPTIONS.split_whitespace().map(accessors).collect()),
        list("effective", resources.collect()),
        list("idle", idle_resources().map(|(name, initial)| format!("{name} = {initial}")).collect()),
    )
}
