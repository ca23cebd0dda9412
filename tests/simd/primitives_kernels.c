#include "primitives.h"
#include "simd/simd.h"

static void keep_lanes(answers *out, const char *primitive, bool is_arithmetic, const void *lanes) {
    answer *next = &out->list[out->count++];
    next->primitive = primitive;
    next->is_arithmetic = is_arithmetic;
    memcpy(next->lanes, lanes, sizeof next->lanes);
}

static void keep_floats(answers *out, const char *primitive, bool is_arithmetic, vf value) {
    float lanes[LANES];
    vf_store(lanes, value);
    keep_lanes(out, primitive, is_arithmetic, lanes);
}

static void keep_integers(answers *out, const char *primitive, vi value) {
    uint32_t lanes[LANES];
    vi_store(lanes, value);
    keep_lanes(out, primitive, false, lanes);
}

#define ARITHMETIC(call) keep_floats(out, #call, true, call)
#define FLOATS(call) keep_floats(out, #call, false, call)
#define INTEGERS(call) keep_integers(out, #call, call)

// Records of five floats, so that most are unaligned and a store that is too long shows.
static void run_records(const inputs *in, const vf columns[4], answers *out) {
    float table[LANES][5] = {{0}};
    void *to[LANES];
    const void *from[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        to[lane] = table[in->order[lane]];
        from[lane] = table[lane];
    }
    vf_store_records(to, columns);
    for (size_t part = 0; part < 5; part++)
        keep_lanes(out, "vf_store_records", false, (char *)table + part * sizeof in->a);
    vf loaded[4];
    vf_load_records(from, loaded);
    for (int column = 0; column < 4; column++)
        keep_floats(out, "vf_load_records", false, loaded[column]);
}

static void run(const inputs *in, answers *out) {
    vf a = vf_load(in->a), b = vf_load(in->b), bounded = vf_load(in->bounded);
    vi i = vi_load(in->i), j = vi_load(in->j), mask = vi_load(in->mask);
    FLOATS(vf_load(in->a));
    FLOATS(vf_splat(in->a[0]));
    ARITHMETIC(vf_add(a, b));
    ARITHMETIC(vf_sub(a, b));
    ARITHMETIC(vf_mul(a, b));
    ARITHMETIC(vf_div(a, b));
    ARITHMETIC(vf_sqrt(a));
    ARITHMETIC(vf_add(vf_mul(a, b), bounded)); // differs if the compiler fuses the two
    FLOATS(vf_min(a, b));
    FLOATS(vf_max(a, b));
    FLOATS(vf_select(mask, a, b));
    FLOATS(vf_from_bits(i));
    INTEGERS(vf_less(a, b));
    INTEGERS(vf_at_most(a, b));
    INTEGERS(vf_bits(a));
    INTEGERS(vf_floor_to_int(bounded));
    INTEGERS(vi_load(in->i));
    INTEGERS(vi_splat(in->i[0]));
    INTEGERS(vi_add(i, j));
    INTEGERS(vi_mul(i, j));
    INTEGERS(vi_and(i, j));
    INTEGERS(vi_or(i, j));
    INTEGERS(vi_and_not(i, j));
    INTEGERS(vi_equal(i, j));
    INTEGERS(vi_splat(vi_lane_bits(mask)));
    run_records(in, (vf[4]){a, b, bounded, vf_from_bits(i)}, out);
}

const struct primitives KERNEL(primitives) = {run};
