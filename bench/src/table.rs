//! The results as Markdown that also reads well in a terminal.

use std::io::{self, Write};

use crate::engine::Steps;
use crate::measure::{Case, Mode, Results, Row};
use crate::shader::{self, Shader};

/// The heap that one compile may take.
fn heap_budget(shader: &Shader) -> usize {
    (64 << 10) + 20 * shader.bytes()
}

pub fn write(out: &mut dyn Write, results: &Results, shaders: &[Shader]) -> io::Result<()> {
    let (count, bytes, rounds) = (shaders.len(), shader::total_bytes(shaders), results.rounds);
    writeln!(out, "{count} shaders, {bytes} bytes. Times are for the average shader, best of {rounds} rounds.")?;
    writeln!(out, "Warm reuses a handle; cold constructs, compiles and destructs.\n")?;

    let mut heading =
        ["Handle", "Options", "Output", "µs", "MB/s", "Peak KiB", "Allocations"].map(String::from).to_vec();
    if let [_, peer] = results.engines[..] {
        heading.extend([format!("{peer} µs"), "Ratio".to_owned()]);
    }
    let rows = results.rows.iter().map(|row| cells(row, bytes as f64 / count as f64));
    write_table(out, heading, rows.collect())?;
    writeln!(out)?;
    write_summary(out, results, shaders)
}

fn cells(row: &Row, average_bytes: f64) -> Vec<String> {
    let ours = row.seconds[0];
    let mut cells = vec![
        if row.case.mode == Mode::Warm { "warm" } else { "cold" }.to_owned(),
        if row.case.steps == Steps::Plain { "plain" } else { "browser" }.to_owned(),
        row.case.language.to_owned(),
        format!("{:.1}", ours * 1e6),
        format!("{:.1}", average_bytes / ours / 1e6),
        row.peak_heap.div_ceil(1024).to_string(),
        format!("{:.1}", row.allocations),
    ];
    if let [_, peer] = row.seconds[..] {
        cells.extend([format!("{:.1}", peer * 1e6), format!("{:.1}", peer / ours)]);
    }
    cells
}

fn write_table(out: &mut dyn Write, heading: Vec<String>, rows: Vec<Vec<String>>) -> io::Result<()> {
    let widths: Vec<usize> = heading.iter().map(|title| title.chars().count().max(7)).collect();
    let rule = widths.iter().map(|width| format!("{:->width$}", ":")).collect();
    for row in [heading, rule].into_iter().chain(rows) {
        let padded: Vec<String> = row.iter().zip(&widths).map(|(cell, width)| format!("{cell:>width$}")).collect();
        writeln!(out, "| {} |", padded.join(" | "))?;
    }
    Ok(())
}

fn write_summary(out: &mut dyn Write, results: &Results, shaders: &[Shader]) -> io::Result<()> {
    let constructions = results.engines.iter().zip(&results.construction_seconds);
    let constructions: Vec<String> = constructions.map(|(name, time)| format!("{name} {:.3} µs", time * 1e6)).collect();
    writeln!(out, "- Constructing and destructing a handle: {}", constructions.join(", "))?;

    let warm_plain = results.rows.iter().filter(|row| (row.case.mode, row.case.steps) == (Mode::Warm, Steps::Plain));
    let surcharge = |plain: &Row| {
        let browser = results.rows.iter().find(|row| row.case == Case { steps: Steps::Browser, ..plain.case })?;
        Some(format!("{} {:+.0}%", plain.case.language, (browser.seconds[0] / plain.seconds[0] - 1.0) * 100.0))
    };
    let surcharges: Vec<String> = warm_plain.filter_map(surcharge).collect();
    writeln!(out, "- A browser's options, warm: {}", surcharges.join(", "))?;
    writeln!(out, "- Two threads with their own handles: {:.2} times the throughput of one", results.two_threads)?;

    let shares = shaders.iter().zip(&results.peak_heaps);
    let shares = shares.map(|(shader, &peak)| (peak as f64 / heap_budget(shader) as f64, peak, shader));
    if let Some((share, peak, shader)) = shares.max_by(|a, b| a.0.total_cmp(&b.0)) {
        let (percent, name, bytes) = (share * 100.0, &shader.name, shader.bytes());
        write!(out, "- Worst peak heap for one compile: {percent:.0}% of 64 KiB + 20 x source ")?;
        writeln!(out, "({peak} bytes for the {bytes} of {name})")?;
    }
    Ok(())
}
