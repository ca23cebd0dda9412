#version 330 core

// Places are offsets from the eye, along the world's axes.
layout(std140) uniform View {
    mat4 to_clip, from_clip, to_sun;
    vec3 eye;
    float focus;     // the distance to the camera's target
    vec3 sun;        // toward it
    float sun_texel; // the width of a texel of the shadow map
    vec2 screen;     // in pixels
    float pixel;     // the width of a pixel at distance 1
    float occlusion_reach;
    uvec2 selected;
    float grid_spacing;
};

// Values of scree_shape and scree_kind.
const uint BOX = 1u, CAPSULE = 2u, CYLINDER = 3u, PLANE = 4u, MESH = 5u;
const uint DYNAMIC = 8u;

vec3 unpack_color(uint rgb) {
    return vec3(uvec3(rgb >> 16, rgb >> 8, rgb) & 255u) / 255.0;
}

// A slightly different shade for each body, so that neighbours of one colour can be told apart.
vec3 shade_for(uvec2 id, vec3 color, float amount) {
    if (id == selected) return mix(color, vec3(1), 0.75);
    uint bits = id.x * 0x9E3779B1u;
    bits = (bits ^ (bits >> 15)) * 0x85EBCA6Bu;
    vec3 draws = unpack_color(bits >> 8) - 0.5;
    return clamp(color * (1.0 + amount * (draws.g + 0.3 * draws.brb * vec3(1, 1, -1))), 0.0, 1.0);
}

// The corners of a triangle strip, from -1 to 1.
vec2 square_corner(int vertex) {
    return vec2(vertex & 1, vertex >> 1) * 2.0 - 1.0;
}

vec3 place_at(vec2 fragment, float depth) {
    vec4 place = from_clip * vec4(vec3(fragment / screen, depth) * 2.0 - 1.0, 1);
    return place.xyz / place.w;
}
