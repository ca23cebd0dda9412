#include "faults/random_values.h"

#include <float.h>

uint32_t list_bodies(const scree_world *world, uint32_t kinds, scree_id ids[MOST_BODIES]) {
    uint32_t count;
    assert_ok(scree_group_get(world, kinds, UINT32_MAX, SCREE_FIELD_ID, ids, sizeof *ids,
                              MOST_BODIES, &count));
    assert_true(count <= MOST_BODIES);
    return count;
}

scree_id any_id(dice *d, uint32_t kinds) {
    static scree_id ids[MOST_BODIES];
    uint32_t count = list_bodies(d->world, kinds, ids);
    scree_id id = count ? ids[any_below(d, count)] : 0;
    return one_in(d, 15) ? id ^ 1ULL << 32 : id;
}

float any_float(dice *d, float low, float high) {
    static const float bad[] = {NAN, INFINITY, -FLT_MAX};
    return one_in(d, 60) ? bad[any_below(d, COUNT_OF(bad))] : rng_float(&d->rng, low, high);
}

vec3 any_vec3(dice *d) {
    vec3 v = rng_vec3(&d->rng, -3, 3);
    return v3_with(v, 1, any_float(d, 0, 3));
}

scree_member any_member(dice *d, uint32_t which) {
    scree_member members[64];
    uint32_t count;
    assert_ok(scree_members_describe(which, members, sizeof *members, COUNT_OF(members), &count));
    return members[any_below(d, count)];
}

static float any_number(dice *d, const scree_member *m, float usual) {
    if (!d->is_extreme || one_in(d, 2)) return usual;
    const float ends[] = {m->min, m->max, m->max * 1e-6f, 1e-42f, 1e-20f, 0};
    return ends[any_below(d, COUNT_OF(ends))];
}

void any_value(dice *d, const scree_member *m, void *value) {
    if (m->type == SCREE_TYPE_FLOAT) {
        memcpy(value, &(float){any_number(d, m, any_float(d, 0.05f, 1.05f))}, sizeof(float));
    } else if (m->type == SCREE_TYPE_VEC3) {
        vec3 v = any_vec3(d);
        int axis = (int)any_below(d, 3);
        v = v3_with(v, axis, any_number(d, m, v3_at(v, axis)));
        memcpy(value, &v, sizeof v);
    } else if (m->type == SCREE_TYPE_QUAT) {
        memcpy(value, (quat[]){rng_rotation(&d->rng)}, sizeof(quat));
    } else if (m->type == SCREE_TYPE_BOUNDS) {
        float half = any_number(d, m, any_float(d, 3, 9));
        memcpy(value, (aabb[]){aabb_around(v3_splat(0), half)}, sizeof(aabb));
    } else if (m->type == SCREE_TYPE_ID) {
        memcpy(value, &(scree_id){any_id(d, SCREE_KIND_ALL)}, sizeof(scree_id));
    } else if (m->type == SCREE_TYPE_UINT64) {
        memcpy(value, &(uint64_t){any_below(d, 50)}, sizeof(uint64_t));
    } else {
        uint32_t number = any_below(d, m->type == SCREE_TYPE_FLAG ? 2 : 4);
        memcpy(value, &number, sizeof number);
    }
}

void scramble(dice *d, uint32_t which, void *def, uint32_t member_count) {
    while (member_count--) {
        scree_member m = any_member(d, which);
        if (!m.fixed) any_value(d, &m, (uint8_t *)def + m.offset);
    }
}
