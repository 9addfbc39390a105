//! A compiler keeps nothing of one compile but memory, and not too much of that.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use shaderlang::{Compiler, Options, Output, Spec};

use crate::common::{Random, Setup, fragment};
use crate::{OUTPUTS, REWRITES, numbered};

thread_local! {
    /// The bytes that this thread holds, and how often it has asked for more.
    static HEAP: Cell<(isize, usize)> = const { Cell::new((0, 0)) };
}

struct Counting;

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HEAP.set((HEAP.get().0 + layout.size() as isize, HEAP.get().1 + 1));
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HEAP.set((HEAP.get().0 - layout.size() as isize, HEAP.get().1));
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn setup(output: Output) -> Setup {
    fragment().output(output).with(REWRITES).resources(|resources| {
        resources.oes_standard_derivatives = true;
        resources.fragment_precision_high = true;
    })
}

/// The example fragment shaders, each whole and cut off at a few places.
fn shaders() -> Vec<Vec<u8>> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/shaders")).unwrap();
    let mut paths: Vec<_> =
        folder.map(|entry| entry.unwrap().path()).filter(|path| path.extension().unwrap() == "frag").collect();
    paths.sort();
    assert!(paths.len() > 2);
    let cuts = |text: Vec<u8>| [7, 2, 3, 4, 5, 6].map(|sevenths| text[..text.len() * sevenths / 7].to_vec());
    paths.into_iter().flat_map(|path| cuts(std::fs::read(path).unwrap())).collect()
}

fn everything(compiler: &mut Compiler, source: &[u8], options: Options) -> String {
    let accepted = compiler.compile(source, options).is_ok();
    format!("{accepted} {:?} {:?} {}", compiler.translation(), compiler.diagnostics(), compiler.log())
}

#[test]
fn no_compile_depends_on_an_earlier_one_or_on_its_thread() {
    let shaders = shaders();
    for output in OUTPUTS {
        let setup = setup(output);
        let alone: Vec<_> =
            shaders.iter().map(|source| everything(&mut setup.compiler(), source, setup.options)).collect();
        assert!(alone[0].starts_with("true") && alone[1].starts_with("false"));
        let churn = |mut compiler: Compiler, seed: u64| {
            let mut random = Random(seed);
            for index in (0..20).map(|_| random.below(shaders.len())) {
                assert_eq!(everything(&mut compiler, &shaders[index], setup.options), alone[index]);
            }
            compiler
        };
        std::thread::scope(|scope| {
            let first = [1, 2, 3, 4].map(|seed| {
                scope.spawn({
                    let compiler = setup.compiler();
                    move || churn(compiler, seed)
                })
            });
            for thread in first {
                let moved = thread.join().unwrap();
                scope.spawn(move || churn(moved, 5));
            }
        });
    }
}

#[test]
fn a_warm_compiler_does_not_grow() {
    let shaders = shaders();
    for output in OUTPUTS {
        let (setup, mut held) = (setup(output), Vec::with_capacity(6));
        let mut compiler = setup.compiler();
        for _ in 0..6 {
            shaders.iter().for_each(|source| drop(compiler.compile(source, setup.options)));
            held.push(HEAP.get().0);
        }
        assert_eq!(held[2], held[5], "{output:?}");
    }
}

#[test]
fn a_huge_compile_gives_its_memory_back() {
    let huge = [
        format!("void main() {{ lowp float x; {} }}", "x += x;".repeat(60_000)),
        format!("void main() {{ {} missing; }}", "\n".repeat(2_000_000)),
        format!("#define M0\n{}M30", numbered(30, "#define M@ M$ M$\n")),
        format!("#define M0 ;\n{}M30", numbered(30, "#define M@ M$ M$\n")),
        format!("void main() {{{}", "(".repeat(2_000_000)),
        "uniform struct S { int i; } s[60000]; void main() {}".to_owned(),
        "uniform struct S { int i; } s[70000]; void main() {}".to_owned(),
        " ".repeat(5_000_000),
    ];
    for output in [Output::Essl, Output::Hlsl11] {
        huge.iter().for_each(|source| assert_gives_back(&setup(output), source));
    }
}

#[test]
fn huge_results_of_a_small_shader_are_given_back() {
    let code_only = Setup { options: Options::OBJECT_CODE, ..fragment() };
    let registers = "uniform struct S { int i; } s[60000]; void main() { gl_FragColor.x = float(s[0].i); }";
    assert_gives_back(&code_only.clone().output(Output::Hlsl11), registers);
    // The declaration of `s` is written, and then cut since the code never names it.
    let (name, fields, values) = ("k".repeat(250), numbered(2000, "a@, "), "K, ".repeat(2000));
    let cut = format!(
        "#define K {name}\nconst int K = 1; struct S {{ int {fields}z; }}; const S s = S({values}K); void main() {{ s.z; }}"
    );
    assert!(code_only.code(&cut).len() < 100_000);
    assert_gives_back(&code_only, &cut);
}

#[track_caller]
fn assert_gives_back(setup: &Setup, source: &str) {
    let (mut compiler, before) = (setup.compiler(), HEAP.get().0);
    let _ = compiler.compile(source, setup.options);
    compiler.compile("void main() {}", Options::OBJECT_CODE).unwrap();
    let left = HEAP.get().0 - before;
    assert!(left < 64 << 10, "{left} bytes are left by {source:.60}");
}

#[test]
fn long_paths_do_not_add_up_over_many_compiles() {
    let field = "f".repeat(250);
    let structs = numbered(30, &format!("struct S@ {{ S$ {field}; }};"));
    let setup = fragment().spec(Spec::Gles2);
    let (mut compiler, before) = (setup.compiler(), HEAP.get().0);
    // Each compile puts one path of 7 KB at a place in the list that no later one reaches.
    for place in (100..300).rev() {
        let source =
            format!("struct S0 {{ int i; }}; {structs} uniform S0 s[{place}]; uniform S30 deep; void main() {{}}");
        compiler.compile(source, setup.options).unwrap();
    }
    assert!(HEAP.get().0 - before < 1 << 20, "{} bytes", HEAP.get().0 - before);
}

#[test]
fn constructing_allocates_nothing() {
    let (setup, before) = (fragment(), HEAP.get().1);
    let compiler = setup.compiler();
    assert_eq!(HEAP.get().1, before);
    assert!(format!("{compiler:?}").contains("Fragment"));
}
