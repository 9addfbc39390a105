//! The results as Markdown that also reads well in a terminal.

use std::io::{self, Write};

use crate::measure::{Results, Row};
use crate::modules;
use crate::shader::{self, Shader};
use crate::times::Times;

const TIMES: [&str; 3] = ["Mean µs", "Median µs", "Slowest µs"];

/// The heap that one compile may take.
fn heap_budget(shader: &Shader) -> usize {
    (64 << 10) + 20 * shader.source.len()
}

pub fn write(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    let Results { shaders, rounds, rows, .. } = results;
    let (count, bytes) = (shaders.len(), shader::total_bytes(shaders));
    writeln!(out, "{count} shaders, {bytes} bytes. Each keeps its least time of {rounds} rounds.")?;
    writeln!(out, "Warm reuses a handle; cold constructs, compiles and destructs.\n")?;

    let mut heading = [["Through", "Handle", "Output"].as_slice(), &TIMES, &["Peak KiB", "Allocations"]].concat();
    if rows[0].times.len() > 1 {
        heading.extend(["ANGLE: mean", "Median", "Slowest", "Ratio of means"]);
    }
    write_table(out, &heading, rows.iter().map(cells))?;
    write_summary(out, results)
}

pub fn write_modules(out: &mut dyn Write, rows: &[modules::Row]) -> io::Result<()> {
    let cells = |row: &modules::Row| {
        [row.name.to_owned(), row.times.count().to_string()].into_iter().chain(microseconds(&row.times)).collect()
    };
    let heading = [["Through naga, and its peer", "Shaders"].as_slice(), &TIMES].concat();
    write_table(out, &heading, rows.iter().filter(|row| row.times.count() > 0).map(cells))
}

fn microseconds(times: &Times) -> [String; 3] {
    [times.mean(), times.median(), times.slowest().1].map(|seconds| format!("{:.1}", seconds * 1e6))
}

fn cells(Row { case, times, peak_heap, allocations }: &Row) -> Vec<String> {
    let mut cells = [case.interface.name, case.mode(), case.output.name()].map(String::from).to_vec();
    cells.extend(microseconds(&times[0]));
    cells.extend([peak_heap.div_ceil(1024).to_string(), format!("{allocations:.1}")]);
    if let [ours, peer] = &times[..] {
        cells.extend(microseconds(peer));
        cells.push(format!("{:.1}", peer.mean() / ours.mean()));
    }
    cells
}

fn write_table(out: &mut dyn Write, heading: &[&str], rows: impl Iterator<Item = Vec<String>>) -> io::Result<()> {
    let widths: Vec<usize> = heading.iter().map(|title| title.chars().count().max(8)).collect();
    let rule = widths.iter().map(|width| format!("{:->width$}", ":")).collect();
    for row in [heading.iter().map(|&title| title.to_owned()).collect(), rule].into_iter().chain(rows) {
        let padded: Vec<String> = row.iter().zip(&widths).map(|(cell, width)| format!("{cell:>width$}")).collect();
        writeln!(out, "| {} |", padded.join(" | "))?;
    }
    writeln!(out)
}

fn write_summary(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    let slowest = &results.shaders[results.rows[0].times[0].slowest().0];
    writeln!(out, "- The slowest shader: {}, of {} bytes", slowest.name(), slowest.source.len())?;
    writeln!(out, "- Two threads with their own handles: {:.2} times the throughput of one", results.two_threads)?;

    let shares = results.shaders.iter().zip(&results.peak_heaps);
    let shares = shares.map(|(shader, &peak)| (peak as f64 / heap_budget(shader) as f64, peak, shader));
    if let Some((share, peak, shader)) = shares.max_by(|a, b| a.0.total_cmp(&b.0)) {
        let (percent, name, bytes) = (share * 100.0, shader.name(), shader.source.len());
        write!(out, "- Worst peak heap for one compile: {percent:.0}% of 64 KiB + 20 x source ")?;
        writeln!(out, "({peak} bytes for the {bytes} of {name})")?;
    }
    writeln!(out)
}
