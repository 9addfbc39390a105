//! Reports for tools. `docs/command-line.md` and `docs/reflection.md` describe the fields.

#[cfg(feature = "naga")]
mod layout;
mod value;

use serde::{Serialize, Serializer};

use super::{Message, Program, Report, Span};
use crate::api::{
    DataType, HashedName, Interface, Interpolation, Precision, Register, ShaderVariable, ShaderVariables,
    SourcePosition, Translation, UniformBlock, Variable,
};
use value::{Value, object};

impl Serialize for Report<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let nothing = Translation::default();
        let translation = if self.is_accepted { self.compiler.translation() } else { &nothing };
        let tree = translation.interface();
        let mut object = object! {
            "file": self.files()[0].name(),
            "accepted": self.is_accepted,
            "diagnostics": list(&self.messages, message),
            "attributes": list(translation.attributes(), variable),
            "uniforms": list(translation.uniforms(), variable),
            "hashed_names": list(translation.hashed_names(), hashed_name),
            "registers": list(translation.registers(), register),
            "interface": tree.stage().map(|_| interface(tree, self)),
            "dumps": Some(self.dumps()).filter(|dumps| !dumps.is_empty()),
        };
        if let Some(fault) = &self.tree_fault {
            object = object.with("interface_left_out", &fault.text);
        }
        with_code(object, self.translation()).serialize(serializer)
    }
}

/// The result of linking alone, without the two reports.
impl Serialize for Program<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let object = object! {
            "vertex": self.vertex.files()[0].name(),
            "fragment": self.fragment.files()[0].name(),
            "linked": self.is_linked(),
            "diagnostics": list(&self.messages, link_fault),
        };
        with_code(object, self.module.as_ref()).serialize(serializer)
    }
}

fn with_code(object: Value, translation: Option<&Translation>) -> Value {
    #[cfg(feature = "naga")]
    let object = {
        let spirv = translation.map(Translation::spirv).filter(|words| !words.is_empty());
        let object = object.with("spirv", spirv.map(|words| list(words, |&word| word.into())));
        object.with("layout", translation.and_then(Translation::layout).map(layout::layout))
    };
    object.with("code", translation.map(Translation::code).filter(|code| !code.is_empty()))
}

fn with_position(object: Value, position: SourcePosition, report: &Report<'_>) -> Value {
    let index = position.source_index as usize;
    let line = report.atlas.line(index, position.offset as usize);
    object.with("file", report.files()[index].name()).with("line", line).with("byte_start", position.offset)
}

fn list<T>(items: &[T], convert: fn(&T) -> Value) -> Value {
    items.iter().map(convert).collect()
}

fn place(file: &str, span: Option<&Span>) -> Value {
    object! {
        "file": file,
        "line": span.map(|span| span.line),
        "column": span.map(|span| span.column),
        "byte_start": span.map(|span| span.range.start),
        "byte_end": span.map(|span| span.range.end),
    }
}

fn span(span: &Span) -> Value {
    place(span.file.name(), Some(span))
}

fn message(message: &Message) -> Value {
    let fix = message.fix.as_ref().map(|fix| {
        let replacement = fix.replacement.as_ref().map(|(old, text)| span(old).with("text", text));
        object! { "description": &fix.description, "replacement": replacement }
    });
    place(&message.file, message.spans.first())
        .with("severity", message.severity_word())
        .with("message", &message.text)
        .with("notes", message.notes.iter().chain(&message.help).collect::<Value>())
        .with("macro", message.macro_name.as_ref())
        .with("related", list(&message.related, |(other, text)| span(other).with("message", text)))
        .with("fix", fix)
}

fn link_fault(fault: &Message) -> Value {
    object! { "severity": fault.severity_word(), "message": &fault.text, "places": list(&fault.spans, span) }
}

fn variable(variable: &Variable) -> Value {
    object! {
        "name": &variable.name,
        "mapped_name": &variable.mapped_name,
        "type": variable.data_type.keyword(),
        "size": variable.size,
        "precision": variable.precision.map(Precision::keyword),
    }
}

fn hashed_name(entry: &HashedName) -> Value {
    object! { "name": &entry.name, "hashed_name": &entry.hashed_name }
}

fn register(register: &Register) -> Value {
    object! {
        "name": &register.name,
        "type": register.data_type.keyword(),
        "precision": register.precision.map(Precision::keyword),
        "array_length": register.array_length,
        "index": register.index,
    }
}

fn interface(interface: &Interface, report: &Report<'_>) -> Value {
    object! {
        "version": interface.version(),
        "num_views": interface.num_views(),
        "attributes": nodes(interface.attributes(), report),
        "uniforms": nodes(interface.uniforms(), report),
        "input_varyings": nodes(interface.input_varyings(), report),
        "output_varyings": nodes(interface.output_varyings(), report),
        "outputs": nodes(interface.outputs(), report),
        "uniform_blocks": interface.uniform_blocks().map(|it| block(it, report)).collect::<Value>(),
        "name_map": Value::Object(interface.name_map().map(|(name, mapped)| (name.to_owned().into(), mapped.into())).collect()),
    }
}

fn nodes(variables: ShaderVariables<'_>, report: &Report<'_>) -> Value {
    variables.map(|variable| node(variable, report)).collect()
}

fn node(variable: ShaderVariable<'_>, report: &Report<'_>) -> Value {
    let layout = variable.layout.map(|it| {
        object! {
            "offset": it.offset, "size": it.size, "array_stride": it.array_stride, "matrix_stride": it.matrix_stride,
        }
    });
    let object = object! {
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
        "fields": nodes(variable.fields, report),
    };
    with_position(object, variable.declared_at, report)
}

fn block(block: UniformBlock<'_>, report: &Report<'_>) -> Value {
    let object = object! {
        "name": block.name,
        "mapped_name": block.mapped_name,
        "instance_name": block.instance_name,
        "array_size": block.array_size,
        "layout": block.layout.keyword(),
        "size": block.size,
        "static_use": block.static_use,
        "active": block.active,
        "fields": nodes(block.fields, report),
    };
    with_position(object, block.declared_at, report)
}
