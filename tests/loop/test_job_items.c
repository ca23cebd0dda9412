// Jobs over contacts, surface contacts and hits.
#include "loop/fixture.h"
#include "support/rng.h"

static void sum_neighbours(void *context, const scree_span *span) {
    (void)context;
    for (uint32_t c = 0; c < span->items.count; c++) {
        *SCREE_AT(float, span->fields[0], span->owners[c]) += *SCREE_AT(float, span->fields[1], c);
    }
}

static void a_contact_job_reads_others_as_they_were(void **state) {
    (void)state;
    enum { COUNT = 1500 };
    rng r = rng_seeded(5);
    scree_world_def def = space_def();
    def.threads = 3;
    scree_world *w = create(def);
    static scree_sphere_def balls[COUNT];
    scree_id ids[COUNT];
    for (int i = 0; i < COUNT; i++) {
        balls[i] = ball_at(0, 0, 0);
        balls[i].position = rng_vec3(&r, -7, 7);
        balls[i].radius = i == 0 ? 4 : 0.5f;
        balls[i].layer = 1U << i % 3;
        balls[i].damage = (float)rng_below(&r, 100);
        ids[i] = spawn(w, balls[i]);
    }
    assert_ok(scree_world_detect(w));
    const scree_job_field fields[] = {{SCREE_FIELD_DAMAGE, SCREE_ACCESS_WRITE},
                                      {SCREE_FIELD_DAMAGE, SCREE_ACCESS_OTHER}};
    assert_ok(scree_job_run_contacts(w, 3, 6, fields, 2, sum_neighbours, NULL));
    for (int i = 0; i < COUNT; i++) {
        float expected = balls[i].damage;
        for (int k = 0; k < COUNT && (balls[i].layer & 3); k++) {
            float gap = v3_length(v3_sub(balls[i].position, balls[k].position)) - balls[i].radius -
                        balls[k].radius;
            if (k != i && gap < 0 && (balls[k].layer & 6)) expected += balls[k].damage;
        }
        assert_near(number_of(w, ids[i], SCREE_FIELD_DAMAGE), expected, 0);
    }
    scree_world_destroy(w);
}

static void pull_in(void *context, const scree_span *span) {
    (void)context;
    for (uint32_t c = 0; c < span->items.count; c++) {
        vec3 at = *SCREE_AT(vec3, span->fields[1], span->owners[c]);
        vec3 toward = v3_sub(*SCREE_AT(vec3, span->fields[2], c), at);
        *SCREE_AT(vec3, span->fields[0], span->owners[c]) = v3_scale(toward, 3);
    }
}

static uint64_t gather_in_trigger(uint32_t threads) {
    enum { COUNT = 1200 };
    scree_world_def def = space_def();
    def.threads = threads;
    scree_world *w = create(def);
    scree_sphere_def ball = ball_at(0, 0, 0);
    ball.radius = 0.1f;
    assert_ok(scree_spheres_fill(w, &ball, &(aabb){{-3, -3, -3}, {3, 3, 3}}, 1, COUNT, NULL));
    scree_id outsider = spawn(w, ball_at(0, 20, 0));
    scree_collider_def zone =
        shape_def(SCREE_SHAPE_SPHERE, SCREE_ROLE_KINEMATIC | SCREE_ROLE_TRIGGER);
    zone.radius = 6;
    zone.layer = 2;
    zone.velocity.x = 1;
    add_collider(w, zone);
    const scree_job_field fields[] = {{SCREE_FIELD_VELOCITY, SCREE_ACCESS_WRITE},
                                      {SCREE_FIELD_POSITION, SCREE_ACCESS_READ},
                                      {SCREE_FIELD_POSITION, SCREE_ACCESS_OTHER}};
    for (int i = 0; i < 60; i++) {
        run_steps(w, 1);
        assert_ok(scree_job_run_contacts(w, 1, 2, fields, 3, pull_in, NULL));
    }
    uint32_t gathered = 0;
    assert_ok(
        scree_query_overlap_ball(w, &(scree_ball){{1, 0, 0}, 2}, NULL, NULL, 0, 0, &gathered));
    assert_int_equal(gathered, COUNT);
    assert_near_vec3(velocity_of(w, outsider), v3(0, 0, 0), 0);
    uint64_t hash = 0;
    assert_ok(scree_world_hash(w, &hash));
    scree_world_destroy(w);
    return hash;
}

static void a_contact_job_gathers_spheres_alike_on_any_threads(void **state) {
    (void)state;
    assert_true(gather_in_trigger(1) == gather_in_trigger(3));
}

static void damp_sliding(void *context, const scree_span *span) {
    (void)context;
    for (uint32_t i = 0; i < span->count; i++) {
        assert_near_vec3(SCREE_AT(scree_contact, span->items, i)->normal, v3(0, 1, 0), 0);
        assert_int_equal(*SCREE_AT(uint32_t, span->fields[1], i), SCREE_SHAPE_PLANE);
        assert_int_equal(*SCREE_AT(uint32_t, span->fields[2], i), 0);
        SCREE_AT(vec3, span->fields[0], i)->x /= 2;
    }
}

static void a_surface_job_slows_only_grounded_spheres(void **state) {
    (void)state;
    scree_world *w = create_with_floor(space_def());
    scree_collider_def table = shape_def(SCREE_SHAPE_BOX, SCREE_ROLE_SOLID);
    table.half_extents = v3(9, 1, 1);
    table.position.z = 5;
    table.friction = 0;
    add_collider(w, table);
    const vec3 places[] = {{0, 0.495f, 0}, {0, 9, 0}, {0, 1.495f, 5}};
    scree_id ids[3];
    for (int i = 0; i < 3; i++) {
        scree_sphere_def ball = ball_at(places[i].x, places[i].y, places[i].z);
        ball.velocity.x = 8;
        ids[i] = spawn(w, ball);
    }
    const scree_job_field fields[] = {{SCREE_FIELD_VELOCITY, SCREE_ACCESS_WRITE},
                                      {SCREE_FIELD_SHAPE, SCREE_ACCESS_OTHER},
                                      {SCREE_FIELD_ROTATES, SCREE_ACCESS_OTHER}};
    for (int i = 0; i < 3; i++) {
        run_steps(w, 1);
        assert_ok(scree_job_run_surface_contacts(w, ALL, fields, 3, damp_sliding, NULL));
    }
    for (int i = 0; i < 3; i++) assert_near(velocity_of(w, ids[i]).x, i == 0 ? 1 : 8, 1e-5);
    scree_world_destroy(w);
}

static void contact_jobs_need_the_buffers(void **state) {
    (void)state;
    scree_world_def def = space_def();
    def.keep_contacts = 0;
    scree_world *w = create(def);
    assert_fails(scree_job_run_contacts(w, ALL, ALL, NULL, 0, pull_in, NULL),
                 SCREE_ERROR_UNSUPPORTED, "keep_contacts");
    scree_world_destroy(w);
}

static void note_distance(void *context, const scree_span *span) {
    (void)context;
    for (uint32_t i = 0; i < span->count; i++) {
        *SCREE_AT(float, span->fields[0], span->owners[i]) =
            SCREE_AT(scree_hit, span->items, i)->distance;
    }
}

static void a_cast_job_gets_every_sphere_on_the_line(void **state) {
    (void)state;
    enum { COUNT = 2400 };
    scree_world_def def = space_def();
    def.threads = 2;
    scree_world *w = create(def);
    scree_id ids[COUNT];
    for (int i = 0; i < COUNT; i++) {
        scree_sphere_def ball = ball_at((float)(COUNT - i), i % 4 == 1 ? 0.6f : 0, 0);
        ball.layer = i % 4 == 2 ? 2 : 1;
        ids[i] = spawn(w, ball);
    }
    const scree_job_field damage = {SCREE_FIELD_DAMAGE, SCREE_ACCESS_WRITE};
    assert_ok(scree_job_run_cast_hits(w, 1, &(scree_cast){{0, 0, 0}, {COUNT, 0, 0}, 0}, &damage, 1,
                                      note_distance, NULL));
    for (int i = 0; i < COUNT; i++) {
        float expected = i % 4 == 0 || i % 4 == 3 ? (float)(COUNT - i) - 0.5f : 1;
        assert_near(number_of(w, ids[i], SCREE_FIELD_DAMAGE), expected, 1e-2);
    }
    scree_world_destroy(w);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_contact_job_reads_others_as_they_were),
        cmocka_unit_test(a_contact_job_gathers_spheres_alike_on_any_threads),
        cmocka_unit_test(a_surface_job_slows_only_grounded_spheres),
        cmocka_unit_test(contact_jobs_need_the_buffers),
        cmocka_unit_test(a_cast_job_gets_every_sphere_on_the_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
