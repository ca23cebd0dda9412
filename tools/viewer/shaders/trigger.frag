flat in vec3 color;
in vec3 place, outward;

out vec4 result;

// Glass: clearest where one looks straight through it.
void main() {
    float grazing = 1.0 - abs(dot(normalize(outward), normalize(place)));
    result = vec4(mix(color, vec3(1), 0.15), 0.09 + 0.5 * grazing * grazing * grazing);
}
