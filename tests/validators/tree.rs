use shaderlang::{Options, Output, Spec};

use crate::common::{fragment, vertex};
use crate::only;

const SHADER: &str = "\
precision mediump float;
struct Light { vec3 colour; };
uniform Light lights[2];
invariant varying vec2 at;
const bool ON = true;
float;
float shade(const int a, out float b, inout float c, float);
float shade(const int a, out float b, inout float c, float) { return -c; }
void main() {
    float sum;
    for (int i = 0; i < 2; i++) sum += lights[i].colour.g;
    if (ON) { discard; } else if (sum > 0.5) return; else shade(1, sum, sum, abs(sum));
    while (bool more = ON) break;
    do continue; while (ON);
    gl_FragColor = ON ? vec4(sum) : vec4(0.25);
}";

#[test]
fn the_tree_shows_every_node_with_its_type() {
    let tree = only(fragment(), Options::INTERMEDIATE_TREE).spec(Spec::Gles2).log(SHADER);
    assert_eq!(tree, include_str!("tree.txt"));
}

#[test]
fn the_tree_shows_each_kind_of_global() {
    let source = "attribute float a; varying float v; float g; invariant v; void main() {}";
    let tree = only(vertex(), Options::INTERMEDIATE_TREE).log(source);
    let expected =
        "attribute a : highp float|varying v : highp float|global g : highp float|invariant v|function main : void|";
    assert_eq!(tree.replace("0:1: ", "").replace('\n', "|"), expected);
}

#[test]
fn a_long_chain_takes_linear_space() {
    let chain = |operators: usize| format!("uniform float x; void main() {{ x{}; }}", "+x".repeat(operators));
    let tree = only(vertex(), Options::INTERMEDIATE_TREE).log(&chain(10_000));
    assert!(tree.contains(" [10002] x : highp float\n"));
    assert!(tree.lines().all(|line| line.len() < 200));
    only(vertex(), Options::INTERMEDIATE_TREE).reject(&chain(120_000), "bytes of output");
}

#[test]
fn a_failed_compile_shows_no_tree() {
    let setup = vertex().output(Output::Hlsl11).with(Options::INTERMEDIATE_TREE);
    let setup = setup.resources(|resources| resources.arb_texture_rectangle = true);
    let log = setup.log("uniform sampler2DRect s; void main() { gl_Position = texture2DRect(s, vec2(0)); }");
    assert!(log.starts_with("ERROR: ") && log.lines().all(|line| line.starts_with("ERROR: ")), "{log}");
}
