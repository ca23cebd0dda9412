layout(location = 0) in vec3 start;
layout(location = 1) in vec3 end;
layout(location = 2) in uint rgb;

flat out vec3 color;

void main() {
    color = unpack_color(rgb);
    // A little nearer, so that a wireframe shows on its own collider.
    gl_Position = to_clip * vec4(((gl_VertexID == 0 ? start : end) - eye) * 0.995, 1);
}
