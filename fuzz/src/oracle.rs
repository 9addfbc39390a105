//! What must hold of every compile. A panic is a finding, and so is a failure of the library's own
//! IR checker, which debug assertions turn on.

use shaderlang::{Compiler, Options, Output, Severity, Spec};

use crate::settings::Settings;

/// Compiles `strings`, judges the result, and says whether the shader was accepted.
pub fn check_compile(settings: Settings, output: Output, strings: &[&[u8]]) -> bool {
    let options = settings.options();
    let path = options.contains(Options::SOURCE_PATH).then_some(&b"C:\\a \"b\"\n#error path"[..]);
    let compile = |compiler: &mut Compiler| {
        compiler.compile_strings(path.into_iter().chain(strings.iter().copied()), options).is_ok()
    };
    let mut compiler = settings.compiler(output);
    let accepted = compile(&mut compiler);
    check_log(compiler.log(), options, accepted);
    check_diagnostics(&compiler, strings, accepted);

    let translation = compiler.translation();
    let code = translation.code();
    if !accepted {
        let lists = [translation.attributes().len(), translation.uniforms().len(), translation.hashed_names().len()];
        assert!(code.is_empty() && lists == [0; 3] && translation.registers().is_empty(), "a failure left results");
    } else if options.contains(Options::OBJECT_CODE) {
        assert!(!code.is_empty() && !code.contains('\0') && !code.contains("\n#error"), "bad code:\n{code}");
        if output == Output::Essl && settings.spec() != Spec::CssShaders {
            check_accepted_again(settings, code);
        }
    }

    let results = |compiler: &Compiler| {
        let translation = compiler.translation();
        (compiler.log().to_owned(), translation.code().to_owned(), translation.uniforms().to_vec())
    };
    let first = results(&compiler);
    compile(&mut compiler);
    assert_eq!(first, results(&compiler), "a compile depends on the one before it");
    accepted
}

fn check_accepted_again(settings: Settings, code: &str) {
    let mut compiler = Compiler::new(settings.stage(), Spec::Gles2, Output::Essl, settings.resources());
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
