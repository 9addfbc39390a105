//! Reports for tools. `docs/command-line.md` and `docs/reflection.md` describe the fields.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::{Message, Program, Report, Span};
use crate::api::{
    DataType, HashedName, Interface, Interpolation, Precision, Register, ShaderVariable, ShaderVariables,
    SourcePosition, Translation, UniformBlock, Variable,
};

impl Serialize for Report<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let nothing = Translation::default();
        let translation = if self.is_accepted { self.compiler.translation() } else { &nothing };
        let mut object = json!({
            "file": self.files()[0].name(),
            "accepted": self.is_accepted,
            "diagnostics": list(&self.messages, message),
            "attributes": list(translation.attributes(), variable),
            "uniforms": list(translation.uniforms(), variable),
            "hashed_names": list(translation.hashed_names(), hashed_name),
            "registers": list(translation.registers(), register),
            "dumps": Some(self.dumps()).filter(|dumps| !dumps.is_empty()),
        });
        add_code(&mut object, self.translation());
        let tree = translation.interface();
        object["interface"] = tree.stage().map(|_| interface(tree, self)).into();
        if let Some(fault) = &self.tree_fault {
            object["interface_left_out"] = fault.text.as_str().into();
        }
        object.serialize(serializer)
    }
}

/// The result of linking alone, without the two reports.
impl Serialize for Program<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fault = |it: &Message| json!({ "severity": it.severity_word(), "message": it.text, "places": list(&it.spans, place) });
        let mut object = json!({
            "vertex": self.vertex.files()[0].name(),
            "fragment": self.fragment.files()[0].name(),
            "linked": self.is_linked(),
            "diagnostics": list(&self.messages, fault),
        });
        add_code(&mut object, self.module.as_ref());
        object.serialize(serializer)
    }
}

fn add_code(object: &mut Value, translation: Option<&Translation>) {
    object["code"] = translation.map(Translation::code).filter(|code| !code.is_empty()).into();
    #[cfg(feature = "naga")]
    {
        object["spirv"] = translation.map(Translation::spirv).filter(|words| !words.is_empty()).into();
        object["layout"] = translation.and_then(Translation::layout).map(super::json_layout::layout).into();
    }
}

fn add_position(object: &mut Value, position: SourcePosition, report: &Report<'_>) {
    let index = position.source_index as usize;
    object["file"] = report.files()[index].name().into();
    object["line"] = report.atlas.line(index, position.offset as usize).into();
    object["byte_start"] = position.offset.into();
}

fn list<T>(items: &[T], convert: fn(&T) -> Value) -> Value {
    items.iter().map(convert).collect()
}

fn place(span: &Span) -> Value {
    json!({
        "file": span.file.name(),
        "line": span.line,
        "column": span.column,
        "byte_start": span.range.start,
        "byte_end": span.range.end,
    })
}

fn place_with(span: &Span, field: &str, text: &str) -> Value {
    let mut object = place(span);
    object[field] = text.into();
    object
}

fn message(message: &Message) -> Value {
    let nowhere =
        || json!({ "file": message.file, "line": null, "column": null, "byte_start": null, "byte_end": null });
    let mut object = message.spans.first().map_or_else(nowhere, place);
    object["severity"] = message.severity_word().into();
    object["message"] = message.text.as_str().into();
    object["notes"] = message.notes.iter().chain(&message.help).map(String::as_str).collect();
    object["macro"] = message.macro_name.as_deref().into();
    object["related"] = list(&message.related, |(span, text)| place_with(span, "message", text));
    let fix = message.fix.as_ref().map(|fix| {
        let replacement = fix.replacement.as_ref().map(|(span, text)| place_with(span, "text", text));
        json!({ "description": fix.description, "replacement": replacement })
    });
    object["fix"] = fix.into();
    object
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
    });
    add_position(&mut object, variable.declared_at, report);
    // The macro would copy the fields again at each level.
    object["fields"] = nodes(variable.fields, report);
    object
}

fn block(block: UniformBlock<'_>, report: &Report<'_>) -> Value {
    let mut object = json!({
    "name": block.name,
    "mapped_name": block.mapped_name,
    "instance_name": block.instance_name,
    "array_size": block.array_size,
    "layout": block.layout.keyword(),
    "size": block.size,
    "static_use": block.static_use,
    "active": block.active,
    "fields": nodes(block.fields, report),
    });
    add_position(&mut object, block.declared_at, report);
    object
}
