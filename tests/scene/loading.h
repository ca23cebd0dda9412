// Loading scenes in tests. Their texts are JSON with ' for ", to spare the backslashes.
#ifndef TESTS_SCENE_LOADING_H
#define TESTS_SCENE_LOADING_H

#include "scene/scene.h"
#include "scratch.h"
#include "scree/scree.h"

// The notes of the last load, one a line.
extern char notes[4096];

// These fail the test if the scene does not load. A text loads as "test.json".
scene *load_text(const char *text);
scene *load_named(const char *name);

// The scene is refused as bad input, with a message that contains `message`.
void assert_refused(const char *text, const char *message);

void run_steps(scene *s, int count);

scree_id find(const scene *s, const char *name);
float get_float(const scene *s, const char *name, uint32_t field);
uint32_t get_uint(const scene *s, const char *name, uint32_t field);
scree_vec3 get_vec3(const scene *s, const char *name, uint32_t field);
scree_collider_def get_collider(const scene *s, const char *name);
scree_stats get_stats(const scene *s);
uint64_t get_hash(const scene *s);

#define VEC3(x, y, z) ((scree_vec3){x, y, z})

#endif
