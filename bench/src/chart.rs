//! The mean times for ESSL, as a bar chart in SVG. The scale is linear and starts at zero.

use crate::engine::{ENGINE_NAMES, Output};
use crate::measure::{Results, Row};
use crate::shader::{self, Shader};
use crate::times::Times;

const WIDTH: usize = 720;
const MARGIN: usize = 16;
/// Where the bars start.
const AXIS: usize = 104;
/// Leaves room for a label after it.
const LONGEST_BAR: f64 = 480.0;
/// The height of a bar or of a line of text.
const LINE: usize = 17;
/// By engine.
const COLOURS: [&str; 2] = ["#0969da", "#afb8c1"];
const BOLD: &str = r#" font-weight="bold""#;

struct Chart {
    elements: Vec<String>,
    /// The top of the next line.
    y: usize,
    pixels_per_second: f64,
}

pub fn draw(workloads: &[Results]) -> String {
    let is_shown = |row: &&Row| row.case.output == Output::Essl;
    let rows = workloads.iter().flat_map(|results| &results.rows).filter(is_shown);
    let slowest = rows.flat_map(|row| &row.times).map(Times::mean).fold(0.0, f64::max);
    let title = "Mean time to translate a shader to ESSL, with Firefox's options (shorter is better)";
    let mut chart = Chart { elements: Vec::new(), y: MARGIN, pixels_per_second: LONGEST_BAR / slowest };
    chart.text(MARGIN as f64, title, BOLD);
    chart.y += LINE;
    for Results { shaders, rows, .. } in workloads {
        chart.y += LINE / 2;
        chart.text(MARGIN as f64, &describe(shaders), r#" font-style="italic""#);
        chart.y += LINE + LINE / 3;
        rows.iter().filter(is_shown).for_each(|row| chart.bars(row));
    }
    let (height, elements) = (chart.y + MARGIN / 2, chart.elements.join("\n"));
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}"
 role="img" font-family="sans-serif" font-size="13" fill="#1f2328">
<title>{title}</title>
<rect width="100%" height="100%" rx="6" fill="#fff"/>
{elements}
</svg>
"##
    )
}

fn describe(shaders: &[Shader]) -> String {
    let api = match shaders.iter().filter(|shader| shader.kind.is_webgl2).count() {
        0 => "WebGL 1",
        count if count == shaders.len() => "WebGL 2",
        _ => "WebGL",
    };
    let kilobytes = shader::total_bytes(shaders) as f64 / shaders.len() as f64 / 1e3;
    format!("{} {api} shaders, of {kilobytes:.1} KB on average", shaders.len())
}

impl Chart {
    fn text(&mut self, x: f64, text: &str, attributes: &str) {
        let baseline = self.y + LINE - 5;
        self.elements.push(format!(r#"<text x="{x:.0}" y="{baseline}"{attributes}>{text}</text>"#));
    }

    fn bars(&mut self, Row { case, times, .. }: &Row) {
        self.text(MARGIN as f64, &format!("{}, {}", case.interface.name, case.mode()), "");
        for (index, (name, seconds)) in ENGINE_NAMES.iter().zip(times.iter().map(Times::mean)).enumerate() {
            let (y, width, height, colour) = (self.y, seconds * self.pixels_per_second, LINE - 2, COLOURS[index]);
            let bar = format!(r#"<rect x="{AXIS}" y="{y}" width="{width:.1}" height="{height}" fill="{colour}"/>"#);
            self.elements.push(bar);
            let mut label = format!("{name} {:.0} µs", seconds * 1e6);
            if let (0, [ours, peer]) = (index, &times[..]) {
                label += &format!(", {:.1} times as fast", peer.mean() / ours.mean());
            }
            self.text(AXIS as f64 + width + 6.0, &label, "");
            self.y += LINE;
        }
        self.y += LINE / 2;
    }
}
