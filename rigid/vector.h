// The little vector arithmetic that scree_rigid does outside Jolt.
#ifndef SCREE_RIGID_VECTOR_H
#define SCREE_RIGID_VECTOR_H

#include <math.h>

#include "scree/base.h"

static inline scree_vec3 scaled(scree_vec3 a, float by) {
    return (scree_vec3){a.x * by, a.y * by, a.z * by};
}

static inline scree_vec3 plus(scree_vec3 a, scree_vec3 b) {
    return (scree_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline scree_vec3 minus(scree_vec3 a, scree_vec3 b) { return plus(a, scaled(b, -1)); }
static inline float dot(scree_vec3 a, scree_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline float length_of(scree_vec3 a) { return sqrtf(dot(a, a)); }

static inline scree_vec3 cross(scree_vec3 a, scree_vec3 b) {
    return (scree_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

#endif
