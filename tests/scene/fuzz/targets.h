// What the fuzzers do with one input. Each aborts if the reader breaks a promise, and returns
// whether the input was taken.
#ifndef TESTS_SCENE_FUZZ_TARGETS_H
#define TESTS_SCENE_FUZZ_TARGETS_H

#include <stdbool.h>
#include <stddef.h>

bool fuzz_scene(const char *bytes, size_t size);
bool fuzz_csv(const char *bytes, size_t size);

#endif
