//! Names that stay as in the source, in the dialects that have more words than it has.

use shaderlang::{Options, Output, Spec};

use crate::common::{Setup, fragment, vertex};
use crate::{CORE, assert_has, assert_lacks, flat, flat_300};

fn mapped(setup: Setup, name: &str) -> String {
    let translation = setup.spec(Spec::Gles2).accept(&format!("uniform lowp vec4 {name}; void main() {{ {name}; }}"));
    let mapped = translation.uniforms()[0].mapped_name.clone();
    assert_has(translation.code(), &format!("vec4 {mapped};"));
    mapped
}

#[test]
fn later_words_are_replaced_alike_in_both_stages() {
    let words = "texture uint layout sample buffer fma shared smooth case inverse dmat4x3 uimage2DMS image2DRect
        samplerCubeArray precise dFdx textureSize texture2D GL_core_profile webgl_FragColor webgl_SecondaryFragData";
    for (output, _) in CORE {
        for word in words.split_whitespace() {
            let replacement = mapped(vertex().output(output), word);
            assert!(replacement != word && replacement.starts_with("webgl_"), "{word}");
            assert_eq!(mapped(fragment().output(output), word), replacement);
        }
        for name in ["texture0", "near", "length", "image", "ubuffer", "angle_DrawID"] {
            assert_eq!(mapped(vertex().output(output), name), name);
        }
    }
    for output in [Output::Essl, Output::Glsl] {
        assert_eq!(mapped(vertex().output(output), "texture"), "texture");
    }
}

#[test]
fn an_overload_that_later_versions_have_is_renamed() {
    let source = "uniform int n; int abs(int i) { return i; } void main() { gl_PointSize = float(abs(n)); }";
    assert_has(&flat(&vertex().output(Output::Glsl130), source), "float(sl_abs(n))");
}

#[test]
fn essl_300_avoids_what_drivers_and_the_writer_use() {
    let source = "uniform lowp sampler2D s; uniform float uintBitsToFloat, packed, shared, dmat2, buffer;
        vec4 texture2D(lowp sampler2D t, vec2 p) { return texture(t, p); }
        void main() { gl_Position = texture2D(s, vec2(1e40)); }";
    let code = flat_300(&vertex(), source);
    for word in [" uintBitsToFloat;", " packed;", " shared;", " dmat2;", " texture2D("] {
        assert_lacks(&code, word);
    }
    assert_has(&code, " buffer;");
}

#[test]
fn blocks_and_their_members_are_replaced_too() {
    let source = "uniform buffer { vec4 shared; }; uniform B { vec4 precise; } fma; void main() { gl_Position = shared + fma.precise; }";
    let code = flat_300(&vertex().output(Output::Glsl450), source);
    for word in [" buffer", " shared;", " precise", ".precise", " fma"] {
        assert_lacks(&code, word);
    }
}

#[test]
fn a_member_that_hides_a_built_in_keeps_its_name() {
    let source = "uniform B { vec4 clamp[3]; int n; }; void main() { gl_Position = clamp[n]; }";
    let code = flat_300(&vertex().with(Options::CLAMP_INDIRECT_ARRAY_BOUNDS), source);
    assert_has(&code, "= clamp[");
    assert_lacks(&code, "clamp[n]");
}
