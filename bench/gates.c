#include "gates.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cells.h"

typedef struct survey {
    const scene *scene;
    const point *positions;
    uint32_t index;
    double *overlaps;
    size_t count, capacity;
    bool is_inside;
} survey;

// False for NaN too.
static bool is_in_room(const scene *s, point at) {
    return fabsf(at.x) <= s->room.x && fabsf(at.y - s->room.y) <= s->room.y &&
           fabsf(at.z) <= s->room.z;
}

static void note_overlap(void *context, uint32_t other) {
    survey *v = context;
    double radius = (double)v->scene->radii[v->index];
    double other_radius = (double)v->scene->radii[other];
    double depth =
        radius + other_radius - distance_between(v->positions[v->index], v->positions[other]);
    if (depth <= 0) return;
    if (v->count == v->capacity) {
        v->capacity = 2 * v->capacity + 1024;
        double *grown = realloc(v->overlaps, v->capacity * sizeof *grown);
        if (!grown) give_up("measuring overlaps", "out of memory");
        v->overlaps = grown;
    }
    v->overlaps[v->count++] = depth / fmin(radius, other_radius);
}

static void measure_overlaps(const scene *s, const point *positions, const bool *chosen,
                             quality *q) {
    survey v = {.scene = s, .positions = positions};
    cells grid = cells_create(positions, s->count, 2 * s->largest_radius);
    for (v.index = 0; v.index < s->count; v.index++) {
        if (!is_in_room(s, positions[v.index]) || (chosen && !chosen[v.index])) continue;
        cells_visit(&grid, positions[v.index], note_overlap, &v);
        cells_add(&grid, v.index);
    }
    for (size_t i = 0; i < v.count; i++) q->mean_overlap += v.overlaps[i] / (double)v.count;
    q->top_overlap = percentile(v.overlaps, v.count, 0.99);
    cells_destroy(&grid);
    free(v.overlaps);
}

static void note_obstacle(void *context, uint32_t obstacle) {
    survey *v = context;
    point at = v->positions[v->index];
    point centre = v->scene->obstacles.centres[obstacle];
    point half = v->scene->obstacles.half_extents;
    v->is_inside |= fabsf(at.x - centre.x) < half.x && fabsf(at.y - centre.y) < half.y &&
                    fabsf(at.z - centre.z) < half.z;
}

static uint32_t count_in_obstacles(const scene *s, const point *positions) {
    point half = s->obstacles.half_extents;
    cells grid = cells_create(s->obstacles.centres, s->obstacles.count, half.x + half.y + half.z);
    for (uint32_t i = 0; i < s->obstacles.count; i++) cells_add(&grid, i);
    uint32_t inside = 0;
    for (uint32_t i = 0; i < s->count; i++) {
        survey v = {.scene = s, .positions = positions, .index = i};
        if (is_in_room(s, positions[i])) cells_visit(&grid, positions[i], note_obstacle, &v);
        inside += v.is_inside;
    }
    cells_destroy(&grid);
    return inside;
}

static double squared_speed(point v) {
    return squared_length((double)v.x, (double)v.y, (double)v.z);
}

quality quality_measure(const scene *s, const point *earlier, const point *positions,
                        const point *velocities, const bool *chosen) {
    quality q = {0};
    double first_energy = 0;
    for (uint32_t i = 0; i < s->count; i++) {
        double speed_sq = squared_speed(velocities[i]);
        first_energy += (double)s->masses[i] * squared_speed(s->velocities[i]);
        q.energy += (double)s->masses[i] * speed_sq;
        q.rms_speed += speed_sq / s->count;
        q.mean_height += (double)positions[i].y / s->count;
        q.escaped += !is_in_room(s, positions[i]) || !isfinite(speed_sq);
        q.stuck += distance_between(positions[i], earlier[i]) < 1e-4;
    }
    q.energy = first_energy > 0 ? q.energy / first_energy : 0;
    q.rms_speed = sqrt(q.rms_speed);
    if (s->gate.mean_overlap > 0) measure_overlaps(s, positions, chosen, &q);
    if (s->obstacles.count) q.in_obstacles = count_in_obstacles(s, positions);
    return q;
}

static bool is_within(double value, double low, double high) {
    return high == 0 || (value >= low && value <= high);
}

bool gate_holds(const limits *g, const quality *q) {
    return !q->escaped && !q->stuck && !q->in_obstacles &&
           is_within(q->energy, g->energy.low, g->energy.high) &&
           is_within(q->mean_overlap, 0, g->mean_overlap) &&
           is_within(q->top_overlap, 0, g->top_overlap) &&
           is_within(q->rms_speed, 0, g->rms_speed) &&
           is_within(q->mean_height, g->mean_height.low, g->mean_height.high);
}

static void append(verdict *v, const char *before, int decimals, double value, const char *after) {
    size_t used = strlen(v->text);
    snprintf(v->text + used, sizeof v->text - used, ", %s%.*f%s", before, decimals, value, after);
}

verdict gate_describe(const limits *g, const quality *q) {
    verdict v;
    snprintf(v.text, sizeof v.text, "%s", gate_holds(g, q) ? "holds" : "FAILS");
    if (g->energy.high > 0) append(&v, "energy ", 3, q->energy, "");
    if (g->mean_overlap > 0) append(&v, "overlap ", 1, 100 * q->mean_overlap, "%");
    if (g->top_overlap > 0) append(&v, "p99 ", 1, 100 * q->top_overlap, "%");
    if (g->rms_speed > 0) append(&v, "", 3, q->rms_speed, " m/s");
    if (g->mean_height.high > 0) append(&v, "height ", 2, q->mean_height, "");
    if (q->escaped) append(&v, "", 0, q->escaped, " escaped");
    if (q->stuck) append(&v, "", 0, q->stuck, " stuck");
    if (q->in_obstacles) append(&v, "", 0, q->in_obstacles, " inside boxes");
    return v;
}
