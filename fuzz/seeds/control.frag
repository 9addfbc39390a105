//! gles2 intermediate_tree unroll_for_loop_with_integer_index clamp_indirect_array_bounds clamping_strategy=2 hlsl11
precision mediump float;
struct Pair { int count; vec2 size; };
struct Box { Pair pair; mat2 turn; };
const Box UNIT = Box(Pair(1, vec2(1)), mat2(1.0));
uniform int steps;
int calls;
bool next(inout Box box) { return ++calls < steps || box.pair.count-- > 0; }
void fill(out float values[3]) { values[calls] = 1.0; }
float first = float(steps) * 0.5;
void main() {
    Box box = UNIT, other;
    float values[3];
    while (bool more = next(box) && next(other)) { box.turn[calls++][steps] += 1.0; }
    do {
        struct Box { float x; } Pair;
        fill(values), Pair.x = values[steps];
        if (box != other) continue; else if (calls == 2) return; else other = next(box) ? box : UNIT;
    } while (next(box) ^^ false);
    for (calls = 0; ; calls += next(box) ? 1 : 2) if (calls > 9) break;
    gl_FragData[0] = vec4((calls, box.pair.size), ivec3(values[0]).x, first);
}
