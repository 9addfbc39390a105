//! Gives each local struct a name of its own, for drivers that confuse two of one name.
//!
//! ```text
//! struct S { float a; };               struct S { float a; };
//! void f() {                     =>    void f() {
//!     struct S { int b; } s;               struct sl_structS { int b; }; sl_structS s;
//! }                                    }
//! ```

use crate::ir::*;
use crate::plan::Rewrites;
use crate::transform::{Scratch, rename};

pub(in crate::transform) fn rename_local_structs(shader: &mut Shader, plan: &Rewrites, _: &mut Scratch) {
    let Shader { types, names, .. } = shader;
    for id in types.structs.all().ids() {
        if let Struct { name: name @ Some(_), is_local: true, .. } = &mut types.structs[id] {
            *name = Some(rename::derive(names, plan, "sl_struct", *name));
        }
    }
}
