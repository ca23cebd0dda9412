// The first table: scree and its peers on the same scene.
#ifndef SCREE_BENCH_RACE_H
#define SCREE_BENCH_RACE_H

#include "options.h"
#include "report.h"
#include "run.h"

// One engine's best window at each thread count, and the state that it ended in.
typedef struct entrant {
    const engine *engine; // NULL if it sits out
    timing best[MAX_THREAD_COUNTS];
    quality quality;
    uint64_t dropped;
} entrant;

typedef struct race {
    label name;
    uint32_t count;
    bool is_gas;
    entrant scree, jolt, bullet;
} race;

race race_run(const options *o, const scene *s);

// `target` is how many times faster than Jolt scree should be, or 0.
void race_print(const options *o, const scene *s, const race *r, double target);
void race_print_stages(const options *o, const race *r);

#endif
