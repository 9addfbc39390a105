//! Changes one token of a valid shader, and compares the library's verdict with glslang's.

use std::ops::Range;
use std::sync::LazyLock;

use fastrand::Rng;
use regex_lite::Regex;
use shaderlang::Output;

use super::{Check, Outcome, Tools, known};
use crate::generate::{Purpose, generate};
use crate::program::{Dialect, STAGES};
use crate::report::{Failure, Reporter, wind_watchdog};
use crate::settings::{Edition, Settings};
use crate::tools::mesa::Api;

/// So many consecutive seeds change the same shader.
const FAMILY: u64 = 10;
const BATCH: u64 = 1000;

/// A token is mostly replaced by another of its class, which gets past the grammar to the rules behind it.
const CLASSES: [&str; 9] = [
    "void float int bool vec2 vec3 vec4 ivec2 ivec3 ivec4 bvec2 bvec3 bvec4 mat2 mat3 mat4 sampler2D samplerCube",
    "const attribute uniform varying invariant in out inout lowp mediump highp precision struct",
    "+ - * / < > <= >= == != && || ^^ = += -= *= /= , % & | ^ << >> %= ++ -- ! ~",
    "if else for while do break continue discard return",
    "0 1 2 4 -1 0.0 1.5 1e3 true false 08 0x 1.0f 1u 1e",
    "x xy xyz xyzw xx w rg rgba st xg xyzwx",
    "sin atan pow mod min clamp mix step length dot cross reflect refract matrixCompMult lessThan equal any not \
     texture2D texture2DProj texture2DLod textureCube dFdx",
    "gl_Position gl_PointSize gl_FragColor gl_FragData gl_FragCoord gl_FrontFacing gl_PointCoord gl_DepthRange \
     gl_MaxDrawBuffers gl_other main",
    "( ) [ ] { } ; . ? : [2] [] () switch half goto",
];

const TYPES: usize = 0;
const QUALIFIERS: usize = 1;
const LITERALS: usize = 4;
const BUILT_IN_VARIABLES: usize = 7;

/// What GLSL ES 3.00 adds to each class.
const CLASSES_OF_300: [&str; 9] = [
    "uint uvec2 uvec3 uvec4 mat2x2 mat2x3 mat2x4 mat3x2 mat3x4 mat4x2 mat4x3 sampler3D sampler2DArray sampler2DShadow \
     isampler2D usamplerCube float[2] int[]",
    "flat smooth centroid layout(location=1) layout(std140) layout(row_major)",
    "&= |= ^= <<= >>=",
    "switch case default",
    "0u 3u 8 -9 0xFFFFFFFF 4294967296 1f",
    "length() location std140 shared packed row_major column_major",
    "abs sign round modf isnan transpose inverse determinant outerProduct floatBitsToInt uintBitsToFloat packHalf2x16 \
     texture textureProj textureLod textureOffset textureGrad textureProjLod texelFetch texelFetchOffset textureSize",
    "gl_VertexID gl_InstanceID gl_FragDepth gl_MinProgramTexelOffset",
    "default: case",
];

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"#.*|//.*|/\*.*?\*/|0x\w+|(\d+\.?\d*|\.\d+)(e-?\d+)?[uUf]?|\w+|<<=?|>>=?|[-+*/%&|^<>=!]=|\+\+|--|&&|\|\||\^\^|\S")
        .expect("a valid pattern")
});

struct Mutant {
    seed: u64,
    settings: Settings,
    /// An index into [`STAGES`].
    shader: usize,
    source: String,
    /// The old and the new text, and the line that has it.
    change: String,
}

/// A shader that one compiler takes and the other refuses.
pub struct Disagreement<'a> {
    pub source: &'a str,
    pub is_300: bool,
    pub is_vertex: bool,
    pub library_accepts: bool,
    /// The first error of the compiler that refuses it.
    pub error: &'a str,
    /// The line that the error names.
    pub line: &'a str,
    /// The library's.
    pub log: &'a str,
    pub mesa_accepts: bool,
    /// Whether Mesa reads that line and finds no fault there. It refuses a few valid things elsewhere.
    pub mesa_accepts_line: bool,
}

/// The mutant's place in [`STAGES`], and its source.
pub fn shader(edition: Edition, seed: u64) -> (usize, String) {
    let Mutant { shader, source, .. } = mutants(edition, seed..seed + 1).remove(0);
    (shader, source)
}

/// The larger shader of the family's program.
fn parent(edition: Edition, seed: u64) -> (Settings, usize, String) {
    let program = generate(seed / FAMILY, Purpose::Mutation, edition);
    let sources = program.sources(Dialect::Library);
    let shader = usize::from(sources[1].len() > sources[0].len());
    // So that an error names the line as it stands.
    (program.settings, shader, sources[shader].replace("#line", "// line"))
}

fn mutants(edition: Edition, seeds: Range<u64>) -> Vec<Mutant> {
    let mut mutants = Vec::new();
    for family in seeds.collect::<Vec<u64>>().chunk_by(|first, second| first / FAMILY == second / FAMILY) {
        wind_watchdog();
        let (settings, shader, source) = parent(edition, family[0]);
        let is_code =
            |token: &regex_lite::Match<'_>| !["#", "//", "/*"].iter().any(|start| token.as_str().starts_with(start));
        let tokens: Vec<Range<usize>> = TOKEN.find_iter(&source).filter(is_code).map(|token| token.range()).collect();
        mutants.extend(family.iter().map(|&seed| mutate(seed, settings.clone(), shader, &source, &tokens)));
    }
    mutants
}

fn mutate(seed: u64, settings: Settings, shader: usize, source: &str, tokens: &[Range<usize>]) -> Mutant {
    let mut rng = Rng::with_seed(seed);
    let is_300 = settings.is_300();
    let members = |class: usize| {
        CLASSES[class].split_whitespace().chain(CLASSES_OF_300[class].split_whitespace().filter(move |_| is_300))
    };
    let member = |rng: &mut Rng, class: usize| rng.choice(members(class).collect::<Vec<&str>>()).expect("a class");
    let class_of = |token: &str| (0..CLASSES.len()).find(|&class| members(class).any(|member| member == token));
    let is_name = |token: &str| {
        token.starts_with(|first: char| first.is_alphabetic() || first == '_') && class_of(token).is_none()
    };
    // Brackets and commas are half of all tokens, and changing one seldom gets past the grammar.
    let (place, old) = loop {
        let place = tokens[rng.usize(..tokens.len())].clone();
        if !"()[]{};.,".contains(&source[place.clone()]) || rng.u32(..8) == 0 {
            break (place.clone(), &source[place]);
        }
    };
    let name = loop {
        let token = &source[tokens[rng.usize(..tokens.len())].clone()];
        if is_name(token) {
            break token;
        }
    };
    let any_class = rng.usize(..CLASSES.len());
    let new = match (rng.u32(..20), class_of(old)) {
        (0, _) => String::new(),
        (1, _) => format!("{} {old}", member(&mut rng, any_class)),
        (2, _) => member(&mut rng, any_class).to_owned(),
        (3, _) => name.to_owned(),
        (4..9, Some(TYPES)) => format!("{} {old}", member(&mut rng, QUALIFIERS)),
        (_, Some(class)) => member(&mut rng, class).to_owned(),
        (4..7, None) => format!("{old}{}", ["[0]", "[4]", ".x", ".xx", "++", "()"][rng.usize(..6)]),
        (7..9, None) if is_name(old) => member(&mut rng, BUILT_IN_VARIABLES).to_owned(),
        (7..15, None) if !is_name(old) => member(&mut rng, LITERALS).to_owned(),
        _ => name.to_owned(),
    };
    let (before, after) = (&source[..place.start], &source[place.end..]);
    let (start, end) = (before.rsplit('\n').next().unwrap_or_default(), after.split('\n').next().unwrap_or_default());
    let change = format!("{}«{old} → {new}»{end}", start.trim_start());
    Mutant { seed, settings, shader, source: format!("{before} {new} {after}"), change }
}

pub fn run(tools: &Tools, Check { name, edition, .. }: Check, seeds: Range<u64>, report: &mut Reporter) {
    for first in seeds.clone().step_by(BATCH as usize) {
        let batch = mutants(edition, first..seeds.end.min(first + BATCH));
        let mut verdicts = [false, true].map(|appendix_a| {
            let part = batch.iter().filter(|mutant| mutant.settings.checks_appendix_a() == appendix_a);
            let shaders: Vec<(usize, &str)> =
                part.clone().map(|mutant| (mutant.shader, mutant.source.as_str())).collect();
            part.clone()
                .next()
                .map(|any| tools.glslang.validate(&shaders, &any.settings))
                .unwrap_or_default()
                .into_iter()
        });
        for mutant in &batch {
            report.begin(mutant.seed);
            let theirs = verdicts[usize::from(mutant.settings.checks_appendix_a())].next().expect("a verdict for each");
            match judge(tools, mutant, theirs.as_deref()) {
                Ok(note) => report.pass(note),
                Err(Failure { kind, details }) => {
                    if !report.has_seen(&kind) {
                        println!("FAILED {name} --seed {}: {kind}\n{}\n{details}", mutant.seed, mutant.change);
                    }
                    report.fail(&kind);
                }
            }
        }
    }
}

fn judge(tools: &Tools, mutant: &Mutant, theirs: Option<&str>) -> Outcome {
    let Mutant { settings, shader, source, .. } = mutant;
    let (ours, log) = settings.compile(source, STAGES[*shader], Output::Essl)?;
    let (library_accepts, error) = match (ours, theirs) {
        (Some(_), None) => return compile_translations(tools, mutant),
        (None, Some(_)) => return Ok("both reject"),
        (Some(_), Some(error)) => (true, error),
        (None, None) => (false, log.lines().find(|line| line.starts_with("ERROR")).unwrap_or(&log)),
    };
    let (line, mesa_log) = (source_line(source, error), tools.mesa.compile(Api::Es, *shader, source).err());
    let place = format!("0:{}(", error.split(':').nth(2).unwrap_or_default());
    let objects = |message: &str| {
        message.contains("syntax error")
            || message.contains("preprocessor error")
            || message.starts_with(&place) && message.contains("error")
    };
    let (mesa_accepts, mesa_accepts_line) = (mesa_log.is_none(), !mesa_log.is_some_and(|log| log.lines().any(objects)));
    known::explain(&Disagreement {
        source,
        is_300: settings.is_300(),
        is_vertex: *shader == 0,
        library_accepts,
        error,
        line,
        log: &log,
        mesa_accepts,
        mesa_accepts_line,
    })
    .ok_or_else(|| {
        let subject = if library_accepts { "glslang rejects it" } else { "glslang accepts it" };
        Failure::from_log(
            &format!("{subject} (Mesa {})", if mesa_accepts { "accepts" } else { "rejects" }),
            error,
            line,
        )
    })
}

/// A mutant need not end or have a defined result, so it is compiled and not drawn.
fn compile_translations(tools: &Tools, Mutant { settings, shader, source, .. }: &Mutant) -> Outcome {
    for output in [Output::Essl, settings.desktop.0] {
        let translation = settings.translate(source, STAGES[*shader], output)?;
        if let Err(log) = tools.mesa.compile(Api::of(output), *shader, translation.code()) {
            if tools.mesa.compile(Api::Es, *shader, source).is_err() {
                return Ok("both accept; Mesa takes neither it nor its translation");
            }
            return Err(Failure::from_log(&format!("Mesa rejects {output:?}"), &log, translation.code()));
        }
    }
    Ok("both accept, and Mesa takes its translations")
}

/// The line that an error names.
fn source_line<'a>(source: &'a str, error: &str) -> &'a str {
    let number = error.split(':').nth(2).and_then(|number| number.parse::<usize>().ok());
    number.and_then(|number| source.lines().nth(number.checked_sub(1)?)).unwrap_or_default()
}
