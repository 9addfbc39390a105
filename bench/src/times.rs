//! The least time that each shader has taken.

use std::time::Instant;

/// In seconds, by shader.
pub struct Times(Vec<f64>);

impl Times {
    pub fn new(shaders: usize) -> Times {
        Times(vec![f64::INFINITY; shaders])
    }

    pub fn take<T>(&mut self, shader: usize, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        self.0[shader] = self.0[shader].min(start.elapsed().as_secs_f64());
        result
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn mean(&self) -> f64 {
        self.0.iter().sum::<f64>() / self.0.len() as f64
    }

    pub fn median(&self) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        sorted[sorted.len() / 2].midpoint(sorted[(sorted.len() - 1) / 2])
    }

    /// The shader's number, and its time.
    pub fn slowest(&self) -> (usize, f64) {
        self.0.iter().copied().enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
    }
}

#[test]
fn gives_the_mean_the_median_and_the_slowest() {
    let times = Times(vec![4.0, 13.0, 1.0, 2.0]);
    assert_eq!((times.mean(), times.median(), times.slowest()), (5.0, 3.0, (1, 13.0)));
}
