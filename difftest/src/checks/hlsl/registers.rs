//! Uploads uniforms by the library's table, and reads them back as Direct3D lays out the declarations.

use std::collections::HashMap;

use shaderlang::{Output, Translation};

use super::Declared;
use crate::program::Leaf;

/// What a register holds if nothing is uploaded to it.
const STALE: f64 = 77.0;

#[derive(Default)]
struct Loader<'a> {
    structs: HashMap<&'a str, Vec<Declared<'a>>>,
    /// The scalars of the `c` registers, and the texture unit in each `s` register.
    constants: HashMap<usize, f64>,
    samplers: HashMap<usize, f64>,
    /// Shader model 4 puts a vector in what is left of a register, if it fits.
    packs: bool,
    /// The next scalar of the `c` registers.
    cursor: usize,
    statements: String,
}

/// Gives the code with a `static` for each uniform, and the statements that fill those.
pub fn load(
    translation: &Translation,
    uniforms: &[Leaf<'_>],
    output: Output,
) -> Result<(String, String), &'static str> {
    let mut loader =
        Loader { structs: structs(translation.code()), packs: output == Output::Hlsl11, ..Loader::default() };
    for register in translation.registers() {
        let leaf = uniforms.iter().find(|leaf| leaf.name == register.name).ok_or("the table has an unknown uniform")?;
        loader.upload(leaf, register.index as usize);
    }
    let (mut code, mut in_buffer) = (String::new(), false);
    for line in translation.code().lines() {
        let uniform = line.strip_prefix("uniform ").and_then(|rest| rest.split_once(" : register("));
        if line.starts_with("cbuffer") || in_buffer {
            in_buffer = !line.contains('}');
            if let Some((member, _)) = line.split_once(" : packoffset") {
                code += &format!("static {};", member.rsplit('{').next().unwrap_or(member));
            }
        } else if let Some((declaration, register)) = uniform {
            code += &format!("static {declaration};");
            let number = register[1..].trim_end_matches([')', ';']).parse().ok();
            let (variable, number) = Declared::parse(declaration).zip(number).ok_or("a uniform's line is malformed")?;
            loader.read_uniform(variable, register.starts_with('c'), number);
        } else if !line.starts_with("#line") {
            code += line;
        }
        code.push('\n');
    }
    if code.contains("#define GL_USES_DEPTH_RANGE") {
        loader.statements += "dx_DepthRange = float3(0, 1, 1);\n";
    }
    Ok((code, loader.statements))
}

fn structs(code: &str) -> HashMap<&str, Vec<Declared<'_>>> {
    let definitions = code.match_indices("struct ").filter_map(|(start, keyword)| {
        let (name, rest) = code[start + keyword.len()..].split_once('{')?;
        Some((name.trim(), rest.split_once('}')?.0.split(';').filter_map(Declared::parse).collect()))
    });
    definitions.collect()
}

fn elements(path: &str, length: Option<usize>) -> Vec<String> {
    length.map_or(vec![path.to_owned()], |length| (0..length).map(|index| format!("{path}[{index}]")).collect())
}

/// Where each scalar of a value is, from the start of its first register. A register holds a matrix's row.
fn cells(columns: usize, rows: usize) -> impl Iterator<Item = usize> {
    (0..columns * rows).map(move |index| if columns == 1 { index } else { 4 * (index % rows) + index / rows })
}

impl Loader<'_> {
    fn upload(&mut self, leaf: &Leaf<'_>, first: usize) {
        let (columns, rows) = leaf.ty.shape();
        for (index, element) in leaf.values.chunks(columns * rows).enumerate() {
            if leaf.ty.is_sampler() {
                self.samplers.insert(first + index, element[0]);
            } else {
                let start = 4 * (first + index * columns);
                self.constants.extend(cells(columns, rows).map(|cell| start + cell).zip(element.iter().copied()));
            }
        }
    }

    fn read_uniform(&mut self, variable: Declared<'_>, is_constant: bool, register: usize) {
        if is_constant {
            self.cursor = 4 * register;
            return self.read(variable.name, variable);
        }
        for (register, element) in (register..).zip(elements(variable.name, variable.length())) {
            self.statements += &format!("{element}.unit = {};\n", self.samplers.get(&register).unwrap_or(&STALE));
        }
    }

    fn read(&mut self, path: &str, variable: Declared<'_>) {
        let members = self.structs.get(variable.ty).cloned();
        let sizes: Vec<usize> =
            variable.ty.chars().filter_map(|digit| digit.to_digit(10)).map(|size| size as usize).collect();
        let (columns, rows) =
            if let [columns, rows] = sizes[..] { (columns, rows) } else { (1, sizes.first().copied().unwrap_or(1)) };
        for element in elements(path, variable.length()) {
            let is_vector = members.is_none() && variable.length().is_none() && columns == 1;
            if !(self.packs && is_vector && self.cursor % 4 + rows <= 4) {
                self.cursor = self.cursor.next_multiple_of(4);
            }
            if let Some(members) = &members {
                members.iter().for_each(|&member| self.read(&format!("{element}.{}", member.name), member));
                continue;
            }
            let scalar =
                |cell: usize| format!("{:?}", *self.constants.get(&(self.cursor + cell)).unwrap_or(&STALE) as f32);
            let scalars: Vec<String> = cells(columns, rows).map(scalar).collect();
            self.statements += &format!("{element} = {}({});\n", variable.ty, scalars.join(", "));
            self.cursor += cells(columns, rows).max().unwrap_or(0) + 1;
        }
    }
}
