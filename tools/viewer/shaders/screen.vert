// One triangle that covers the screen.
void main() {
    gl_Position = vec4(square_corner(gl_VertexID) * 2.0 + 1.0, 0, 1);
}
