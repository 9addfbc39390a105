//! What must hold of every compile. A panic is a finding, and so is a failure of the library's own
//! IR checker, which debug assertions turn on.

use shaderlang::{
    Compiler, Input, LinkError, Options, Output, Settings, Severity, ShaderVariables, SourceFile, Spec, Stage,
    Translation,
};

use crate::case::Case;
use crate::choices::Habit;

/// What the library says when it has caught a panic, or naga has refused its work.
const OWN_BUG: &str = "bug in shaderlang";
const PATH: &[u8] = b"C:\\a \"b\"\n#error path";

/// Compiles `strings` and judges the result. Gives the compiler, if it accepted them.
pub fn check_compile(case: &Case<'_>, stage: Stage, strings: &[&[u8]]) -> Option<Compiler> {
    let path = case.options.contains(Options::SOURCE_PATH).then_some(PATH);
    let compile = |compiler: &mut Compiler, strings: &[&[u8]]| {
        compiler.compile_strings(path.into_iter().chain(strings.iter().copied()), case.options).is_ok()
    };
    let mut compiler = case.compiler(stage);
    let accepted = compile(&mut compiler, strings);
    check_log(compiler.log(), case.options, accepted);
    check_diagnostics(&compiler, strings, accepted);
    if accepted {
        check_translation(case, stage, compiler.translation());
    } else {
        assert!(is_empty(compiler.translation()), "a failure left results");
    }
    if case.has(Habit::Reuse) {
        let first = results(&compiler);
        // Most often this fails, in the middle of something.
        compile(&mut compiler, &[&strings[0][..strings[0].len() * 3 / 4]]);
        compile(&mut compiler, strings);
        assert_eq!(first, results(&compiler), "a compile depends on those before it");
    }
    accepted.then_some(compiler)
}

pub fn check_link(vertex: &Compiler, fragment: &Compiler) {
    let check = |error: LinkError| {
        assert!(!error.faults().is_empty(), "a link fails for no reason");
        for message in error.faults().iter().map(|fault| &fault.message) {
            assert!(message.bytes().all(|byte| matches!(byte, b' '..=b'~')) && !message.contains(OWN_BUG), "{message}");
        }
    };
    if vertex.translation().layout().is_some() {
        vertex.link_module(fragment).map_or_else(check, |module| assert!(module.layout().is_some()));
    } else {
        let [first, second] = [vertex, fragment].map(|compiler| compiler.translation().interface());
        shaderlang::link(first, second, vertex.resources()).unwrap_or_else(check);
    }
}

/// The first text is the shader. It may include each as `"0"`, `"1"` and so on, and the third is also its prelude.
pub fn check_files(case: &Case<'_>, stage: Stage, texts: &[&[u8]]) {
    let file = |number: usize| texts.get(number).map(|text| SourceFile::new(&number.to_string(), text));
    let mut input = Input::new(SourceFile::new("0", texts[0]));
    input.preludes.extend(file(2));
    input.shadertoy = case.has(Habit::Shadertoy);
    input.resolver = Some(Box::new(|name, _| name.parse().ok().and_then(file).ok_or("no such file".to_owned())));
    let mut compiler = case.compiler(stage);
    let report = compiler.report(input, case.options);
    assert_eq!(report.is_accepted(), report.translation().is_some());
    for message in &report.messages {
        let text = message.render(false);
        assert!(!text.contains(|letter: char| letter.is_control() && letter != '\n'), "not fit to show: {text:?}");
    }
}

fn results(compiler: &Compiler) -> String {
    let it = compiler.translation();
    let lists = (it.interface(), it.attributes(), it.uniforms(), it.hashed_names(), it.registers(), it.layout());
    format!("{}{}{:?}{lists:?}", compiler.log(), it.code(), it.spirv())
}

fn is_empty(it: &Translation) -> bool {
    let lists = [it.attributes().len(), it.uniforms().len(), it.hashed_names().len(), it.registers().len()];
    it.code().is_empty() && it.spirv().is_empty() && lists == [0; 4] && it.interface().stage().is_none()
}

fn check_translation(case: &Case<'_>, stage: Stage, translation: &Translation) {
    for block in translation.interface().uniform_blocks() {
        check_members(block.fields, 0, block.size.unwrap_or(0));
    }
    let code = translation.code();
    let has_code = !code.is_empty() || !translation.spirv().is_empty();
    assert_eq!(has_code, case.options.contains(Options::OBJECT_CODE));
    assert!(!code.contains('\0') && !code.contains("\n#error"), "bad code:\n{code}");
    // The library takes neither the names of a CSS filter nor `GL_NV_draw_buffers`.
    if has_code && case.output == Output::Essl && case.spec != Spec::CssShaders && !case.resources.nv_draw_buffers {
        check_accepted_again(case, stage, code);
    }
}

/// The members of a `std140` block follow each other, within the block.
fn check_members(members: ShaderVariables<'_>, mut start: u32, end: u32) {
    for member in members {
        let Some(layout) = member.layout else { continue };
        assert!(start <= layout.offset && layout.offset + layout.size <= end, "{member:?} is not in {start}..{end}");
        start = layout.offset + layout.size;
        check_members(member.fields, layout.offset, start);
    }
}

fn check_accepted_again(case: &Case<'_>, stage: Stage, code: &str) {
    let mut settings = Settings::default();
    settings.conventions = case.settings.conventions;
    let mut compiler = Compiler::new(stage, Spec::Gles3, Output::Essl, case.resources.clone());
    compiler.set_settings(settings);
    if let Err(error) = compiler.compile(code, Options::empty()) {
        let is_past_limit = error.diagnostics().iter().any(|found| found.message.contains("limit exceeded"));
        assert!(is_past_limit, "the ESSL output is rejected:\n{error}\n{code}");
    }
}

/// The log is messages, then the dumps that were asked for, in whole lines of printable ASCII.
pub fn check_log(log: &str, options: Options, accepted: bool) {
    assert!(log.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n')), "the log is not printable: {log:?}");
    assert!(log.is_empty() || log.ends_with('\n'), "the log ends within a line: {log:?}");
    let may_dump = options.contains(Options::TIMING_RESTRICTIONS | Options::DEPENDENCY_GRAPH)
        || accepted && options.contains(Options::INTERMEDIATE_TREE);
    let is_message =
        |line: &&str| ["ERROR: ", "WARNING: "].iter().any(|start| line.strip_prefix(start).is_some_and(is_located));
    for line in log.lines().skip_while(is_message) {
        assert!(may_dump && is_located(line), "a stray line in the log: {line:?}");
    }
    assert!(!log.contains(OWN_BUG), "{log}");
    assert_eq!(accepted, !log.lines().any(|line| line.starts_with("ERROR: ")), "the verdict is not the log's: {log}");
}

/// Whether `text` is `string:line: ` and something more.
fn is_located(text: &str) -> bool {
    let is_number = |digits: &str| digits.parse::<i32>().is_ok();
    let Some((place, rest)) = text.split_once(": ") else { return false };
    !rest.is_empty() && place.split_once(':').is_some_and(|(string, line)| is_number(string) && is_number(line))
}

fn check_diagnostics(compiler: &Compiler, strings: &[&[u8]], accepted: bool) {
    let diagnostics = compiler.diagnostics();
    assert_eq!(accepted, diagnostics.iter().all(|found| found.severity == Severity::Warning));
    for found in diagnostics {
        let text = strings.get(found.source_index).and_then(|string| string.get(found.range.clone()));
        assert!(text.is_some(), "a diagnostic points outside the source: {found:?}");
    }
}
