//! Stands in for textures, and for what glslang lacks or reads otherwise than Direct3D's compiler.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::model::textures::STEPS;

const PRELUDE: &str = include_str!("prelude.hlsl");

/// Patterns, and what replaces each.
static REWRITES: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
    let rewrites = [
        (r"\b(sampler2D|samplerCUBE|Texture2D|TextureCube|SamplerState|tex2D\w*|texCUBE\w*|mul)\b", "host_$1"),
        (r"\b([\w\[\]]+)\.(Sample\w*)\(", "host_$2($1, "),
        // glslang spells an array of zeros `{}`, and only in a declaration.
        (r"(?m)^( *[\w.]+) = \((\w+)(\[\d+\])\)0;", "{ $2 host_zeros$3 = {}; $1 = host_zeros; }"),
        (r"\] = (\(\w+\[\d+\]\)0|\{[0, ]+\})", "] = {}"),
        // Its cast of zero to a matrix sets only the first component.
        (r"\((float\dx\d)\)0\b", "host_zero_$1"),
        // It would fold `*` on two constant matrices as their product.
        (r"\bfloat\dx\d\([-+.,e\d ]+\)", "(host_one * $0)"),
        // It would fold a comparison of two constant vectors to one result for all components.
        (r"\b((?:float|int|bool)[2-4]\((?:[-+.,e\d ]|true|false)+\)) ([<>]=?|[=!]=) ", "(host_one * $1) $2 "),
    ];
    rewrites
        .into_iter()
        .map(|(pattern, replacement)| (Regex::new(pattern).expect("a valid pattern"), replacement))
        .collect()
});

pub fn adapt(code: &str) -> String {
    let code = REWRITES
        .iter()
        .fold(code.to_owned(), |code, (pattern, replacement)| pattern.replace_all(&code, *replacement).into_owned());
    let mut prelude = String::new();
    for (index, [x, y, z, w]) in STEPS.iter().enumerate() {
        prelude += &format!("#define STEP{index} float4({x}, {y}, {z}, {w})\n");
    }
    let (always, functions) = PRELUDE.split_once("//").expect("a comment between the parts");
    let is_called = |line: &&str| line.split([' ', '(']).nth(1).is_some_and(|name| code.contains(&format!("{name}(")));
    let functions: Vec<&str> = functions.lines().skip(1).filter(is_called).collect();
    format!("{prelude}{always}{}\n#line 1\n{code}", functions.join("\n"))
}
