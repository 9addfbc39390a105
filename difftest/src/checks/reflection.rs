//! Names and places a scene's inputs as reflection says, which must list exactly what is declared.

use shaderlang::{ShaderVariables, Translation, Variable};

use crate::program::{Buffer, Leaf, Placement, Program, Storage};
use crate::report::Failure;
use crate::tools::mesa::Scene;

/// What reflection says of a [`Leaf`].
#[derive(Clone, Debug, Default)]
struct Listed {
    name: String,
    mapped_name: String,
    length: Option<usize>,
    location: Option<u32>,
    row_major: bool,
    placement: Option<Placement>,
}

fn mismatch(listed: impl std::fmt::Debug) -> Failure {
    Failure::new("reflection does not list what is declared".into(), format!("{listed:#?}"))
}

fn apply(leaves: &mut [Leaf<'_>], listed: Vec<Listed>) -> Result<(), Failure> {
    let declared = leaves.iter().map(|leaf| (&leaf.name, leaf.ty.length, leaf.location, leaf.row_major));
    if !declared.eq(listed.iter().map(|each| (&each.name, each.length, each.location, each.row_major))) {
        return Err(mismatch(listed));
    }
    for (leaf, listed) in leaves.iter_mut().zip(listed) {
        (leaf.name, leaf.placement) = (listed.mapped_name, listed.placement);
    }
    Ok(())
}

/// By one of revision 110's lists.
pub fn by_list(leaves: &mut [Leaf<'_>], list: &[Variable]) -> Result<(), Failure> {
    let stem = |name: &str| name.strip_suffix("[0]").unwrap_or(name).to_owned();
    let listed = |each: &Variable| {
        let length = (each.name.ends_with("[0]") || each.size != 1).then_some(each.size as usize);
        Listed { name: stem(&each.name), mapped_name: stem(&each.mapped_name), length, ..Listed::default() }
    };
    apply(leaves, list.iter().map(listed).collect())
}

/// Adds the leaves of the tree. `outer` has the paths that lead here, and `shift` is for the elements on them.
fn flatten(variables: ShaderVariables<'_>, outer: &Listed, shift: usize, leaves: &mut Vec<Listed>) {
    for variable in variables.filter(|variable| !variable.name.starts_with("gl_")) {
        let placement = variable.layout.map(|layout| Placement {
            offset: layout.offset as usize + shift,
            array_stride: layout.array_stride as usize,
            matrix_stride: layout.matrix_stride as usize,
        });
        let listed = |suffix: &str| Listed {
            name: format!("{}{}{suffix}", outer.name, variable.name),
            mapped_name: format!("{}{}{suffix}", outer.mapped_name, variable.mapped_name),
            length: variable.array_size.map(|length| length as usize),
            location: variable.location,
            row_major: outer.row_major || variable.row_major,
            placement,
        };
        if variable.data_type.is_some() {
            leaves.push(listed(""));
            continue;
        }
        for index in 0..variable.array_size.unwrap_or(1) as usize {
            let suffix = variable.array_size.map_or(".".into(), |_| format!("[{index}]."));
            let shift = shift + index * placement.map_or(0, |placement| placement.array_stride);
            flatten(variable.fields.clone(), &listed(&suffix), shift, leaves);
        }
    }
}

fn by_tree<'a>(
    leaves: &mut [Leaf<'_>],
    lists: impl IntoIterator<Item = ShaderVariables<'a>>,
    outer: &Listed,
) -> Result<(), Failure> {
    let mut listed = Vec::new();
    lists.into_iter().for_each(|list| flatten(list, outer, 0, &mut listed));
    apply(leaves, listed)
}

fn blocks(buffers: &mut [Buffer<'_>], translations: &[Translation; 2]) -> Result<(), Failure> {
    let mut buffers = buffers.iter_mut();
    for block in translations.iter().flat_map(|translation| translation.interface().uniform_blocks()) {
        let prefix = |name: &str| block.instance_name.map(|_| format!("{name}.")).unwrap_or_default();
        let outer = Listed { name: prefix(block.name), mapped_name: prefix(block.mapped_name), ..Listed::default() };
        for index in 0..block.array_size.unwrap_or(1) as usize {
            let is_it = |buffer: &&mut Buffer<'_>| {
                buffer.name == block.name && buffer.element == block.array_size.map(|_| index)
            };
            let buffer = buffers.next().filter(is_it).ok_or_else(|| mismatch(&block))?;
            (buffer.name, buffer.size) = (block.mapped_name.to_owned(), block.size.map(|size| size as usize));
            by_tree(&mut buffer.leaves, [block.fields.clone()], &outer)?;
        }
    }
    buffers.next().map_or(Ok(()), |missing| Err(mismatch(&missing.name)))
}

pub fn bind(program: &Program, scene: &mut Scene<'_>, translations: &[Translation; 2]) -> Result<(), Failure> {
    let [vertex, fragment] = translations;
    if !program.settings.today.reflect {
        by_list(&mut scene.attributes, vertex.attributes())?;
        return by_list(&mut scene.uniforms, &[vertex.uniforms(), fragment.uniforms()].concat());
    }
    let (vertex, fragment) = (vertex.interface(), fragment.interface());
    if let Err(error) = shaderlang::link(vertex, fragment, &program.settings.resources()) {
        return Err(Failure::from_log("the library does not link it", &error.to_string(), ""));
    }
    let outputs = fragment.outputs().filter(|output| !output.name.starts_with("gl_"));
    let declared = program.globals(1, Storage::Output).map(|output| (output.name.as_str(), output.location));
    if !declared.eq(outputs.map(|output| (output.name, output.location))) {
        return Err(mismatch(fragment.outputs()));
    }
    by_tree(&mut scene.attributes, [vertex.attributes()], &Listed::default())?;
    by_tree(&mut scene.uniforms, [vertex.uniforms(), fragment.uniforms()], &Listed::default())?;
    blocks(&mut scene.buffers, translations)
}
