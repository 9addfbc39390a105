//! The `shaderlang` command, run as its users run it.

mod advice;
mod choices;
#[path = "../common/mod.rs"]
mod common;
mod files;
mod includes;
mod json;
mod link;
mod messages;
mod modules;
mod preludes;
mod setup;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

const VERTEX: &str = "attribute vec4 place;\nvoid main() { gl_Position = place; }\n";
const FRAGMENT: &str = "void main() { gl_FragColor = vec4(0.5); }\n";
const BROKEN: &str = "void main() {\n    gl_Position = oops;\n}\n";

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

/// Splits `arguments` at spaces.
fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_shaderlang"));
    command.args(arguments.split(' ').filter(|argument| !argument.is_empty()));
    command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn finish(command: &mut Command, stdin: impl AsRef<[u8]>) -> Run {
    let mut child = command.spawn().unwrap();
    // A call that fails does not read its input.
    let _ = child.stdin.take().unwrap().write_all(stdin.as_ref());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

fn run(arguments: &str, stdin: impl AsRef<[u8]>) -> Run {
    finish(&mut command(arguments), stdin)
}

fn report(arguments: &str, stdin: impl AsRef<[u8]>) -> Value {
    let run = run(&format!("--json {arguments}"), stdin);
    assert_eq!(run.stderr, "");
    let report: Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!(report["accepted"], run.status == 0);
    report
}

impl Run {
    #[track_caller]
    fn accepted(self) -> String {
        assert_eq!(self.status, 0, "{}", self.stderr);
        self.stdout
    }

    #[track_caller]
    fn fails(self, status: i32, phrase: &str) -> String {
        assert_eq!((self.status, self.stdout.as_str()), (status, ""), "{}", self.stderr);
        assert!(self.stderr.contains(phrase), "no {phrase:?} in:\n{}", self.stderr);
        self.stderr
    }
}

struct Folder(PathBuf);

impl Folder {
    fn new(name: &str, files: &[(&str, &str)]) -> Folder {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cli").join(name);
        let _ = fs::remove_dir_all(&path);
        fs::create_dir_all(&path).unwrap();
        for (name, text) in files {
            fs::create_dir_all(path.join(name).parent().unwrap()).unwrap();
            fs::write(path.join(name), text).unwrap();
        }
        Folder(path)
    }

    fn run(&self, arguments: &str) -> Run {
        finish(command(arguments).current_dir(&self.0), VERTEX)
    }

    fn read(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.0.join(name)).ok()
    }
}
