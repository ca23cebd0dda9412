// A cast as the sphere tests read it. Doubles keep a cast from far away exact at its target.
#ifndef SCREE_QUERY_RAY_H
#define SCREE_QUERY_RAY_H

#include "query/search.h"

typedef struct ray {
    double start[3];
    double direction[3]; // unit; straight down for a cast of no length
    double length, radius;
} ray;

// The exact test. `ball` is the sphere's centre and radius.
void ray_test_sphere(search *s, const ray *r, uint32_t slot, vec4 ball);

// Gives the exact test, once each, the spheres of a grid that the ray might touch.
void ray_walk_grid(search *s, const ray *r, const grid *g);

#endif
