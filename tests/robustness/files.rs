//! Files as people save them, and text that tries to be more than text.

use shaderlang::{Options, Output};

use crate::OUTPUTS;
use crate::common::{Random, vertex};

const CLEAN: &str = "#version 100
#define SCALE(x) ((x) * 2.5) // doubled
#if 0
skipped
#endif
/* a block
   comment */
attribute vec4 place;
void main() {
    gl_Position = SCALE(place) + 1e1;
}
";

fn code(strings: &[&[u8]], output: Output) -> String {
    let mut compiler = vertex().output(output).compiler();
    let code =
        compiler.compile_strings(strings.iter().copied(), Options::OBJECT_CODE).map(|done| done.code().to_owned());
    code.unwrap_or_else(|error| panic!("{error}\n{strings:?}")) + compiler.log()
}

#[test]
fn the_way_a_file_is_saved_does_not_matter() {
    let junk: Vec<u8> = (0..=255).filter(|byte| !b"\r\n\\".contains(byte)).collect();
    let with_junk = |word: &str| CLEAN.split(word).map(str::as_bytes).collect::<Vec<_>>().join(&junk[..]);
    let variants = [
        format!("\u{FEFF}{CLEAN}").into_bytes(),
        CLEAN.replace('\n', "\r\n").into_bytes(),
        CLEAN.replace('\n', "\r").into_bytes(),
        CLEAN.replace('\n', " \t\n\x0C\x0B").into_bytes(),
        CLEAN.replace(' ', "\t").into_bytes(),
        CLEAN.trim_end().into(),
        (CLEAN.to_owned() + "// the end").into_bytes(),
        with_junk("doubled"),
        with_junk("skipped"),
        with_junk("block"),
    ];
    for output in OUTPUTS {
        for variant in &variants {
            assert_eq!(code(&[variant], output), code(&[CLEAN.as_bytes()], output));
        }
    }
}

#[test]
fn a_line_may_be_continued_and_a_string_may_end_anywhere() {
    let (mut random, expected) = (Random(3), code(&[CLEAN.as_bytes()], Output::Essl));
    for place in 0..CLEAN.len() {
        let continued = [&CLEAN[..place], random.pick(&["\\\n", "\\\r\n", "\\\n\\\n"]), &CLEAN[place..]].concat();
        let (first, second) = continued.as_bytes().split_at((place + random.below(4)).min(continued.len()));
        assert_eq!(code(&[first, b"", second], Output::Essl), expected);
    }
}

#[test]
fn a_character_from_a_word_processor_is_named() {
    for (character, phrase) in [
        ("\u{A0}", "'U+00A0' : a no-break space"),
        ("\u{200B}", "zero-width space"),
        ("\u{201C}", "typographic quote"),
        ("\u{2212}", "typographic minus"),
        ("\u{FEFF}", "byte-order mark"),
        ("\0", "UTF-16"),
    ] {
        assert_eq!(vertex().reject(&CLEAN.replace("+ 1e1", character), phrase).line, 10);
    }
    let error = vertex().compiler().compile(b"\xFF\xFEv", Options::empty()).unwrap_err();
    assert!(error.to_string().contains("'\\xFF' : this looks like UTF-16"), "{error}");
}

#[test]
fn no_text_of_the_callers_starts_a_line_of_the_log() {
    for attack in ["\x0B", "\x0C", "\u{85}", "\u{2028}", "\x1B[2J", "\\\n"] {
        for directive in ["#error a", "#pragma a", "#a", "#extension a", "#line a"] {
            let log = vertex().log(&format!("{directive}{attack}ERROR: 0:9: forged\nvoid main() {{}}"));
            let line = log.strip_suffix('\n').unwrap();
            assert!(line.bytes().all(|byte| (b' '..=b'~').contains(&byte)), "{log:?}");
        }
    }
}

#[test]
fn no_path_puts_a_directive_into_the_code() {
    let options = Options::OBJECT_CODE | Options::SOURCE_PATH | Options::LINE_DIRECTIVES;
    let mut compiler = vertex().output(Output::Hlsl9).compiler();
    let code = compiler.compile_strings([&b"a\"\n#define X\r#undef Y"[..], CLEAN.as_bytes()], options).unwrap().code();
    let directives: Vec<_> = code.split(['\n', '\r']).filter(|line| line.trim_start().starts_with('#')).collect();
    assert!(!directives.is_empty());
    assert!(directives.iter().all(|line| line.starts_with("#line ") && line.matches('"').count() == 2), "{code}");
}
