// What the benchmark asks of a physics engine.
#ifndef SCREE_BENCH_ENGINE_H
#define SCREE_BENCH_ENGINE_H

#include "scenes.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct engine {
    const char *name;
    void *(*create)(const scene *s, uint32_t threads);
    void (*destroy)(void *world);
    void (*step)(void *world);
    void (*read)(void *world, point *positions, point *velocities);
    void (*write_velocities)(void *world, const point *velocities);

    // Each of these may be NULL.
    void (*set_threads)(void *world, uint32_t threads);
    // Casts lines on all threads, and returns how many hit.
    uint32_t (*cast_lines)(void *world, const point *starts, const point *motions, uint32_t count);
} engine;

extern const engine scree_engine;
extern const engine jolt_engine;   // with HAVE_JOLT
extern const engine bullet_engine; // with HAVE_BULLET

#ifdef __cplusplus
}
#endif
#endif
