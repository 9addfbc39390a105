// The methods of ShaderVars.h and packing, on values that the host makes itself.

#include "host.hpp"

namespace {

using sh::ShaderVariable;

ShaderVariable variable(const char* name, sh::GLenum type, unsigned size = 0, Variables fields = {}) {
    ShaderVariable made(type, size);
    made.name = name;
    made.mappedName = sh::kUserDefinedNamePrefix + made.name;
    made.fields = std::move(fields);
    return made;
}

const ShaderVariable NESTED =
    variable("a", 0, 2, {variable("bb", FLOAT), variable("b", 0, 0, {variable("c", VEC2, 3)})});

void shapes() {
    ShaderVariable v(VEC4);
    CHECK(!v.isArray() && !v.isStruct() && !v.isBuiltIn() && v.location == -1 && v.binding == -1 && v.offset == -1);
    CHECK(v.getOutermostArraySize() == 0 && v.getArraySizeProduct() == 1 && v.getBasicTypeElementCount() == 1);
    v.arraySizes = {2, 3};
    CHECK(v.isArrayOfArrays() && v.getOutermostArraySize() == 3 && v.getArraySizeProduct() == 6);
    v.setArraySize(0);
    CHECK(v == ShaderVariable(VEC4, 0) && v != ShaderVariable(VEC4, 1));
    v.name = v.mappedName = "gl_DrawID";
    CHECK(v.isBuiltIn() && !v.isEmulatedBuiltIn());
    v.mappedName = "angle_DrawID";
    CHECK(v.isEmulatedBuiltIn());
    v.setStructName("S");
    CHECK(v.structOrBlockName == "S" && v.getStructName() == "S");
}

void paths() {
    const ShaderVariable* leaf = nullptr;
    std::string original = "untouched";
    for (const char* path :
         {"", "_u", "_uab", "_ua.", "_ua[1", "_ua[1][2]", "_ua[1]x_ub", "_ua._ux", "_ua._ub._uc._ud"}) {
        CHECK_IN(!NESTED.findInfoByMappedName(path, &leaf, &original) && !leaf && original == "untouched", path);
    }
    CHECK(NESTED.findInfoByMappedName("_ua[1]._ub._uc[any.thing]", &leaf, &original));
    CHECK(leaf == &NESTED.fields[1].fields[0] && original == "a[1].b.c[any.thing]");
    CHECK(NESTED.findInfoByMappedName("_ua", &leaf, &original) && leaf == &NESTED && original == "a");
}

// Whether a copy that is changed still links as a block's member, a uniform, a 1.00 varying and a 3.00 varying.
void links(void (*change)(ShaderVariable&), std::array<bool, 4> expected) {
    ShaderVariable other = NESTED;
    change(other);
    CHECK(other != NESTED);
    const std::array<bool, 4> found = {NESTED.isSameInterfaceBlockFieldAtLinkTime(other),
                                       NESTED.isSameUniformAtLinkTime(other), NESTED.isSameVaryingAtLinkTime(other),
                                       NESTED.isSameVaryingAtLinkTime(other, 300)};
    CHECK(found == expected);
}

void linking() {
    links([](auto& v) { v.staticUse = true, v.mappedName = "x"; }, {true, true, true, true});
    links([](auto& v) { v.fields[1].fields[0].setArraySize(4); }, {false, false, false, false});
    links([](auto& v) { v.fields[0].name = "x"; }, {false, false, false, false});
    links([](auto& v) { v.fields.pop_back(); }, {false, false, false, false});
    links([](auto& v) { v.structOrBlockName = "S"; }, {false, false, false, false});
    links([](auto& v) { v.isRowMajorLayout = true; }, {false, false, false, false});
    links([](auto& v) { v.fields[1].fields[0].precision = 0x8DF0; }, {false, false, true, true});
    links([](auto& v) { v.location = 1; }, {true, true, false, false});
    links([](auto& v) { v.interpolation = sh::INTERPOLATION_CENTROID; }, {true, true, true, true});
    links([](auto& v) { v.interpolation = sh::INTERPOLATION_FLAT; }, {true, true, false, false});
    links([](auto& v) { v.isInvariant = true; }, {true, true, false, true});
    ShaderVariable a = NESTED, b = NESTED;
    a.binding = 1, b.binding = 2;
    CHECK(!a.isSameUniformAtLinkTime(b));
}

void blocks() {
    sh::InterfaceBlock a;
    a.name = "B", a.mappedName = "_uB", a.fields = {NESTED};
    CHECK(a.layout == sh::BLOCKLAYOUT_PACKED && a.elementCount() == 1 && a.fieldPrefix().empty());
    sh::InterfaceBlock b = a;
    b.instanceName = "b", b.active = true;
    CHECK(a.isSameInterfaceBlockAtLinkTime(b) && b.fieldPrefix() == "B" && b.fieldMappedPrefix() == "_uB");
    b.fields[0].precision = 0x8DF0;
    CHECK(!a.isSameInterfaceBlockAtLinkTime(b));
    b = a, b.layout = sh::BLOCKLAYOUT_STD140;
    CHECK(!a.isSameInterfaceBlockAtLinkTime(b));
}

void needs(int vectors, const Variables& variables) {
    CHECK(sh::CheckVariablesWithinPackingLimits(vectors, variables));
    CHECK(!sh::CheckVariablesWithinPackingLimits(vectors - 1, variables));
}

void packing() {
    needs(0, {});
    needs(16, {{VEC3, 16}, {FLOAT, 16}});
    needs(3, {{MAT2X3}});
    // Each element's `vec2 c[3]` takes two columns, so the floats need a row of their own.
    needs(4, {NESTED});
    ShaderVariable huge(FLOAT);
    huge.arraySizes = {1 << 16, 1 << 16};
    CHECK(!sh::CheckVariablesWithinPackingLimits(INT32_MAX, {huge}));
    CHECK(!sh::CheckVariablesWithinPackingLimits(16, {ShaderVariable(0xDEAD)}));
}

}  // namespace

int main() {
    shapes();
    paths();
    linking();
    blocks();
    packing();
    return 0;
}
