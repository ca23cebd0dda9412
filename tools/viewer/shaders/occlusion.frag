// How much of the sky, and of the sun, each pixel sees. The pixels of a 4 x 4 tile look in
// different directions, and light.frag averages them.
uniform sampler2D depths, normals;
uniform sampler2DShadow sun_depths;

out vec2 open;

const int SKY_SAMPLES = 6;
const float GOLDEN_ANGLE = 2.39996;

float sky_seen(vec3 place, vec3 normal, float index) {
    float reach_in_pixels = min(occlusion_reach / (pixel * length(place)), 0.2 * screen.y);
    float hidden = 0.0;
    for (int i = 0; i < SKY_SAMPLES; i++) {
        float turn = (index * float(SKY_SAMPLES) + float(i)) * GOLDEN_ANGLE;
        float out_by = (float(i) + (index + 0.5) / 16.0) / float(SKY_SAMPLES);
        vec2 at = gl_FragCoord.xy + vec2(cos(turn), sin(turn)) * (1.5 + out_by * reach_in_pixels);
        at = floor(clamp(at, vec2(0), screen - 1.0));
        vec3 other = place_at(at + 0.5, texelFetch(depths, ivec2(at), 0).r) - place;
        float apart = length(other) + 1e-12;
        hidden += max(dot(other, normal) / apart - 0.1, 0.0) *
                  (1.0 - smoothstep(occlusion_reach, 3.0 * occlusion_reach, apart));
    }
    return max(1.0 - 2.2 * hidden / float(SKY_SAMPLES), 0.0);
}

float sun_seen(vec3 place, vec3 normal, float index) {
    vec3 at = (to_sun * vec4(place + normal * 2.5 * sun_texel, 1)).xyz;
    float turn = index * GOLDEN_ANGLE;
    vec2 spread = vec2(cos(turn), sin(turn)) * sqrt(index / 16.0) * 2.0;
    vec2 texel = spread / vec2(textureSize(sun_depths, 0));
    float seen = texture(sun_depths, at * 0.5 + 0.5 + vec3(texel, 0));
    return mix(seen, 1.0, smoothstep(0.9, 1.0, max(abs(at.x), max(abs(at.y), abs(at.z)))));
}

void main() {
    ivec2 here = ivec2(gl_FragCoord.xy);
    float depth = texelFetch(depths, here, 0).r;
    open = vec2(1);
    if (depth == 1.0) return;
    vec3 place = place_at(gl_FragCoord.xy, depth);
    vec3 normal = texelFetch(normals, here, 0).xyz * 2.0 - 1.0;
    float index = float((here.x & 3) * 4 + (here.y & 3));
    if (occlusion_reach > 0.0) open.x = sky_seen(place, normal, index);
    open.y = sun_seen(place, normal, index);
}
