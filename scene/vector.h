// The little vector arithmetic that scenes need.
#ifndef SCENE_VECTOR_H
#define SCENE_VECTOR_H

#include "scree/base.h"

#include <math.h>

static inline scree_vec3 vector_add_scaled(scree_vec3 a, scree_vec3 b, float scale) {
    return (scree_vec3){a.x + b.x * scale, a.y + b.y * scale, a.z + b.z * scale};
}

static inline scree_vec3 vector_between(scree_vec3 from, scree_vec3 to) {
    return (scree_vec3){to.x - from.x, to.y - from.y, to.z - from.z};
}

static inline scree_vec3 vector_multiply(scree_vec3 a, scree_vec3 b) {
    return (scree_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline float vector_length(scree_vec3 v) { return sqrtf(v.x * v.x + v.y * v.y + v.z * v.z); }

// Zero stays zero.
static inline scree_vec3 vector_with_length(scree_vec3 v, float length) {
    float now = vector_length(v);
    return vector_add_scaled((scree_vec3){0, 0, 0}, v, now > 1e-12f ? length / now : 0);
}

#endif
