flat in vec3 color, half_size;
flat in uint shape, inside;
in vec3 place, local, outward;

layout(location = 0) out vec4 albedo; // a: gloss
layout(location = 1) out vec4 normal;

// Lines of the world's grid, which fade where they would crowd together.
float grid_line(vec3 facing, float spacing) {
    vec3 cell = (place + eye) / spacing;
    vec3 width = fwidth(cell) + 1e-7;
    vec3 line = 1.0 - min(abs(fract(cell + 0.5) - 0.5) / (1.2 * width), 1.0);
    line *= step(abs(facing), vec3(0.98)) * (1.0 - smoothstep(0.03, 0.2, width));
    return max(line.x, max(line.y, line.z));
}

float box_edge() {
    vec3 room = half_size - abs(local);
    float second_least = max(min(room.x, room.y), min(max(room.x, room.y), room.z));
    float width = min(1.5 * pixel * length(place), 0.3 * min(half_size.x, min(half_size.y, half_size.z)));
    return 1.0 - smoothstep(0.5 * width, 1.5 * width, second_least);
}

void main() {
    vec3 facing = normalize(gl_FrontFacing ? outward : -outward);
    bool is_ground = shape == PLANE || inside != 0u;
    float lines = max(0.5 * grid_line(facing, grid_spacing), grid_line(facing, 5.0 * grid_spacing));
    float edge = shape == BOX ? box_edge() : 0.0;
    vec3 tint = is_ground ? color * (1.0 + 0.16 * max(lines, edge)) : color * (1.0 - 0.22 * edge);
    albedo = vec4(tint, is_ground ? 0.0 : 0.2);
    normal = vec4(facing * 0.5 + 0.5, 0);
}
