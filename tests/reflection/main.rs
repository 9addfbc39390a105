//! The tree of variables, and linking.

#[path = "../common/mod.rs"]
mod common;
mod link;
mod tree;
mod version_300;

use shaderlang::{ShaderVariable, ShaderVariables};

/// What `show` makes of each variable, between spaces.
fn each(variables: ShaderVariables, show: impl Fn(&ShaderVariable) -> String) -> String {
    variables.map(|variable| show(&variable)).collect::<Vec<_>>().join(" ")
}

fn names(variables: ShaderVariables) -> String {
    each(variables, |variable| variable.name.to_owned())
}

/// The name, then `*` if it is active, or `+` if it only has a static use.
fn uses(variables: ShaderVariables) -> String {
    each(variables, |variable| {
        assert!(variable.static_use || !variable.active);
        format!("{}{}", variable.name, ["", "+", "*"][usize::from(variable.static_use) + usize::from(variable.active)])
    })
}

/// Much as the source would declare them.
fn declarations(variables: ShaderVariables) -> String {
    each(variables, |variable| {
        let precision = variable.precision.map_or(String::new(), |precision| format!("{} ", precision.keyword()));
        let ty = match variable.data_type {
            Some(data_type) => data_type.keyword().to_owned(),
            None => format!("{}{{{}}}", variable.struct_name.unwrap_or(""), declarations(variable.fields.clone())),
        };
        let size = variable.array_size.map_or(String::new(), |size| format!("[{size}]"));
        format!("{precision}{ty} {}{size};", variable.name)
    })
}
