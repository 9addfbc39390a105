//! Translates and draws through wgpu on lavapipe, in the `draw-server` of `examples/wgpu`.

use std::cell::RefCell;
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::{env, mem};

use serde_json::Value;

const VARIABLE: &str = "DRAW_SERVER";

/// It starts at the first request, and again after it has crashed.
#[derive(Default)]
pub struct Server(RefCell<Option<(Child, BufReader<ChildStdout>)>>);

fn start() -> io::Result<(Child, BufReader<ChildStdout>)> {
    let missing = || io::Error::other(format!("set {VARIABLE} to the draw-server of examples/wgpu"));
    // Optimising would take far longer than drawing a few pixels.
    let lavapipe =
        [("GALLIUM_DRIVER", "llvmpipe"), ("GALLIVM_PERF", "nopt"), ("LP_NUM_THREADS", "0"), ("NODEVICE_SELECT", "1")];
    let mut command = Command::new(env::var_os(VARIABLE).ok_or_else(missing)?);
    let mut child =
        command.envs(lavapipe).env_remove("DRAW_USE_LLVM").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let answers = BufReader::new(child.stdout.take().expect("a pipe"));
    Ok((child, answers))
}

impl Server {
    pub fn ask(&self, request: &Value) -> Result<Value, String> {
        let answer = self.exchange(request).map_err(|error| error.to_string())?;
        answer["error"].as_str().map(str::to_owned).map_or(Ok(answer), Err)
    }

    fn exchange(&self, request: &Value) -> io::Result<Value> {
        let (mut child, mut answers) = mem::take(&mut *self.0.borrow_mut()).map_or_else(start, Ok)?;
        child.stdin.as_ref().expect("a pipe").write_all(format!("{request}\n").as_bytes())?;
        let mut line = String::new();
        if answers.read_line(&mut line)? == 0 {
            return Err(io::Error::other(format!("the server ended with {}", child.wait()?)));
        }
        self.0.replace(Some((child, answers)));
        Ok(serde_json::from_str(&line)?)
    }
}
