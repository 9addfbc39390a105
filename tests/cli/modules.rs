//! SPIR-V, WGSL, MSL and modern HLSL.

use super::*;

fn pair(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("a.vert"), VERTEX).unwrap();
    fs::write(folder.join("a.frag"), "uniform lowp vec4 tint; void main() { gl_FragColor = tint; }").unwrap();
    folder
}

#[test]
fn a_linked_pair_is_one_module() {
    let folder = pair("one-module");
    let run = |arguments: &str| finish(command(&format!("--link {arguments} a.vert a.frag")).current_dir(&folder), "");
    let code = run("--to wgsl").accepted();
    assert_eq!(["fn vs_main(", "fn fs_main(", "==>"].map(|phrase| code.matches(phrase).count()), [1, 1, 0]);

    assert_eq!(run("--to spirv -o out.spv").accepted(), "");
    let output = run("--to spirv --json").stdout;
    let last: Value = serde_json::from_str(output.lines().last().unwrap()).unwrap();
    let words = last["link"]["spirv"].as_array().unwrap().iter().map(|word| word.as_u64().unwrap() as u32);
    assert_eq!(fs::read(folder.join("out.spv")).unwrap(), Vec::from_iter(words.flat_map(u32::to_le_bytes)));
    assert_eq!(last["link"]["layout"]["buffers"][0]["members"][0]["name"], "tint");
    assert_eq!(last["link"]["layout"]["fragment_entry_point"], "fs_main");
    assert_eq!(run("--to msl -o a.frag").status, 2);
}

#[test]
fn one_shader_has_its_own_layout() {
    let report = report("--stage vertex --to hlsl --coordinates unchanged", VERTEX);
    assert_eq!(report["layout"]["attributes"][0]["name"], "place");
    assert!(report["spirv"].is_null() && !report["code"].as_str().unwrap().contains("0.5"));
}

#[test]
fn standard_output_takes_one_binary_and_nothing_else() {
    let folder = pair("one-binary");
    let output = |arguments: &str| command(arguments).current_dir(&folder).output().unwrap();
    assert_eq!(output("--to spirv a.vert").stdout[..4], [3, 2, 0x23, 7]);
    for refused in ["--to spirv a.vert a.frag", "--to spirv --intermediate-tree a.vert"].map(output) {
        assert_eq!((refused.status.code(), refused.stdout.len()), (Some(2), 0));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_gets_text_and_no_binary() {
    let folder = pair("terminal");
    for (to, status) in [("wgsl", 0), ("spirv", 2)] {
        for destination in ["", "-o /dev/stdout"] {
            let terminal = fs::File::options().write(true).open("/dev/ptmx").unwrap();
            let mut command = command(&format!("--to {to} {destination} a.vert"));
            let output = command.current_dir(&folder).stdout(terminal).output().unwrap();
            let refuses = String::from_utf8_lossy(&output.stderr).contains("not printed to a terminal");
            assert_eq!((output.status.code(), refuses), (Some(status), status == 2));
        }
    }
}
