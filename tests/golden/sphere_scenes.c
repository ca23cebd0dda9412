// Scenes for the grid, the solver, level of detail and sleep.
#include "golden.h"

// So plain that the language bindings repeat it call for call.
static void build_pit(scree_world *world) {
    add_room(world, xyz(8, 15, 8));
    scree_sphere_def ball = sphere_def(0.5f);
    MUST(scree_spheres_fill(world, &ball, &(scree_bounds){{-8, 0, -8}, {8, 16, 8}}, 1, 1000, NULL));
}

const scene pit_scene = {.name = "pit", .frames = 60, .build = build_pit};

static void configure_gas(scree_world_def *def) {
    def->gravity = xyz(0, 0, 0);
    def->bounce_threshold = 0;
}

// Enough spheres for many tasks a pass, in several size classes.
static void build_gas(scree_world *world) {
    add_room(world, xyz(20, 20, 20));
    scree_sphere_def ball = sphere_def(0.5f);
    ball.friction = 0;
    ball.restitution = 1;
    add_swarm(world, &ball, (scree_bounds){{-20, 0, -20}, {20, 40, 20}}, 12000, 4, 1);
}

static void play_gas(scree_world *world, uint32_t frame) {
    for (uint32_t i = 0; frame == 4 && i < 600; i++) {
        float radius = i % 100 ? draw(i, 0, 1) : draw(i, 2, 5);
        MUST(scree_body_set(world, body_of(world, 1 + i), SCREE_FIELD_RADIUS, &radius,
                            sizeof radius));
    }
    if (frame == 9) MUST(scree_world_shift_origin(world, &(scree_vec3){3, 10, -2}));
    MUST(scree_world_step(world));
}

const scene gas_scene = {"gas", 14, configure_gas, NULL, build_gas, play_gas};

enum { HEAP_SIDE = 40, HEAP_SPHERES = HEAP_SIDE * HEAP_SIDE * 6 };

// Pressed together from the start, with enough contacts for the solver to share them out.
static void build_heap(scree_world *world) {
    static scree_vec3 places[HEAP_SPHERES];
    for (uint32_t i = 0; i < HEAP_SPHERES; i++) {
        uint32_t row = i / HEAP_SIDE % HEAP_SIDE, floor = i / (HEAP_SIDE * HEAP_SIDE);
        scree_vec3 nudge = draw_vec3(i, 0.03f);
        places[i] = xyz((float)(i % HEAP_SIDE) - 19.5f + nudge.x, (float)floor + 0.5f + nudge.y,
                        (float)row - 19.5f + nudge.z);
    }
    add_room(world, xyz(20, 10, 20));
    scree_sphere_def ball = sphere_def(0.52f);
    scree_field_values field = {SCREE_FIELD_POSITION, sizeof *places, places};
    MUST(scree_spheres_spawn(world, &ball, &field, 1, HEAP_SPHERES, NULL));
}

// Bulk calls, by group and by id.
static void play_heap(scree_world *world, uint32_t frame) {
    static scree_id ids[HEAP_SPHERES];
    uint32_t count, some = 50, stride = 97 * sizeof *ids;
    MUST(scree_group_get(world, SCREE_KIND_SPHERE, 1, SCREE_FIELD_ID, ids, sizeof *ids,
                         HEAP_SPHERES, &count));
    scree_vec3 push = draw_vec3(frame, 3);
    MUST(scree_bodies_apply_impulses(world, ids + 1, stride, some, &push, 0, &push, 0, NULL));
    MUST(scree_bodies_apply_forces(world, ids + 2, stride, some, &push, 0, NULL, 0, NULL));
    MUST(scree_bodies_apply_torques(world, ids + 3, stride, some, &push, 0, NULL));
    MUST(scree_bodies_apply_angular_impulses(world, ids + 4, stride, some, &push, 0, NULL));
    MUST(scree_bodies_destroy(world, ids, stride, some, NULL));
    float friction = 0.8f;
    if (frame == 2)
        MUST(scree_group_set(world, SCREE_KIND_SPHERE, 1, SCREE_FIELD_FRICTION, &friction, 0, 1));
    MUST(scree_world_step(world));
}

const scene heap_scene = {"heap", 6, NULL, NULL, build_heap, play_heap};

static void configure_materials(scree_world_def *def) {
    def->substeps = 2;
    def->solver_iterations = 6;
    def->air_friction = 0.1f;
    def->air_angular_drag = 0.2f;
    def->max_speed = 12;
    def->push_out = SCREE_PUSH_OUT_VELOCITY;
    def->push_out_power = 1.5f;
    def->has_map = 1;
    def->map = (scree_bounds){{-5, -9, -9}, {9, 20, 9}};
    def->max_bodies = 2000;
    def->debug = 1;
}

static scree_sphere_def material_number(uint32_t kind) {
    scree_sphere_def def = sphere_def(draw(kind, 0.2f, 0.6f));
    def.mass = draw(kind + 10, 0.2f, 9);
    def.friction = draw(kind + 20, 0, 1);
    def.restitution = kind % 2 ? draw(kind + 30, 0, 1) : 0;
    def.rolling_resistance = kind % 3 ? 0 : 0.1f;
    def.hardness = kind == 2 ? 0.3f : 1;
    def.linear_damping = kind == 3 ? 2 : 0;
    def.gravity_scale = kind == 4 ? -0.5f : 1;
    def.rotates = kind != 5;
    def.response = kind == 6 ? SCREE_RESPONSE_BOUNCE : kind == 7 ? SCREE_RESPONSE_NONE : 0;
    def.layer = 1U << kind;
    def.mask = kind == 1 ? ~2U : ~0U;
    def.spin = draw_vec3(kind, 9);
    return def;
}

static void build_materials(scree_world *world) {
    scree_collider_def globe = collider_def(SCREE_SHAPE_SPHERE, SCREE_ROLE_CONTAINER, xyz(0, 5, 0));
    globe.radius = 9;
    add_collider(world, &globe);
    for (uint32_t i = 0; i < 16; i++) {
        scree_collider_def peg = collider_def(i % 4, 0, draw_vec3(i, 6));
        peg.rotation = (scree_quat){draw(i, -1, 1), 0.3f, 0.2f, 1};
        add_collider(world, &peg);
    }
    for (uint32_t kind = 0; kind < 8; kind++) {
        scree_sphere_def def = material_number(kind);
        add_swarm(world, &def, (scree_bounds){{-5, 0, -5}, {5, 8, 5}}, 90, 9, 1 + 100 * kind);
    }
    MUST(scree_world_set_layer_matrix(world, 4, 8 | 16, 0));
    MUST(scree_world_set_gravity_sources(world, &(scree_gravity_source){{2, 3, 0}, 2, 20},
                                         sizeof(scree_gravity_source), 1));
}

static void play_materials(scree_world *world, uint32_t frame) {
    scree_id ball = body_of(world, 1 + frame);
    scree_vec3 push = draw_vec3(frame, 30), point = draw_vec3(frame + 99, 2);
    MUST(scree_body_apply_force(world, ball, &push, &point));
    MUST(scree_body_apply_impulse(world, body_of(world, 101 + frame), &push, NULL));
    MUST(scree_body_apply_torque(world, body_of(world, 201 + frame), &push));
    MUST(scree_body_apply_angular_impulse(world, body_of(world, 301 + frame), &point));
    MUST(
        scree_body_set(world, body_of(world, 401 + frame), SCREE_FIELD_IGNORE, &ball, sizeof ball));
    if (frame % 10 == 9) {
        scree_world_def def;
        MUST(scree_world_def_init(&def, sizeof def));
        MUST(scree_world_get_def(world, &def));
        def.check_dynamic_static = frame != 9;
        def.check_dynamic_dynamic = frame != 19;
        def.cell_size = frame == 29 ? 3 : 0;
        def.keep_contacts = frame != 9;
        MUST(scree_world_set_def(world, &def));
    }
    MUST(scree_world_step(world));
}

const scene materials_scene = {"materials",   40, configure_materials, NULL, build_materials,
                               play_materials};

static void set_tiers(scree_world *world) {
    scree_tier tiers[4];
    for (uint32_t i = 0; i < COUNT_OF(tiers); i++) {
        MUST(scree_tier_init(&tiers[i], sizeof tiers[i],
                             i ? SCREE_PRESET_BUDGET : SCREE_PRESET_EXACT));
        tiers[i].range = 8 * (float)(i + 1);
    }
    tiers[0].vision_angle = 70;
    tiers[1].step_every = 2;
    tiers[1].solver_iterations = 2;
    for (int scale = 0; scale < 3; scale++) {
        tiers[1].dynamics_in_cell[scale] = tiers[1].pairs_per_body[scale] = 5 - scale;
        tiers[1].statics_in_cell[scale] = 1;
        tiers[1].cells_per_body[scale] = 4;
        tiers[1].contacts_per_body[scale] = 3;
    }
    tiers[2].step_every = 8;
    tiers[3].step_every = 0;
    MUST(scree_world_set_tiers(world, tiers, sizeof *tiers, COUNT_OF(tiers)));
}

// Clumps that are dense enough for every cap, and for the guard.
static void build_crowd(scree_world *world) {
    add_floor(world);
    set_tiers(world);
    scree_sphere_def ball = sphere_def(0.5f);
    add_swarm(world, &ball, (scree_bounds){{-25, 0, -25}, {25, 4, 25}}, 3000, 3, 1);
    for (uint32_t i = 0; i < 300; i++) {
        ball.position = draw_vec3(i, i % 2 ? 0.3f : 1.5f);
        ball.position.x += i % 2 ? 0 : 11;
        ball.position.y += 2;
        ball.radius = i % 50 ? 0.5f : 3;
        MUST(scree_sphere_spawn(world, &ball, NULL));
    }
    for (uint32_t i = 0; i < 6; i++) {
        scree_collider_def post = collider_def(SCREE_SHAPE_BOX, 0, xyz(9 + 0.7f * (float)i, 1, 0));
        add_collider(world, &post);
    }
}

static void play_crowd(scree_world *world, uint32_t frame) {
    scree_viewer viewers[] = {{{-3 + 0.2f * (float)frame, 2, 0}, {1, 0, 0}},
                              {{-20, 2, 20 - (float)frame}, {0, 0, -1}}};
    MUST(scree_world_set_viewers(world, viewers, sizeof *viewers, 1 + frame / 10 % 2));
    MUST(scree_world_step(world));
}

const scene crowd_scene = {"crowd", 34, NULL, NULL, build_crowd, play_crowd};

enum { SHELF = 5000, SLEEPERS = 600 };

// Short stacks, some of them on a shelf, that are at rest from the start.
static void build_sleep(scree_world *world) {
    add_floor(world);
    scree_collider_def shelf = collider_def(SCREE_SHAPE_BOX, 0, xyz(-0.5f, 3.5f, -0.5f));
    shelf.half_extents = xyz(4, 0.5f, 4);
    shelf.entity = SHELF;
    add_collider(world, &shelf);
    scree_sphere_def ball = sphere_def(0.5f);
    for (uint32_t i = 0; i < SLEEPERS; i++) {
        uint32_t stack = i / 2, row = stack / 20;
        float x = (float)(stack % 20) - 10, z = (float)row - 7;
        float ground = x > -4 && x < 3 && z > -4 && z < 3 ? 4 : 0;
        ball.position = xyz(x, ground + 0.5f + (float)(i % 2), z);
        ball.entity = 1 + i;
        ball.events = i % 7 == 0;
        MUST(scree_sphere_spawn(world, &ball, NULL));
    }
}

static void play_sleep(scree_world *world, uint32_t frame) {
    scree_sphere_def thrown = sphere_def(0.8f);
    thrown.position = xyz(-12, 1, 0.3f);
    thrown.velocity = xyz(15, 0, 1);
    if (frame == 55) MUST(scree_sphere_spawn(world, &thrown, NULL));
    if (frame == 60) MUST(scree_body_destroy(world, body_of(world, SLEEPERS - 1)));
    if (frame == 65)
        MUST(scree_body_apply_impulse(world, body_of(world, 2), &thrown.velocity, NULL));
    if (frame == 70) MUST(scree_body_destroy(world, body_of(world, SHELF)));
    MUST(scree_world_step(world));
}

const scene sleep_scene = {"sleep", 100, NULL, NULL, build_sleep, play_sleep};
