//! The measurements.
//!
//! Within a round every engine takes its turn at every case, so that a slow spell of the machine
//! falls on all alike. A turn goes through the shaders in order, never repeating one on the spot,
//! and each shader keeps its least time of all the turns.

use std::hint::black_box;
use std::sync::Barrier;
use std::thread;
use std::time::Instant;

use shaderlang::{Output, Stage};

use crate::engine::{Engine, Handle, OUTPUTS, Steps};
use crate::heap;
use crate::shader::{self, Shader};

/// A turn goes through a small workload again until it has read this much, so that it does not
/// only see the caches as the turn before left them.
const TURN_BYTES: usize = 128 << 10;
/// Enough for each thread that starting it does not count.
const THREAD_BYTES: usize = 16 << 20;
/// In one sample: enough to outweigh reading the clock, and few enough to run without interruption.
const CONSTRUCTIONS: u32 = 20;
const CONSTRUCTION_SAMPLES: usize = 50;

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// One handle for each stage serves every shader.
    Warm,
    /// Each shader has a handle constructed and destructed for it.
    Cold,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Case {
    pub mode: Mode,
    pub steps: Steps,
    pub output: Output,
    pub language: &'static str,
}

pub struct Row {
    pub case: Case,
    /// For the average shader, by engine.
    pub seconds: Vec<f64>,
    /// The most that shaderlang's handles hold at any time.
    pub peak_heap: usize,
    /// For the average shader.
    pub allocations: f64,
}

pub struct Results {
    /// shaderlang, then the peer if there is one.
    pub engines: Vec<&'static str>,
    pub rounds: usize,
    pub rows: Vec<Row>,
    /// To construct and destruct a handle, by engine.
    pub construction_seconds: Vec<f64>,
    /// For each shader, the greatest peak of any cold case.
    pub peak_heaps: Vec<usize>,
    /// The throughput of two threads over that of one.
    pub two_threads: f64,
}

/// The heap and the threads are measured for the first engine alone.
pub fn everything(engines: &[&dyn Engine], shaders: &[Shader], rounds: usize) -> Results {
    let cases = cases();
    let ours = engines[0];
    let row = |(&case, seconds): (&Case, Vec<f64>)| {
        let (peak_heap, allocations) = heap_use(ours, case, shaders);
        Row { case, seconds, peak_heap, allocations }
    };
    let peak_heap = |shader: &Shader| {
        let cold = cases.iter().filter(|case| case.mode == Mode::Cold);
        cold.map(|&case| heap_use(ours, case, std::slice::from_ref(shader)).0).max().unwrap_or(0)
    };
    Results {
        engines: engines.iter().map(|engine| engine.name()).collect(),
        rounds,
        rows: cases.iter().zip(time_cases(engines, &cases, shaders, rounds)).map(row).collect(),
        construction_seconds: engines.iter().map(|&engine| time_construction(engine, rounds)).collect(),
        peak_heaps: shaders.iter().map(peak_heap).collect(),
        two_threads: two_threads(ours, cases[0], shaders, rounds),
    }
}

fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for mode in [Mode::Warm, Mode::Cold] {
        for steps in [Steps::Plain, Steps::Browser] {
            cases.extend(OUTPUTS.map(|(output, language)| Case { mode, steps, output, language }));
        }
    }
    cases
}

/// One engine at one case.
struct Runner<'a> {
    engine: &'a dyn Engine,
    case: Case,
    /// By stage, made when first needed.
    handles: [Option<Box<dyn Handle>>; 2],
    /// The host's buffer, large enough that it never grows.
    code: Vec<u8>,
}

impl<'a> Runner<'a> {
    fn new(engine: &'a dyn Engine, case: Case, shaders: &[Shader]) -> Runner<'a> {
        let code = Vec::with_capacity(shaders.iter().map(|shader| shader.longest_code).max().unwrap_or(0));
        Runner { engine, case, handles: [None, None], code }
    }

    fn compile(&mut self, shader: &Shader) {
        let slot = &mut self.handles[usize::from(shader.stage == Stage::Fragment)];
        let handle = slot.get_or_insert_with(|| self.engine.construct(shader.stage, self.case.output));
        assert!(handle.compile(shader, self.case.steps, &mut self.code), "{} is no longer accepted", shader.name);
        black_box(&self.code);
        if self.case.mode == Mode::Cold {
            *slot = None;
        }
    }

    fn compile_all(&mut self, shaders: &[Shader]) {
        shaders.iter().for_each(|shader| self.compile(shader));
    }
}

fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// By case and then by engine, the seconds for the average shader.
fn time_cases(engines: &[&dyn Engine], cases: &[Case], shaders: &[Shader], rounds: usize) -> Vec<Vec<f64>> {
    let mut trials = Vec::new();
    for &case in cases {
        for &engine in engines {
            let mut runner = Runner::new(engine, case, shaders);
            runner.compile_all(shaders);
            trials.push((runner, vec![f64::INFINITY; shaders.len()]));
        }
    }
    let passes = TURN_BYTES.div_ceil(shader::total_bytes(shaders));
    for _ in 0..rounds {
        for (runner, least) in &mut trials {
            for _ in 0..passes {
                for (shader, least) in shaders.iter().zip(&mut *least) {
                    *least = least.min(seconds(|| runner.compile(shader)));
                }
            }
        }
    }
    let means: Vec<f64> = trials.iter().map(|(_, least)| least.iter().sum::<f64>() / least.len() as f64).collect();
    means.chunks(engines.len()).map(<[f64]>::to_vec).collect()
}

fn time_construction(engine: &dyn Engine, rounds: usize) -> f64 {
    let construct =
        || (0..CONSTRUCTIONS).for_each(|_| drop(black_box(engine.construct(Stage::Fragment, Output::Essl))));
    let samples = (0..rounds * CONSTRUCTION_SAMPLES).map(|_| seconds(construct));
    samples.fold(f64::INFINITY, f64::min) / f64::from(CONSTRUCTIONS)
}

/// The peak of a first pass, and the allocations for the average shader in a second.
fn heap_use(engine: &dyn Engine, case: Case, shaders: &[Shader]) -> (usize, f64) {
    let mut runner = Runner::new(engine, case, shaders);
    let first = heap::usage(|| runner.compile_all(shaders));
    let second = heap::usage(|| runner.compile_all(shaders));
    (first.peak, second.allocations as f64 / shaders.len() as f64)
}

fn two_threads(engine: &dyn Engine, case: Case, shaders: &[Shader], rounds: usize) -> f64 {
    let passes = THREAD_BYTES.div_ceil(shader::total_bytes(shaders));
    // Each thread does the same work. The time runs from the first start to the last end.
    let time_on = |threads: usize| {
        let ready = Barrier::new(threads);
        let work = || {
            let mut runner = Runner::new(engine, case, shaders);
            runner.compile_all(shaders);
            ready.wait();
            let start = Instant::now();
            (0..passes).for_each(|_| runner.compile_all(shaders));
            [start, Instant::now()]
        };
        let mut moments: Vec<Instant> = thread::scope(|scope| {
            let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
            workers.into_iter().flat_map(|worker| worker.join().expect("a thread panicked")).collect()
        });
        moments.sort();
        (moments[moments.len() - 1] - moments[0]).as_secs_f64()
    };
    let (mut one, mut two) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..rounds {
        (one, two) = (one.min(time_on(1)), two.min(time_on(2)));
    }
    2.0 * one / two
}
