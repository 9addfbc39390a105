//! Limits on how large and how many the shader's declarations are.

use super::error::Error;
use crate::analysis::Std140;
use crate::base::diagnostic::{Log, Outcome};
use crate::ir::{Shader, Storage, TypeId, Types, Variable};
use crate::plan::{SizeLimits, Sizes};

/// The bytes of one component, where a limit does not count padding.
const COMPONENT: u64 = 4;
const LARGE_VARIABLE: u64 = 64 << 10;
const LARGE_TOTAL: u64 = 16 << 20;
const OUTPUT_COMPONENTS: u64 = 4 * 256;

pub(crate) fn validate_sizes(shader: &Shader, sizes: &Sizes, scratch: &mut super::Scratch, log: &mut Log) -> Outcome {
    if let Some(limit) = sizes.parameters {
        limit_function_parameters(shader, limit, log)?;
    }
    if let Some(limit) = sizes.blocks {
        limit_uniform_blocks(shader, limit, log)?;
    }
    if let Some(limits) = sizes.variables {
        validate_type_size_limitations(shader, limits, &mut scratch.std140, log)?;
    }
    if sizes.rejects_large_variables {
        reject_large_variables(shader, log)?;
    }
    if sizes.limits_output_varyings { limit_output_varyings(shader, log) } else { Ok(()) }
}

fn limit_function_parameters(shader: &Shader, limit: i32, log: &mut Log) -> Outcome {
    for function in shader.functions.items() {
        let count = function.parameters.len();
        if count as i64 > limit.into() {
            let name = shader.names.text(function.name);
            return Err(log.error(function.pos, &Error::TooManyParameters { name, count, limit }));
        }
    }
    Ok(())
}

fn limit_uniform_blocks(shader: &Shader, limit: i32, log: &mut Log) -> Outcome {
    if !shader.types.structs.items().iter().any(|definition| definition.block.is_some()) {
        return Ok(());
    }
    let blocks = shader.variables.items().iter().filter(|variable| variable.storage == Storage::Block);
    let elements = |block: &Variable| shader.types.as_array(block.ty).map_or(1, |(_, length)| length.into());
    limit_sum(shader, blocks, &elements, limit.try_into().unwrap_or(0), "uniform blocks", log)
}

/// Holds each variable, and the private ones together, to the host's limits on their `std140` size.
fn validate_type_size_limitations(
    shader: &Shader,
    SizeLimits { any, private }: SizeLimits,
    std140: &mut Std140,
    log: &mut Log,
) -> Outcome {
    let types = &shader.types;
    // No scalar takes more than a vector, so most shaders need no measuring.
    let largest = largest_type(types) * Std140::VECTOR;
    if largest <= any && largest * shader.variables.len() as u64 <= private {
        return Ok(());
    }
    std140.measure(types);
    let size = |variable: &Variable| std140.size(types, variable.ty, false);
    let declared = shader.variables.items().iter().filter(|it| !matches!(it.storage, Storage::BuiltIn(_)));
    limit_each(shader, declared.clone(), &size, any, log)?;
    let is_private = |variable: &&Variable| match variable.storage {
        Storage::Const => types.contents(variable.ty).has_array,
        storage => matches!(storage, Storage::Local | Storage::Global),
    };
    limit_each(shader, declared.clone().filter(is_private), &size, private, log)?;
    limit_sum(shader, declared.filter(is_private), &size, private, "bytes of local and global variables", log)
}

fn reject_large_variables(shader: &Shader, log: &mut Log) -> Outcome {
    let largest = largest_type(&shader.types) * COMPONENT;
    if largest <= LARGE_VARIABLE && largest * shader.variables.len() as u64 <= LARGE_TOTAL {
        return Ok(());
    }
    let size = |variable: &Variable| u64::from(shader.types.contents(variable.ty).size) * COMPONENT;
    let is_counted = |variable: &&Variable| {
        matches!(variable.storage, Storage::Local | Storage::Global | Storage::Const | Storage::Varying)
    };
    // Through the functions, so that a prototype's parameters do not count again.
    let parameters = shader.functions.items().iter().flat_map(|function| &shader.parameters[function.parameters]);
    let counted = shader.variables.items().iter().filter(is_counted).chain(parameters.map(|&id| &shader.variables[id]));
    limit_each(shader, counted.clone(), &size, LARGE_VARIABLE, log)?;
    limit_sum(shader, counted, &size, LARGE_TOTAL, "bytes of variables", log)
}

fn limit_output_varyings(shader: &Shader, log: &mut Log) -> Outcome {
    let varyings = shader.variables.items().iter().filter(|variable| variable.storage == Storage::Varying);
    let components = |variable: &Variable| shader.types.contents(variable.ty).size.into();
    limit_sum(shader, varyings, &components, OUTPUT_COMPONENTS, "components of varyings", log)
}

/// The most scalars that any type of the shader has.
fn largest_type(types: &Types) -> u64 {
    let aggregates = (0..types.len()).rev().map(TypeId::from_index).take_while(|ty| ty.is_aggregate());
    aggregates.chain([TypeId::MAT4]).map(|ty| types.contents(ty).size.into()).max().unwrap_or(0)
}

fn limit_each<'a>(
    shader: &Shader,
    mut variables: impl Iterator<Item = &'a Variable>,
    size: &dyn Fn(&Variable) -> u64,
    limit: u64,
    log: &mut Log,
) -> Outcome {
    let Some(variable) = variables.find(|variable| size(variable) > limit) else { return Ok(()) };
    Err(log.error(variable.pos, &Error::TooLarge { name: name(shader, variable), size: size(variable), limit }))
}

/// Points at the variable that takes the sum past the limit.
fn limit_sum<'a>(
    shader: &Shader,
    variables: impl Iterator<Item = &'a Variable>,
    amount: &dyn Fn(&Variable) -> u64,
    limit: u64,
    measure: &str,
    log: &mut Log,
) -> Outcome {
    let mut sum = 0;
    for variable in variables {
        sum += amount(variable);
        if sum > limit {
            return Err(log.error(variable.pos, &Error::TooMuch { name: name(shader, variable), sum, measure, limit }));
        }
    }
    Ok(())
}

fn name<'a>(shader: &'a Shader, variable: &Variable) -> &'a str {
    let Shader { types, .. } = shader;
    let block = types.as_struct(variable.ty).filter(|_| variable.storage == Storage::Block);
    variable.name.or_else(|| types.structs[block?].name).map_or("<unnamed>", |name| shader.names.text(name))
}
