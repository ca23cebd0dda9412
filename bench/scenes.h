// Starting states that every engine builds alike, and the quality that each must keep.
#ifndef SCREE_BENCH_SCENES_H
#define SCREE_BENCH_SCENES_H

#include "support.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TIMESTEP (1.0F / 60)

typedef struct span {
    double low, high;
} span;

// Limits on the state after the timed steps. A limit of 0 is not checked.
typedef struct limits {
    span energy;                      // kinetic, over that at the start
    double mean_overlap, top_overlap; // over the smaller radius; the top is the 99th percentile
    double rms_speed;
    span mean_height;
} limits;

// Equal boxes along the axes.
typedef struct boxes {
    uint32_t count;
    point half_extents;
    point *centres;
} boxes;

typedef struct scene {
    const char *name;
    uint32_t count;
    point *positions, *velocities;
    float *radii, *masses;
    float largest_radius;

    point room; // half extents. Its floor is at y = 0, and its middle above the origin
    boxes obstacles, bricks;
    float brick_mass;

    float gravity, friction, restitution;
    bool is_bullets;   // fast, and blind to each other
    bool is_steered;   // see scene_steer
    bool is_steady;    // the first steps cost what later ones do, and no sphere ever stops
    uint32_t crowding; // contacts for each sphere that a peer must have room for
    uint32_t warm_steps, timed_steps;
    limits gate;
} scene;

scene scene_gas(uint32_t count);
scene scene_mixed(uint32_t count);
scene scene_pile(uint32_t count);
scene scene_horde(uint32_t count);
scene scene_bullets(uint32_t count);

// A thousand bricks in ten walls, under a fall of `count` small spheres.
scene scene_bricks(uint32_t count);

// `count` bricks in walls of a hundred, and no spheres.
scene scene_walls(uint32_t count);

// Spheres at rest and without gravity, anywhere in a cube of this side in the middle of a room.
scene scene_clump(uint32_t count, float side);

void scene_destroy(scene *s);

// A place at least `margin` from every wall.
point scene_random_place(const scene *s, uint64_t *random, float margin);

// Turns velocities toward the middle of the floor, as one step of a horde's steering.
void scene_steer(const scene *s, const point *positions, point *velocities);

// The centre and half extents of one of the six thick walls that make the room in a peer.
void scene_wall(const scene *s, uint32_t wall, point *centre, point *half_extents);

#ifdef __cplusplus
}
#endif
#endif
