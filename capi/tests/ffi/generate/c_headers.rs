//! The two C headers, through cbindgen.

use std::fs;

use shaderlang::{Options, Resource, ResourceKind, Resources, Setting};

use super::{option_constant, resource_constant};
use crate::repository;

fn config(path: &str) -> cbindgen::Config {
    cbindgen::Config::from_file(repository(path)).unwrap()
}

fn generate(config: cbindgen::Config, source: &str) -> String {
    let mut text = Vec::new();
    cbindgen::Builder::new().with_config(config).with_src(repository(source)).generate().unwrap().write(&mut text);
    String::from_utf8(text).unwrap()
}

pub fn revision_110_header() -> String {
    let text = generate(config("capi/cbindgen.toml"), "src/ffi/revision110/mod.rs");
    // C89 and C++98 have neither a comma after the last enumerator nor `//` comments.
    with_hex_values(&text, 0)
        .replace(",\n}", "\n}")
        .replace("  // __cplusplus", "")
        .replace(" // __cplusplus", "")
        .replace("  // extern \"C\"", "")
}

pub fn native_header() -> String {
    let mut config = config("capi/cbindgen-native.toml");
    config.after_includes = Some(format!("\n{}\n\n{}", option_enum(), resource_enum()));
    with_hex_values(&generate(config, "src/ffi/native/mod.rs"), 0x8000)
}

/// cbindgen prints enumerators in decimal, which hides both bits and OpenGL's constants.
fn with_hex_values(text: &str, least: u32) -> String {
    let respell = |line: &str| {
        let enumerator = line.strip_suffix(',').and_then(|line| line.split_once(" = "));
        match enumerator.map(|(name, value)| (name, value.parse::<u32>())) {
            Some((name, Ok(value))) if value >= least => format!("{name} = {value:#06X},\n"),
            _ => format!("{line}\n"),
        }
    };
    text.lines().map(respell).collect()
}

fn option_enum() -> String {
    let source = fs::read_to_string(repository("src/api/options.rs")).unwrap();
    let bits = Options::all().iter_names().map(|(name, bit)| {
        let before = &source[..source.find(&format!("const {name} =")).unwrap()];
        let comment = before.rsplit_once("/// ").unwrap().1.trim().replace("[`Resources::", "`").replace("`]", "`");
        enumerator(&comment, &option_constant(name), bit.bits().trailing_zeros())
    });
    let settings = Setting::all().map(|it| enumerator(it.description(), &option_constant(it.name()), 32 + it.id()));
    c_enum("A choice that is on or off. With none on, a compile only validates.", "option", bits.chain(settings))
}

fn resource_enum() -> String {
    let rows = Resource::all().map(|resource| {
        let initial = Resources::default().get(resource);
        let values =
            if resource.kind() == ResourceKind::Strategy { " 1 is with `clamp`, 2 with a function." } else { "" };
        let comment = format!("{}{values} Default {initial}.", resource.description());
        enumerator(&comment, &resource_constant(resource), resource.id())
    });
    c_enum("A limit or a feature of the host's GPU.", "resource", rows)
}

fn enumerator(comment: &str, name: &str, value: u32) -> String {
    let mut lines = vec![String::from("    //")];
    for word in comment.split(' ') {
        if lines.last().unwrap().len() + word.len() >= 120 {
            lines.push(String::from("    //"));
        }
        *lines.last_mut().unwrap() += &format!(" {word}");
    }
    format!("{}\n    {name} = {value},\n", lines.join("\n"))
}

fn c_enum(comment: &str, name: &str, rows: impl Iterator<Item = String>) -> String {
    format!("// {comment}\ntypedef enum {{\n{}}} shaderlang_{name};", rows.collect::<String>())
}
