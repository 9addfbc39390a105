//! Gives a value to what a translation leaves unset, which Mesa would often make zero by luck.
//!
//! It reads the code as the library lays it out: a statement to a line, and functions that start and end at the margin.

const QUALIFIERS: [&str; 7] = ["lowp", "mediump", "highp", "invariant", "flat", "centroid", "smooth"];

const BUILT_IN_OUTPUTS: [(&str, &str); 5] = [
    ("float", "gl_PointSize"),
    ("float", "gl_FragDepth"),
    ("float", "gl_FragDepthEXT"),
    ("vec4", "gl_FragColor"),
    ("vec4", "gl_FragData"),
];

/// In GLSL ES 1.00 a struct may have the name of a later type.
fn is_basic(ty: &str, code: &str) -> bool {
    let stem = ty.trim_end_matches(['2', '3', '4', 'x']);
    let is_named_so = ["float", "int", "uint", "bool"].contains(&ty)
        || stem != ty && ["vec", "ivec", "uvec", "bvec", "mat"].contains(&stem);
    is_named_so && !code.contains(&format!("struct {ty} "))
}

/// The words of a line, less those that only qualify a declaration.
fn words(line: &str) -> Vec<&str> {
    let line = if line.starts_with("layout") { line.split_once(')').map_or(line, |(_, rest)| rest) } else { line };
    line.split_whitespace().filter(|word| !QUALIFIERS.contains(word)).collect()
}

/// The name and the length in `name;` or `name[length];`.
fn declarator(word: &str) -> Option<(&str, Option<usize>)> {
    let word = word.strip_suffix(';').filter(|word| !word.contains('('))?;
    match word.split_once('[') {
        Some((name, rest)) => Some((name, Some(rest.strip_suffix(']')?.parse().ok()?))),
        None => Some((word, None)),
    }
}

/// Variables, `out` parameters, and the result of a function that ends without a `return`.
pub fn variables(code: &str) -> String {
    let has_array_values = code.starts_with("#version");
    let (mut poisoned, mut in_fields, mut result) = (String::new(), false, None);
    for line in code.lines() {
        let words = words(line);
        let opens_fields = words.contains(&"struct") || words.first() == Some(&"uniform") && !line.ends_with(';');
        in_fields = (in_fields || opens_fields) && !line.contains('}');
        if !line.starts_with(' ') && line.ends_with(") {") {
            result = words.first().copied().filter(|ty| is_basic(ty, code));
        } else if let Some(ty) = result.take_if(|_| line == "}") {
            poisoned += &format!("return {ty}(77);\n");
        }
        let unset = if let [ty, word] = words[..]
            && !in_fields
            && is_basic(ty, code)
        {
            declarator(word).map(|(_, length)| (ty, length))
        } else {
            None
        };
        poisoned += &match (unset, line.trim_end_matches(';')) {
            (Some((ty, None)), start) => format!("{start} = {ty}(77);\n"),
            (Some((ty, Some(length))), start) if has_array_values => {
                format!("{start} = {ty}[]({});\n", vec![format!("{ty}(77)"); length].join(", "))
            }
            _ => line.replace("(out ", "(inout ").replace(", out ", ", inout ") + "\n",
        };
    }
    poisoned
}

/// Sets each output that the code has before its `main` runs. Afterwards a point of no size gets one pixel.
pub fn outputs(code: &str, is_vertex: bool, draw_buffers: usize) -> String {
    let names =
        |name: &str| code.split(|letter: char| !letter.is_alphanumeric() && letter != '_').any(|word| word == name);
    let built_in = BUILT_IN_OUTPUTS.into_iter().filter(|(_, name)| names(name));
    let built_in = built_in.map(|(ty, name)| (ty, (name, (name == "gl_FragData").then_some(draw_buffers))));
    let declared = code.lines().filter_map(|line| match words(line)[..] {
        [storage, ty, word] if is_basic(ty, code) && (storage == "out" || storage == "varying" && is_vertex) => {
            Some((ty, declarator(word)?))
        }
        _ => None,
    });
    let mut before = String::new();
    for (ty, (name, length)) in built_in.chain(declared) {
        for index in 0..length.unwrap_or(1) {
            before += &format!("{name}{} = {ty}(77);\n", length.map(|_| format!("[{index}]")).unwrap_or_default());
        }
    }
    let after = if is_vertex { "if (gl_PointSize == 0.0) gl_PointSize = 1.0;\n" } else { "" };
    format!(
        "{}void main() {{\n{before}poisoned_main();\n{after}}}\n",
        code.replace("void main(", "void poisoned_main(")
    )
}

#[cfg(test)]
mod tests {
    use shaderlang::{Output, Stage};

    use crate::settings::{Edition, Settings};

    #[test]
    fn all_that_the_library_leaves_unset_gets_a_value() {
        let source =
            "struct S { int field; }; varying vec2 v[2]; float f(out float p) { if (v[0].x > 0.0) return 1.0; }
            void main() { S s; float x; x = f(x) + float(s.field); gl_PointSize += x; }";
        let translation = Settings::plain(Edition::Revision110).translate(source, Stage::Vertex, Output::Essl).unwrap();
        let code = super::outputs(&super::variables(translation.code()), true, 1);
        for wanted in [
            "int field;",
            "(inout ",
            "return float(77);",
            "x = float(77);",
            "v[1] = vec2(77);",
            "gl_PointSize = float(77);",
        ] {
            assert!(code.contains(wanted), "{wanted}\n{code}");
        }
    }
}
