// An allocator that counts its calls and can be made to fail. A zeroed one never fails.
#ifndef SCREE_TESTS_ALLOCATOR_H
#define SCREE_TESTS_ALLOCATOR_H

#include "base/memory.h"

typedef struct test_allocator {
    uint64_t calls;    // requests so far, refused ones too
    uint64_t refusals; // requests that it refused
    uint64_t blocks, bytes, peak_bytes;
    uint64_t fail_at;   // refuses the request that brings `calls` to this; 0 for none
    uint64_t fail_from; // refuses that request and all later ones; 0 for none
} test_allocator;

// Makes the world that `def` creates allocate from `allocator`.
void test_allocator_attach(test_allocator *allocator, scree_world_def *def);

// The same, for testing a part without a world.
memory test_allocator_memory(test_allocator *allocator);

#endif
