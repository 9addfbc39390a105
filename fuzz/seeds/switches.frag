//! gles3 spirv rewrite_do_while_loops unfold_short_circuit initialize_uninitialized_locals regenerate_struct_names
#version 300 es
precision highp float;
uniform int mode;
out vec4 colour;
const uint BITS[3] = uint[](1u, ~0u >> 4, floatBitsToUint(1.5));
float[2] split(float whole) { float part; return float[2](modf(whole, part), part); }
void main() {
    int count;
    do switch (mode + count++) {
        case 0: float late = 2.0;
        case -1: late += split(late)[mode]; if (isnan(late) || count > 3) continue;
        default: { struct Local { uint bits; } local = Local(BITS[count] % 3u); colour.xy += unpackSnorm2x16(local.bits); break; }
        case 4: return;
    } while (count < 9 && split(colour.x) != float[](0.0, 1.0));
    colour *= inverse(mat4(outerProduct(colour.xy, colour.zwx))) * determinant(mat2(colour));
    colour = mix(round(colour), vec4(abs(mode) << 2), bvec4(colour));
}
