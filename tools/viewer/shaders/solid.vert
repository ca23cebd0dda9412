layout(location = 0) in vec3 position;
layout(location = 1) in vec3 direction;
layout(location = 2) in mat3x4 rows;
layout(location = 5) in uvec2 id;
layout(location = 6) in uvec4 details; // colour, shape, inside, kind

uniform bool from_sun;

flat out vec3 color, half_size;
flat out uint shape, inside;
out vec3 place, local, outward;

void main() {
    mat4x3 pose = transpose(rows);
    shape = details.y;
    inside = details.z;
    color = shade_for(id, unpack_color(details.x), details.w == DYNAMIC ? 0.3 : 0.0);
    half_size = max(vec3(length(pose[0]), length(pose[1]), length(pose[2])), 1e-12);
    mat3 axes = mat3(pose[0] / half_size.x, pose[1] / half_size.y, pose[2] / half_size.z);

    local = position * half_size;
    if (shape == CAPSULE) local += (direction - position) * half_size.x;
    place = axes * local + (pose[3] - eye);
    outward = axes * direction;

    // Walls and planes sink a little, so that a floor which lies on them wins.
    if (inside != 0u) place *= 1.0002;
    if (shape == PLANE) place -= outward * focus * 4e-4;
    gl_Position = (from_sun ? to_sun : to_clip) * vec4(place, 1);
}
