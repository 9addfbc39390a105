//! A report for tools. `docs/command-line.md` describes the fields.

use serde_json::{Value, json};
use shaderlang::{HashedName, Precision, Register, Severity, Translation, Variable};

use crate::report::{Message, Report};

/// One object, on one line.
pub fn report(report: &Report<'_>) -> String {
    let nothing = Translation::default();
    let translation = report.translation.unwrap_or(&nothing);
    let non_empty = |text: &str| if text.is_empty() { Value::Null } else { text.into() };
    let object = json!({
        "file": report.file,
        "accepted": report.translation.is_some(),
        "diagnostics": list(&report.messages, message),
        "code": non_empty(translation.code()),
        "attributes": list(translation.attributes(), variable),
        "uniforms": list(translation.uniforms(), variable),
        "hashed_names": list(translation.hashed_names(), hashed_name),
        "registers": list(translation.registers(), register),
        "dumps": non_empty(report.dumps),
    });
    format!("{object}\n")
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
