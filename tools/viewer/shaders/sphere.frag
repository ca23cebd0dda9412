flat in vec3 toward, color;
flat in vec2 distance_and_radius;
in vec3 offset;

layout(location = 0) out vec4 albedo; // a: gloss
layout(location = 1) out vec4 normal;

// The ray is measured from the square and not from the eye, so that far spheres stay round.
void main() {
    vec3 centre = toward * distance_and_radius.x;
    float radius = distance_and_radius.y;
    vec3 ray = normalize(centre + offset);
    vec3 nearest = offset - ray * dot(offset, ray);
    float half_chord_sq = radius * radius - dot(nearest, nearest);
    if (half_chord_sq < 0.0) discard;
    vec3 outward = nearest - ray * sqrt(half_chord_sq);

    vec4 clip = to_clip * vec4(centre + outward, 1);
    gl_FragDepth = clip.z / clip.w * 0.5 + 0.5;
    albedo = vec4(color, 1);
    normal = vec4(outward / radius * 0.5 + 0.5, 0);
}
