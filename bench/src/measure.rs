//! The measurements.
//!
//! Within a round every engine takes its turn at every case, so that a slow spell of the machine
//! falls on all alike. A turn goes through the shaders in order, never repeating one on the spot,
//! and each shader keeps its least time of all the turns.

use std::sync::Barrier;
use std::thread;
use std::time::Instant;

use crate::engine::{Engine, Handle, Interface, Output};
use crate::heap;
use crate::shader::{self, Kind, Shader};
use crate::times::Times;

/// A turn goes through a small workload again until it has read this much, so that it does not
/// only see the caches as the turn before left them.
const TURN_BYTES: usize = 128 << 10;
/// Enough for each thread that starting it does not count.
const THREAD_BYTES: usize = 16 << 20;

#[derive(Clone, Copy)]
pub struct Case {
    pub interface: &'static Interface,
    /// Whether a handle serves every shader of its kind. Otherwise each shader has one made and destroyed for it.
    pub is_warm: bool,
    pub output: Output,
}

impl Case {
    pub fn mode(self) -> &'static str {
        if self.is_warm { "warm" } else { "cold" }
    }
}

pub struct Row {
    pub case: Case,
    /// By engine.
    pub times: Vec<Times>,
    /// The most that shaderlang's handles hold at any time.
    pub peak_heap: usize,
    /// For the average shader.
    pub allocations: f64,
}

pub struct Results {
    pub shaders: Vec<Shader>,
    pub rounds: usize,
    pub rows: Vec<Row>,
    /// For each shader, the greatest peak of any cold case.
    pub peak_heaps: Vec<usize>,
    /// The throughput of two threads over that of one.
    pub two_threads: f64,
}

pub fn everything(interfaces: &[&'static Interface], shaders: Vec<Shader>, rounds: usize) -> Results {
    let mut cases = Vec::new();
    for &interface in interfaces {
        for is_warm in [true, false] {
            cases.extend(Output::ALL.map(|output| Case { interface, is_warm, output }));
        }
    }
    let row = |(&case, times): (&Case, Vec<Times>)| {
        let (peak_heap, allocations) = heap_use(case, &shaders);
        Row { case, times, peak_heap, allocations }
    };
    let peak_heap = |shader: &Shader| {
        let cold = cases.iter().filter(|case| !case.is_warm);
        cold.map(|&case| heap_use(case, std::slice::from_ref(shader)).0).max().unwrap_or(0)
    };
    Results {
        rounds,
        rows: cases.iter().zip(time_cases(&cases, &shaders, rounds)).map(row).collect(),
        peak_heaps: shaders.iter().map(peak_heap).collect(),
        two_threads: two_threads(cases[0], &shaders, rounds),
        shaders,
    }
}

/// One engine at one case.
struct Runner {
    engine: &'static dyn Engine,
    case: Case,
    /// By kind, made when first needed.
    handles: [Option<Box<dyn Handle>>; Kind::COUNT],
}

impl Runner {
    fn new(engine: &'static dyn Engine, case: Case) -> Runner {
        Runner { engine, case, handles: Default::default() }
    }

    fn ours(case: Case) -> Runner {
        Runner::new(case.interface.engines[0], case)
    }

    fn compile(&mut self, shader: &Shader) {
        let slot = &mut self.handles[shader.kind.index()];
        let handle = slot.get_or_insert_with(|| self.engine.construct(shader.kind, self.case.output));
        assert!(handle.compile(shader), "{} is no longer accepted", shader.name());
        if !self.case.is_warm {
            *slot = None;
        }
    }

    fn compile_all(&mut self, shaders: &[Shader]) {
        shaders.iter().for_each(|shader| self.compile(shader));
    }
}

/// By case, and then by engine.
fn time_cases(cases: &[Case], shaders: &[Shader], rounds: usize) -> Vec<Vec<Times>> {
    let trial = |engine: &'static dyn Engine, case: Case| (Runner::new(engine, case), Times::new(shaders.len()));
    let of_case = |&case: &Case| case.interface.engines.iter().map(|&engine| trial(engine, case)).collect();
    let mut trials: Vec<Vec<(Runner, Times)>> = cases.iter().map(of_case).collect();
    let passes = TURN_BYTES.div_ceil(shader::total_bytes(shaders));
    for _ in 0..rounds {
        for (runner, times) in trials.iter_mut().flatten() {
            for (number, shader) in (0..passes).flat_map(|_| shaders.iter().enumerate()) {
                times.take(number, || runner.compile(shader));
            }
        }
    }
    trials.into_iter().map(|trials| trials.into_iter().map(|(_, times)| times).collect()).collect()
}

/// The peak of a first pass, and the allocations for the average shader in a second.
fn heap_use(case: Case, shaders: &[Shader]) -> (usize, f64) {
    let mut runner = Runner::ours(case);
    let first = heap::usage(|| runner.compile_all(shaders));
    let second = heap::usage(|| runner.compile_all(shaders));
    (first.peak, second.allocations as f64 / shaders.len() as f64)
}

fn two_threads(case: Case, shaders: &[Shader], rounds: usize) -> f64 {
    let passes = THREAD_BYTES.div_ceil(shader::total_bytes(shaders));
    // Each thread does the same work. The time runs from the first start to the last end.
    let time_on = |threads: usize| {
        let ready = Barrier::new(threads);
        let work = || {
            let mut runner = Runner::ours(case);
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
