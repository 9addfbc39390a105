//! Reports for tools. `docs/command-line.md` and `docs/reflection.md` describe the fields.

use serde_json::{Value, json};
use shaderlang::{
    DataType, HashedName, Interface, Interpolation, LinkFault, Precision, Register, Severity, ShaderVariable,
    ShaderVariables, Translation, UniformBlock, Variable,
};

use crate::module;
use crate::report::{self, Message, Report};

/// One object, on one line.
pub fn report(report: &Report<'_>, code: Option<&Translation>) -> String {
    let nothing = Translation::default();
    let translation = report.translation.unwrap_or(&nothing);
    let non_empty = |text: &str| if text.is_empty() { Value::Null } else { text.into() };
    let mut object = json!({
        "file": report.file,
        "accepted": report.translation.is_some(),
        "diagnostics": list(&report.messages, message),
        "attributes": list(translation.attributes(), variable),
        "uniforms": list(translation.uniforms(), variable),
        "hashed_names": list(translation.hashed_names(), hashed_name),
        "registers": list(translation.registers(), register),
        "dumps": non_empty(report.dumps),
    });
    module::add_code(&mut object, code);
    object["interface"] = report.translation.map(|translation| interface(translation.interface(), report)).into();
    format!("{object}\n")
}

/// The result of `--link`, on one line. There are no `faults` if a shader was rejected.
pub fn link(pair: &[Report<'_>; 2], faults: Option<&[LinkFault]>, joined: Option<&Translation>) -> String {
    let diagnostics = faults.unwrap_or_default().iter().map(|fault| {
        let places = report::places_of(fault, pair).map(|(report, place)| {
            json!({
                "file": report.file,
                "line": place.line,
                "column": place.column,
                "byte_start": place.range.start,
                "byte_end": place.range.end,
            })
        });
        json!({ "severity": "error", "message": fault.message, "places": places.collect::<Value>() })
    });
    let mut link = json!({
        "vertex": pair[0].file,
        "fragment": pair[1].file,
        "linked": faults.is_some_and(<[LinkFault]>::is_empty),
        "diagnostics": diagnostics.collect::<Value>(),
    });
    module::add_code(&mut link, joined);
    format!("{}\n", json!({ "link": link }))
}

fn list<T>(items: &[T], convert: fn(&T) -> Value) -> Value {
    items.iter().map(convert).collect()
}

fn message(message: &Message) -> Value {
    let place = message.place.as_ref();
    json!({
        "severity": if message.severity == Severity::Error { "error" } else { "warning" },
        "message": message.text,
        "line": place.map(|place| place.line),
        "column": place.map(|place| place.column),
        "byte_start": place.map(|place| place.range.start),
        "byte_end": place.map(|place| place.range.end),
        "notes": message.notes,
        "macro": message.macro_name,
    })
}

fn variable(variable: &Variable) -> Value {
    json!({
        "name": variable.name,
        "mapped_name": variable.mapped_name,
        "type": variable.data_type.keyword(),
        "size": variable.size,
        "precision": variable.precision.map(Precision::keyword),
    })
}

fn hashed_name(entry: &HashedName) -> Value {
    json!({ "name": entry.name, "hashed_name": entry.hashed_name })
}

fn register(register: &Register) -> Value {
    json!({
        "name": register.name,
        "type": register.data_type.keyword(),
        "precision": register.precision.map(Precision::keyword),
        "array_length": register.array_length,
        "index": register.index,
    })
}

fn interface(interface: &Interface, report: &Report<'_>) -> Value {
    json!({
        "version": interface.version(),
        "num_views": interface.num_views(),
        "attributes": nodes(interface.attributes(), report),
        "uniforms": nodes(interface.uniforms(), report),
        "input_varyings": nodes(interface.input_varyings(), report),
        "output_varyings": nodes(interface.output_varyings(), report),
        "outputs": nodes(interface.outputs(), report),
        "uniform_blocks": interface.uniform_blocks().map(|it| block(it, report)).collect::<Value>(),
        "name_map": interface.name_map().collect::<Value>(),
    })
}

fn nodes(variables: ShaderVariables<'_>, report: &Report<'_>) -> Value {
    variables.map(|variable| node(variable, report)).collect()
}

fn node(variable: ShaderVariable<'_>, report: &Report<'_>) -> Value {
    let layout = variable.layout.map(|it| {
        json!({ "offset": it.offset, "size": it.size, "array_stride": it.array_stride, "matrix_stride": it.matrix_stride })
    });
    let mut object = json!({
        "name": variable.name,
        "mapped_name": variable.mapped_name,
        "type": variable.data_type.map(DataType::keyword),
        "precision": variable.precision.map(Precision::keyword),
        "array_size": variable.array_size,
        "struct_name": variable.struct_name,
        "mapped_struct_name": variable.mapped_struct_name,
        "static_use": variable.static_use,
        "active": variable.active,
        "location": variable.location,
        "index": variable.index,
        "interpolation": match variable.interpolation {
            Interpolation::Flat => "flat",
            Interpolation::Centroid => "centroid",
            _ => "smooth",
        },
        "invariant": variable.invariant,
        "row_major": variable.row_major,
        "layout": layout,
        "line": report.line_of(variable.declared_at),
        "byte_start": variable.declared_at.offset,
    });
    // The macro would copy the fields again at each level.
    object["fields"] = nodes(variable.fields, report);
    object
}

fn block(block: UniformBlock<'_>, report: &Report<'_>) -> Value {
    json!({
        "name": block.name,
        "mapped_name": block.mapped_name,
        "instance_name": block.instance_name,
        "array_size": block.array_size,
        "layout": block.layout.keyword(),
        "size": block.size,
        "static_use": block.static_use,
        "active": block.active,
        "fields": nodes(block.fields, report),
        "line": report.line_of(block.declared_at),
        "byte_start": block.declared_at.offset,
    })
}
