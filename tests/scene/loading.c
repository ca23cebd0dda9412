#include "loading.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char notes[4096];

static void keep_note(void *context, const char *message) {
    (void)context;
    size_t used = strlen(notes);
    snprintf(notes + used, sizeof notes - used, "%s\n", message);
}

static const scene_options options = {.threads = 1, .note = keep_note};

static scene *try_text(const char *text, scene_error *error) {
    char *json = strdup(text);
    assert_non_null(json);
    for (char *c = json; *c; c++)
        if (*c == '\'') *c = '"';
    notes[0] = 0;
    scene *s = scene_load_text(json, strlen(json), "test.json", &options, error);
    free(json);
    return s;
}

scene *load_text(const char *text) {
    scene_error error;
    scene *s = try_text(text, &error);
    if (!s) fail_msg("%s", error.message);
    return s;
}

scene *load_named(const char *name) {
    scene_error error;
    notes[0] = 0;
    scene *s = scene_load(name, &options, &error);
    if (!s) fail_msg("%s", error.message);
    return s;
}

void assert_refused(const char *text, const char *message) {
    scene_error error;
    if (try_text(text, &error)) fail_msg("%.200s loaded, but should fail with: %s", text, message);
    assert_contains(error.message, "test.json: ");
    assert_contains(error.message, message);
    assert_true(error.bad_input);
}

void run_steps(scene *s, int count) {
    for (int i = 0; i < count; i++) assert_ok(scree_world_step(scene_world(s)));
}

scree_id find(const scene *s, const char *name) {
    scree_id id = scene_find_body(s, name);
    if (!id) fail_msg("no body is named %s", name);
    return id;
}

float get_float(const scene *s, const char *name, uint32_t field) {
    float value = 0;
    assert_ok(scree_body_get(scene_world(s), find(s, name), field, &value, sizeof value));
    return value;
}

uint32_t get_uint(const scene *s, const char *name, uint32_t field) {
    uint32_t value = 0;
    assert_ok(scree_body_get(scene_world(s), find(s, name), field, &value, sizeof value));
    return value;
}

scree_vec3 get_vec3(const scene *s, const char *name, uint32_t field) {
    scree_vec3 value = {0};
    assert_ok(scree_body_get(scene_world(s), find(s, name), field, &value, sizeof value));
    return value;
}

scree_collider_def get_collider(const scene *s, const char *name) {
    scree_collider_def def;
    assert_ok(scree_collider_def_init(&def, sizeof def, SCREE_SHAPE_BOX, SCREE_ROLE_SOLID));
    assert_ok(scree_collider_get_def(scene_world(s), find(s, name), &def));
    return def;
}

scree_stats get_stats(const scene *s) {
    scree_stats stats;
    assert_ok(scree_world_get_stats(scene_world(s), &stats, sizeof stats));
    return stats;
}

uint64_t get_hash(const scene *s) {
    uint64_t hash = 0;
    assert_ok(scree_world_hash(scene_world(s), &hash));
    return hash;
}
