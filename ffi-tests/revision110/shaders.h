/* A valid WebGL program with a struct, arrays, a free index, a loop, a function and a long name. */

#ifndef SHADERS_H
#define SHADERS_H

#define LONG_NAME "surface_normal_in_the_space_of_the_camera"

#define LIT_VERTEX                                                 \
    "attribute vec3 position;\n"                                   \
    "attribute vec3 normal;\n"                                     \
    "attribute float bone;\n"                                      \
    "uniform mat4 projection;\n"                                   \
    "uniform mat4 bones[4];\n"                                     \
    "varying vec3 " LONG_NAME ";\n"                                \
    "void main() {\n"                                              \
    "    mat4 skin = bones[int(bone)];\n"                          \
    "    " LONG_NAME " = (skin * vec4(normal, 0.0)).xyz;\n"        \
    "    gl_Position = projection * skin * vec4(position, 1.0);\n" \
    "}\n"

#define LIT_FRAGMENT                                                            \
    "precision mediump float;\n"                                                \
    "#define LIGHTS 2\n"                                                        \
    "struct Light { vec3 direction; float falloff[2]; };\n"                     \
    "uniform Light lights[LIGHTS];\n"                                           \
    "uniform sampler2D ramp;\n"                                                 \
    "varying vec3 " LONG_NAME ";\n"                                             \
    "float shade(Light light) {\n"                                              \
    "    return dot(light.direction, " LONG_NAME ") * cos(light.falloff[1]);\n" \
    "}\n"                                                                       \
    "void main() {\n"                                                           \
    "    float total = 0.0;\n"                                                  \
    "    for (int i = 0; i < LIGHTS; i++) total += shade(lights[i]);\n"         \
    "    gl_FragColor = texture2D(ramp, vec2(total, 0.5));\n"                   \
    "}\n"

#endif
