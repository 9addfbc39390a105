use super::{BODY, vertex};
use crate::check;

#[test]
fn switches() {
    check(
        &vertex(),
        BODY,
        &[
            ("switch (i) {} switch (u) { default: case 1u + 1u: int x; case 0u: x = 1; break; case 3u: ; }", ""),
            ("for (;;) switch (i) { case 0: continue; case 1: switch (i) { case 1: S, t; } }", ""),
            ("switch (f) {}", "must be an 'int' or a 'uint'"),
            ("switch (i) { case 1u: ; }", "but this label is"),
            ("switch (i) { case i: ; }", "constant expression"),
            ("switch (i) { case 2: case 1: case 1 + 1: ; }", "'case' : the 'switch' already has"),
            ("switch (i) { default: ; default: ; }", "'default' : the 'switch' already has"),
            ("switch (i) { ; case 0: ; }", "before the first label"),
            ("switch (i) { case 0: ; case 1: }", "must follow the last label"),
            ("switch (i) { case 0: { case 1: ; } }", "right in the braces"),
            ("switch (i) { case 0: int x; case 1: int x; }", "already declares"),
            ("switch (i) { case 0: continue; }", "inside a loop"),
            ("break", "a loop or a 'switch'"),
        ],
    );
}
