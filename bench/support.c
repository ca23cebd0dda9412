#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void give_up(const char *what, const char *why) {
    fprintf(stderr, "scree_bench: %s: %s\n", what, why);
    exit(1);
}

void *allocate(size_t count, size_t size) {
    void *block = calloc(count ? count : 1, size);
    if (!block) give_up("allocating", "out of memory");
    return block;
}

double now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

float random_between(uint64_t *state, float low, float high) {
    *state = *state * 6364136223846793005ULL + 1442695040888963407ULL;
    return low + (high - low) * ((float)(*state >> 40) / (float)(1 << 24));
}

point random_direction(uint64_t *state, float length) {
    float y = random_between(state, -1, 1);
    float angle = random_between(state, 0, 2 * (float)M_PI);
    float across = sqrtf(1 - y * y) * length;
    return (point){across * cosf(angle), y * length, across * sinf(angle)};
}

static int compare_doubles(const void *a, const void *b) {
    double left = *(const double *)a;
    double right = *(const double *)b;
    return (left > right) - (left < right);
}

double percentile(double *values, size_t count, double fraction) {
    if (!count) return 0;
    qsort(values, count, sizeof *values, compare_doubles);
    return values[(size_t)((double)(count - 1) * fraction)];
}
