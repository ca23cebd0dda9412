// A disc through the centre throws the sphere's shadow, and none on its own lit half.
layout(location = 0) in vec4 ball;

out vec2 corner;

void main() {
    corner = square_corner(gl_VertexID);
    gl_Position = to_sun * vec4(ball.xyz - eye, 1);
    gl_Position.xy += corner * ball.w * length(transpose(to_sun)[0].xyz);
}
