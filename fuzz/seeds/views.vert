//! vertex webgl2 glsl410 309 reflect emulate_gl_draw_id emulate_gl_base_vertex_base_instance clamp_point_size
#version 300 es
#extension GL_OVR_multiview2 : require
#extension GL_ANGLE_multi_draw : require
#extension GL_ANGLE_base_vertex_base_instance_shader_builtin : require
layout(num_views = 2) in;
uniform mat4 views[2];
invariant out vec2 offset;
void main() {
    offset = vec2(gl_BaseVertex, abs(gl_BaseInstance));
    gl_PointSize = float(gl_DrawID);
    if (gl_DrawID > 1) return;
    gl_Position = views[gl_ViewID_OVR][0];
}
