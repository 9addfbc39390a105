//! The call graph: what `main` reaches, how deep each function's calls go, and which calls cannot be made.

use crate::base::arena::refill;
use crate::base::limits;
use crate::ir::{CallSite, FunctionId, Reach, Shader};

/// A call that no code can make.
pub(crate) enum CallFault {
    /// `main` reaches it, and the callee has no body.
    Undefined(CallSite),
    /// It closes a circle, whose functions are listed from its callee on.
    Recursion { call: CallSite, circle: Vec<FunctionId>, is_reached: bool },
    /// A global initialiser leads to it, and it calls `main`.
    MainFromInitialiser(CallSite),
}

#[derive(Default)]
pub(crate) struct CallGraph {
    /// For each function.
    marks: Vec<Mark>,
    /// The functions that the search is inside, each with the number of its calls that are done.
    path: Vec<(FunctionId, usize)>,
    /// In the order found, and no more than a log can show.
    pub faults: Vec<CallFault>,
    /// Whether the search in hand began at `main` or at a global initialiser.
    is_reached: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Unvisited,
    OnPath,
    Depth(u32),
    /// A depth, where a chain ends in recursion or in a function with no body.
    Broken(u32),
}

impl CallGraph {
    /// Enters each function once, depth first, and sets its [`Reach`].
    pub fn explore(&mut self, shader: &mut Shader) {
        refill(&mut self.marks, shader.functions.len(), Mark::Unvisited);
        self.faults.clear();
        let Some(main) = shader.summary.main else { return };
        // Global initialisers run at the start of `main`.
        (self.marks[main.index()], self.is_reached) = (Mark::OnPath, true);
        for index in 0..shader.calls.len() {
            let call = shader.calls.items()[index];
            if call.caller.is_none() && self.follow(shader, call) {
                self.search(shader, call.callee);
            }
        }
        self.search(shader, main);

        self.is_reached = false;
        for function in shader.functions.all().ids() {
            if self.marks[function.index()] == Mark::Unvisited {
                self.search(shader, function);
            }
        }
    }

    /// The functions in the longest chain of calls from `function`, itself included.
    pub fn depth(&self, function: FunctionId) -> u32 {
        match self.marks[function.index()] {
            Mark::Depth(depth) | Mark::Broken(depth) => depth,
            Mark::Unvisited | Mark::OnPath => 0,
        }
    }

    fn search(&mut self, shader: &mut Shader, root: FunctionId) {
        self.enter(root);
        while let Some((function, done)) = self.path.last_mut() {
            let function = *function;
            if let Some(&call) = shader.calls[shader.functions[function].calls].get(*done) {
                *done += 1;
                if self.follow(shader, call) {
                    self.enter(call.callee);
                }
            } else {
                self.path.pop();
                self.finish(shader, function);
            }
        }
    }

    fn enter(&mut self, function: FunctionId) {
        self.marks[function.index()] = Mark::OnPath;
        self.path.push((function, 0));
    }

    /// Notes what is wrong with a call, and says whether its callee is still to be explored.
    fn follow(&mut self, shader: &Shader, call: CallSite) -> bool {
        let mark = self.marks[call.callee.index()];
        if self.faults.len() <= limits::ERRORS.max {
            if mark == Mark::Unvisited && self.is_reached && shader.functions[call.callee].body.is_none() {
                self.faults.push(CallFault::Undefined(call));
            } else if mark == Mark::OnPath {
                self.note_recursion(call);
            }
        }
        mark == Mark::Unvisited
    }

    #[cold]
    fn note_recursion(&mut self, call: CallSite) {
        let start = self.path.iter().rposition(|&(function, _)| function == call.callee);
        self.faults.push(start.map_or(CallFault::MainFromInitialiser(call), |start| {
            let circle = self.path[start..].iter().map(|&(function, _)| function).collect();
            CallFault::Recursion { call, circle, is_reached: self.is_reached }
        }));
    }

    fn finish(&mut self, shader: &mut Shader, id: FunctionId) {
        let function = &shader.functions[id];
        let (mut below, mut is_broken) = (u32::from(function.samples_texture), function.body.is_none());
        for call in &shader.calls[function.calls] {
            below = below.max(self.depth(call.callee));
            is_broken |= !matches!(self.marks[call.callee.index()], Mark::Depth(_));
        }
        self.marks[id.index()] = if is_broken { Mark::Broken(below + 1) } else { Mark::Depth(below + 1) };
        shader.functions[id].reach = match (self.is_reached, is_broken) {
            (true, _) => Reach::Reached,
            (false, false) => Reach::Unreached,
            (false, true) => Reach::Broken,
        };
    }
}
