#include "scenes.h"

#include <stdlib.h>

#include "cells.h"

static scene scene_create(const char *name, uint32_t count, float radius, float mass) {
    scene s = {.name = name,
               .count = count,
               .positions = allocate(count, sizeof(point)),
               .velocities = allocate(count, sizeof(point)),
               .radii = allocate(count, sizeof(float)),
               .masses = allocate(count, sizeof(float)),
               .largest_radius = radius,
               .crowding = 1,
               .warm_steps = 60,
               .timed_steps = 60};
    for (uint32_t i = 0; i < count; i++) {
        s.radii[i] = radius;
        s.masses[i] = mass;
    }
    return s;
}

void scene_destroy(scene *s) {
    free(s->positions);
    free(s->velocities);
    free(s->radii);
    free(s->masses);
    free(s->obstacles.centres);
    free(s->bricks.centres);
}

point scene_random_place(const scene *s, uint64_t *random, float margin) {
    point at;
    at.x = random_between(random, margin - s->room.x, s->room.x - margin);
    at.y = random_between(random, margin, 2 * s->room.y - margin);
    at.z = random_between(random, margin - s->room.z, s->room.z - margin);
    return at;
}

typedef struct placing {
    const scene *scene;
    uint32_t index;
    bool is_blocked;
} placing;

static void check_sphere(void *context, uint32_t other) {
    placing *p = context;
    const scene *s = p->scene;
    double reach = (double)(s->radii[p->index] + s->radii[other]);
    p->is_blocked |= distance_between(s->positions[p->index], s->positions[other]) < reach;
}

// Each sphere takes the first free place that it draws, so their order says nothing of their place.
static void scatter(scene *s, uint64_t *random, bool on_floor) {
    cells grid = cells_create(s->positions, s->count, 2 * s->largest_radius);
    for (uint32_t i = 0; i < s->count; i++) {
        placing p = {s, i, true};
        while (p.is_blocked) {
            s->positions[i] = scene_random_place(s, random, s->radii[i]);
            if (on_floor) s->positions[i].y = s->radii[i];
            p.is_blocked = false;
            cells_visit(&grid, s->positions[i], check_sphere, &p);
        }
        cells_add(&grid, i);
    }
    cells_destroy(&grid);
}

static void shuffle(scene *s, uint64_t *random) {
    for (uint32_t i = s->count; i > 1; i--) {
        uint32_t other = (uint32_t)random_between(random, 0, (float)i) % i;
        point kept = s->positions[i - 1];
        s->positions[i - 1] = s->positions[other];
        s->positions[other] = kept;
    }
}

static void make_gas(scene *s, uint64_t *random, double mean_overlap) {
    double volume = 0;
    for (uint32_t i = 0; i < s->count; i++) {
        volume += 4 * M_PI / 3 * pow((double)s->radii[i], 3);
        s->velocities[i] = random_direction(random, 5);
    }
    float half = (float)cbrt(volume / 0.1) / 2;
    s->room = (point){half, half, half};
    scatter(s, random, false);
    s->restitution = 1;
    s->is_steady = true;
    s->gate = (limits){.energy = {0.97, 1.01}, .mean_overlap = mean_overlap};
}

scene scene_gas(uint32_t count) {
    uint64_t random = 1;
    scene s = scene_create("gas", count, 0.5F, 1);
    make_gas(&s, &random, 0.10);
    return s;
}

scene scene_mixed(uint32_t count) {
    uint64_t random = 2;
    scene s = scene_create("mixed", count, 2, 1);
    for (uint32_t i = 0; i < count; i++) {
        s.radii[i] = expf(random_between(&random, logf(0.1F), logf(2)));
        s.masses[i] = powf(s.radii[i] / 0.5F, 3);
    }
    make_gas(&s, &random, 0.35);
    return s;
}

// Layers of `per_layer` spheres in rows of `columns`, rising from `bottom`, in shuffled order.
static void stack(scene *s, uint32_t per_layer, uint32_t columns, float pitch, float bottom) {
    uint64_t random = 3;
    float jitter = 0.08F * s->largest_radius;
    for (uint32_t i = 0; i < s->count; i++) {
        uint32_t layer = i / per_layer;
        uint32_t row = i % per_layer / columns;
        uint32_t column = i % per_layer % columns;
        point *at = &s->positions[i];
        at->x =
            ((float)column + 0.5F) * pitch - s->room.x + random_between(&random, -jitter, jitter);
        at->y = ((float)layer + 0.5F) * pitch + bottom + random_between(&random, -jitter, jitter);
        at->z = ((float)row + 0.5F) * pitch - s->room.z + random_between(&random, -jitter, jitter);
    }
    shuffle(s, &random);
    s->gravity = 9.81F;
    s->friction = 0.5F;
    s->crowding = 6;
}

scene scene_pile(uint32_t count) {
    const float pitch = 1.1F;
    scene s = scene_create("pile", count, 0.5F, 1);
    uint32_t per_layer = (count + 19) / 20;
    uint32_t columns = (uint32_t)ceil(sqrt(per_layer));
    uint32_t rows = (per_layer + columns - 1) / columns;
    s.room = (point){(float)columns * pitch / 2, 12, (float)rows * pitch / 2};
    stack(&s, per_layer, columns, pitch, 0);
    s.warm_steps = 300;
    s.gate = (limits){
        .mean_overlap = 0.02, .top_overlap = 0.08, .rms_speed = 0.05, .mean_height = {6.3, 8}};
    return s;
}

scene scene_horde(uint32_t count) {
    uint64_t random = 4;
    scene s = scene_create("horde", count, 0.5F, 1);
    float half = (float)sqrt(count * M_PI * 0.25 / 0.4) / 2;
    s.room = (point){half, 10, half};
    scatter(&s, &random, true);
    s.gravity = 9.81F;
    s.is_steered = true;
    s.crowding = 6;
    s.warm_steps = 300;
    s.gate = (limits){.mean_overlap = 0.02, .top_overlap = 0.10};
    return s;
}

void scene_steer(const scene *s, const point *positions, point *velocities) {
    const float speed = 3;
    const float most = 10 * TIMESTEP;
    for (uint32_t i = 0; i < s->count; i++) {
        point at = positions[i];
        float toward = -speed / fmaxf(sqrtf(at.x * at.x + at.z * at.z), 1e-6F);
        float x = at.x * toward - velocities[i].x;
        float z = at.z * toward - velocities[i].z;
        float scale = most / fmaxf(sqrtf(x * x + z * z), most);
        velocities[i].x += x * scale;
        velocities[i].z += z * scale;
    }
}

static void check_obstacle(void *context, uint32_t obstacle) {
    placing *p = context;
    point at = p->scene->positions[p->index];
    point centre = p->scene->obstacles.centres[obstacle];
    p->is_blocked |=
        fmaxf(fmaxf(fabsf(at.x - centre.x), fabsf(at.y - centre.y)), fabsf(at.z - centre.z)) < 1.2F;
}

scene scene_bullets(uint32_t count) {
    enum { OBSTACLES = 2000 };
    uint64_t random = 5;
    scene s = scene_create("bullets", count, 0.1F, 1);
    s.room = (point){100, 100, 100};
    s.obstacles = (boxes){OBSTACLES, {1, 1, 1}, allocate(OBSTACLES, sizeof(point))};
    cells grid = cells_create(s.obstacles.centres, OBSTACLES, 2);
    for (uint32_t i = 0; i < OBSTACLES; i++) {
        s.obstacles.centres[i] = scene_random_place(&s, &random, 1);
        cells_add(&grid, i);
    }
    for (uint32_t i = 0; i < count; i++) {
        placing p = {&s, i, true};
        while (p.is_blocked) {
            s.positions[i] = scene_random_place(&s, &random, 0.1F);
            p.is_blocked = false;
            cells_visit(&grid, s.positions[i], check_obstacle, &p);
        }
        s.velocities[i] = random_direction(&random, 100);
    }
    cells_destroy(&grid);
    s.restitution = 1;
    s.is_bullets = s.is_steady = true;
    return s;
}

static void lay_bricks(scene *s, uint32_t count) {
    s->bricks = (boxes){count, {0.5F, 0.125F, 0.25F}, allocate(count, sizeof(point))};
    s->brick_mass = 5;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t wall = i / 100;
        uint32_t course = i / 10 % 10;
        float along = (float)(i % 10) + (course % 2 ? 0.25F : 0) - 4.5F;
        s->bricks.centres[i] =
            (point){along * 1.05F, 0.125F + 0.25F * (float)course, 2 * (float)wall - 9};
    }
    s->gravity = 9.81F;
    s->friction = 0.5F;
}

scene scene_bricks(uint32_t count) {
    enum { COLUMNS = 100 };
    const float pitch = 0.25F;
    scene s = scene_create("bricks", count, 0.1F, 0.05F);
    s.room = (point){COLUMNS * pitch / 2, 10 + (float)count * 2e-5F, COLUMNS * pitch / 2};
    lay_bricks(&s, 1000);
    stack(&s, COLUMNS * COLUMNS, COLUMNS, pitch, 2.6F);
    s.gate = (limits){.mean_overlap = 0.10};
    return s;
}

scene scene_walls(uint32_t count) {
    scene s = scene_create("walls", 0, 0.5F, 1);
    s.room = (point){12, 10, 12 + (float)count / 50};
    lay_bricks(&s, count);
    return s;
}

scene scene_clump(uint32_t count, float side) {
    uint64_t random = 6;
    scene s = scene_create("clump", count, 0.5F, 1);
    s.room = (point){50, 50, 50};
    for (uint32_t i = 0; i < count; i++) {
        s.positions[i].x = random_between(&random, -side / 2, side / 2);
        s.positions[i].y = random_between(&random, -side / 2, side / 2) + s.room.y;
        s.positions[i].z = random_between(&random, -side / 2, side / 2);
    }
    s.warm_steps = 0;
    return s;
}

void scene_wall(const scene *s, uint32_t wall, point *centre, point *half_extents) {
    const float thickness = 5;
    const float room[3] = {s->room.x, s->room.y, s->room.z};
    float at[3] = {0, s->room.y, 0};
    float half[3] = {room[0] + 2 * thickness, room[1] + 2 * thickness, room[2] + 2 * thickness};
    uint32_t axis = wall / 2;
    at[axis] += (wall % 2 ? 1.0F : -1.0F) * (room[axis] + thickness);
    half[axis] = thickness;
    *centre = (point){at[0], at[1], at[2]};
    *half_extents = (point){half[0], half[1], half[2]};
}
