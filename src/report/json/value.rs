//! A tree of values for serde.
//!
//! `serde_json` has one, but it also implements `PartialEq` for the numbers and strings. That reaches every program
//! that links the library, and breaks its type inference.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

pub(super) enum Value {
    Null,
    Bool(bool),
    Number(u64),
    Text(String),
    List(Vec<Value>),
    Object(BTreeMap<Cow<'static, str>, Value>),
}

macro_rules! object {
    ($($field:literal: $value:expr),* $(,)?) => {
        Value::Object([$(($field.into(), Value::from($value))),*].into())
    };
}
pub(super) use object;

impl Value {
    /// Adds a field to an object.
    pub fn with(mut self, field: &'static str, value: impl Into<Value>) -> Value {
        if let Value::Object(fields) = &mut self {
            fields.insert(field.into(), value.into());
        }
        self
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Value::Null => serializer.serialize_none(),
            Value::Bool(value) => value.serialize(serializer),
            // In 64 bits it could become a BigInt in JavaScript.
            Value::Number(number) if let Ok(small) = u32::try_from(*number) => small.serialize(serializer),
            Value::Number(number) => number.serialize(serializer),
            Value::Text(text) => text.serialize(serializer),
            Value::List(items) => items.serialize(serializer),
            Value::Object(fields) => fields.serialize(serializer),
        }
    }
}

macro_rules! conversions {
    ($($from:ty: $convert:expr;)*) => {$(
        impl From<$from> for Value {
            fn from(value: $from) -> Value {
                $convert(value)
            }
        }
    )*};
}

conversions! {
    bool: Value::Bool;
    u32: |number: u32| Value::Number(number.into());
    u64: Value::Number;
    usize: |number: usize| Value::Number(number as u64);
    &str: |text: &str| Value::Text(text.to_owned());
    &String: |text: &String| Value::Text(text.clone());
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Value {
        value.map_or(Value::Null, Into::into)
    }
}

impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Value {
        Value::List(items.into_iter().map(Into::into).collect())
    }
}
