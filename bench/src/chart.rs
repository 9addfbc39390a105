//! The times without a browser's options, as a bar chart in SVG. The scale is linear and starts at zero.

use crate::engine::Steps;
use crate::measure::{Mode, Results, Row};
use crate::shader::Shader;

const WIDTH: usize = 720;
const MARGIN: usize = 16;
/// Where the bars start.
const AXIS: usize = 88;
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

pub fn draw(results: &Results, shaders: &[Shader]) -> String {
    let rows: Vec<&Row> = results.rows.iter().filter(|row| row.case.steps == Steps::Plain).collect();
    let slowest = rows.iter().flat_map(|row| &row.seconds).copied().fold(0.0, f64::max);
    let title = format!("Time to translate a shader, averaged over {} (shorter is better)", shaders.len());
    let mut chart = Chart { elements: Vec::new(), y: MARGIN, pixels_per_second: LONGEST_BAR / slowest };
    chart.text(MARGIN as f64, &title, BOLD);
    chart.y += LINE;
    for (mode, heading) in [(Mode::Warm, "On a reused handle"), (Mode::Cold, "Construct, compile and destruct")] {
        chart.y += LINE / 2;
        chart.text(MARGIN as f64, heading, r#" font-style="italic""#);
        chart.y += LINE + LINE / 3;
        rows.iter().filter(|row| row.case.mode == mode).for_each(|row| chart.bars(row, &results.engines));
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

impl Chart {
    fn text(&mut self, x: f64, text: &str, attributes: &str) {
        let baseline = self.y + LINE - 5;
        self.elements.push(format!(r#"<text x="{x:.0}" y="{baseline}"{attributes}>{text}</text>"#));
    }

    fn bars(&mut self, row: &Row, engines: &[&str]) {
        self.text(MARGIN as f64, row.case.language, "");
        for (index, (name, seconds)) in engines.iter().zip(&row.seconds).enumerate() {
            let (y, width, height, colour) = (self.y, seconds * self.pixels_per_second, LINE - 2, COLOURS[index]);
            let bar = format!(r#"<rect x="{AXIS}" y="{y}" width="{width:.1}" height="{height}" fill="{colour}"/>"#);
            self.elements.push(bar);
            let mut label = format!("{name} {:.0} µs", seconds * 1e6);
            if let (0, [ours, peer]) = (index, &row.seconds[..]) {
                label += &format!(", {:.1} times as fast", peer / ours);
            }
            self.text(AXIS as f64 + width + 6.0, &label, "");
            self.y += LINE;
        }
        self.y += LINE / 2;
    }
}
