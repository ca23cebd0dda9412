// Arithmetic, memory, time and failure for the benchmark. None of it comes from the engine, so that
// the quality gates cannot share a fault with it.
#ifndef SCREE_BENCH_SUPPORT_H
#define SCREE_BENCH_SUPPORT_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

typedef struct point {
    float x, y, z;
} point;

static inline double squared_length(double x, double y, double z) { return x * x + y * y + z * z; }

static inline double distance_between(point a, point b) {
    return sqrt(squared_length((double)(a.x - b.x), (double)(a.y - b.y), (double)(a.z - b.z)));
}

// Prints the reason and ends the program.
void give_up(const char *what, const char *why) __attribute__((noreturn));

// Zeroed, for `free`. Never NULL.
void *allocate(size_t count, size_t size);

double now_ms(void);

// The same numbers on every run, so that all engines start alike.
float random_between(uint64_t *state, float low, float high);
point random_direction(uint64_t *state, float length);

// Sorts `values`, and returns the one that `fraction` of them lie below.
double percentile(double *values, size_t count, double fraction);

#ifdef __cplusplus
}
#endif
#endif
