use std::cmp::Reverse;

use shaderlang::{DataType, Options, PackingEntry, fits_in_vectors};

use crate::common::{Random, Setup, fragment, vertex};
use crate::{numbered, only};

const PACK: Options = Options::ATTRIBUTES_UNIFORMS.union(Options::ENFORCE_PACKING_RESTRICTIONS);

fn with_rows(rows: i32) -> Setup {
    only(vertex(), PACK).resources(|resources| resources.max_vertex_uniform_vectors = rows)
}

#[track_caller]
fn assert_rows(declarations: &str, rows: i32) {
    let source = format!("{declarations} void main() {{}}");
    with_rows(rows).accept(&source);
    with_rows(rows - 1).reject(&source, "too many uniforms");
}

#[test]
fn each_type_takes_its_rows() {
    assert_rows("uniform mat4 a[2];", 8);
    assert_rows("uniform mat3 a[2]; uniform float b[6];", 6);
    assert_rows("uniform mat2 a; uniform float b;", 3);
    assert_rows("uniform vec2 a[3], b[2], c;", 3);
    assert_rows("uniform float a[17];", 17);
    assert_rows("uniform sampler2D a, b, c, d, e;", 2);
    assert_rows("struct S { vec3 a; float b; }; uniform S s[5];", 5);
    assert_rows("varying vec4 v[8]; uniform vec4 a; float f() { return gl_DepthRange.far; }", 1);
}

#[test]
fn the_error_names_the_uniform_without_room() {
    let source = "struct S { float w[3]; };\nuniform S s;\nuniform vec4 a[2];\nvoid main() {}";
    assert_eq!(with_rows(4).reject(source, "'s.w[0]' : too many uniforms: this one needs 3 x 1").line, 2);
}

#[test]
fn each_stage_has_its_own_rows_and_reflection_is_needed() {
    let source = "uniform lowp vec4 a[17]; void main() {}";
    only(vertex(), PACK).accept(source);
    only(fragment(), PACK).reject(source, "the 16 uniform vectors");
    only(fragment(), Options::ENFORCE_PACKING_RESTRICTIONS).accept(source);
}

#[test]
fn any_number_of_rows_and_entries_is_handled() {
    with_rows(i32::MIN).accept("void main() {}");
    with_rows(i32::MIN).reject("uniform float a; void main() {}", "too many uniforms");
    assert_rows("uniform mat4 a[1024 * 1024];", 4 << 20);
    let giants = format!("{} void main() {{}}", numbered(129, "uniform float a$[4096 * 4096];"));
    with_rows(i32::MAX).accept(&giants);
    let giants = format!("{} void main() {{}}", numbered(512, "uniform mat4 a$[1024 * 1024];"));
    with_rows(i32::MAX).reject(&giants, "'a511[0]'");
    assert_rows("struct S { float a; }; uniform S s[256 * 256];", 16_384);
}

/// Keyword, columns and rows, in the order of placing.
const TYPES: [(&str, usize, usize); 7] =
    [("mat4", 4, 4), ("mat2", 4, 2), ("ivec4", 4, 1), ("mat3", 3, 3), ("vec3", 3, 1), ("bvec2", 2, 1), ("float", 1, 1)];

/// Fills a grid cell by cell, and gives the first entry that finds no room.
fn pack_naively(entries: &[(usize, usize)], height: usize) -> Option<usize> {
    let mut order: Vec<usize> = (0..entries.len()).collect();
    order.sort_by_key(|&index| (entries[index].0, Reverse(entries[index].1)));
    let mut taken = vec![[false; 4]; height];
    for index in order {
        let (_, columns, rows) = TYPES[entries[index].0];
        let rows = rows * entries[index].1;
        let is_free = |&(top, left): &(usize, usize)| {
            top + rows <= height && taken[top..top + rows].iter().all(|row| !row[left..left + columns].contains(&true))
        };
        let starts_run = |&(top, left): &(usize, usize)| top == 0 || taken[top - 1][left];
        let run = |&(top, left): &(usize, usize)| taken[top..].iter().take_while(|row| !row[left]).count();
        let down = |left| (0..height).map(move |top| (top, left));
        let place = match columns {
            1 => (0..4).flat_map(down).filter(starts_run).filter(is_free).min_by_key(run),
            2 => down(0).chain(down(2).rev()).find(is_free),
            _ => down(0).find(is_free),
        };
        let Some((top, left)) = place else { return Some(index) };
        taken[top..top + rows].iter_mut().for_each(|row| row[left..left + columns].fill(true));
    }
    None
}

#[test]
fn packing_agrees_with_a_naive_grid() {
    let mut random = Random(2);
    for _ in 0..300 {
        let entries: Vec<(usize, usize)> = (0..1 + random.below(12))
            .map(|_| (random.pick(&[0, 1, 2, 3, 4, 4, 5, 5, 5, 5, 6, 6, 6, 6, 6, 6]), random.below(9)))
            .map(|(kind, size)| (kind, 1 + if kind < 4 { size / 5 } else { size }))
            .collect();
        let declare =
            |(index, &(kind, size)): (usize, &(usize, usize))| format!("uniform {} u{index}[{size}];", TYPES[kind].0);
        let source = entries.iter().enumerate().map(declare).collect::<String>() + "void main() {}";
        let least = (1..).find(|&height| pack_naively(&entries, height).is_none()).unwrap();
        for height in least.saturating_sub(3)..least + 3 {
            match pack_naively(&entries, height) {
                None => drop(with_rows(height as i32).accept(&source)),
                Some(index) => drop(with_rows(height as i32).reject(&source, &format!("'u{index}[0]'"))),
            }
        }
    }
}

#[test]
fn under_todays_conventions_the_whole_tree_is_packed() {
    let packs = |rows| with_rows(rows).today().settings(|it| it.reflect = false);
    let source = "struct S { vec3 a; float b; }; uniform S s[4096 * 1024];\nvoid main() { gl_DepthRange.far; }";
    packs((4 << 20) + 1).accept(source);
    assert_eq!(packs(4 << 20).reject(source, "'gl_DepthRange' : too many uniforms").line, 2);
}

#[test]
fn a_matrix_packs_by_its_larger_side() {
    use DataType::*;
    for (data_type, rows, is_wide) in [(Mat2x3, 3, false), (Mat3x2, 3, false), (Mat2x4, 4, true), (Mat4x3, 4, true)] {
        let matrix = PackingEntry::new(data_type, 1, 1);
        assert!(fits_in_vectors(rows, [matrix]) && !fits_in_vectors(rows - 1, [matrix]));
        assert_eq!(fits_in_vectors(rows, [matrix, PackingEntry::new(UInt, 1, 1)]), !is_wide);
    }
    assert!(!fits_in_vectors(i32::MAX, [PackingEntry::new(Mat4, u32::MAX, u64::MAX)]));
    assert!(fits_in_vectors(0, [PackingEntry::new(Mat4, 0, 9)]) && !fits_in_vectors(-1, []));
}

#[test]
fn copies_pack_as_so_many_entries_do() {
    use DataType::*;
    let mut random = Random(5);
    let mut verdicts = [0; 2];
    for _ in 0..2000 {
        let (mut together, mut apart) = (Vec::new(), Vec::new());
        for _ in 0..=random.below(4) {
            let data_type = random.pick(&[Float, Sampler3D, Float, Vec2, UVec2, Vec3, Mat2]);
            let (length, copies) = (1 + random.below(4) as u32, 1 + random.below(6));
            together.push(PackingEntry::new(data_type, length, copies as u64));
            apart.extend(vec![PackingEntry::new(data_type, length, 1); copies]);
        }
        let vectors = random.below(24) as i32;
        let fits = fits_in_vectors(vectors, apart);
        assert_eq!(fits_in_vectors(vectors, together.clone()), fits, "{vectors} {together:?}");
        verdicts[usize::from(fits)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 500), "{verdicts:?}");
}
