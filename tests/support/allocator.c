#define _POSIX_C_SOURCE 200809L // posix_memalign

#include "support/allocator.h"

#include <stdlib.h>
#include <string.h>

#include "support/testing.h"

// A block's size stands before it. It is filled with rubbish, to expose reads of unset memory.
enum { HEADER_BYTES = 64, RUBBISH = 0xA5 };

static void *allocate(void *context, uint64_t size, uint32_t alignment) {
    test_allocator *a = context;
    assert_true(alignment <= HEADER_BYTES);
    a->calls++;
    void *header = NULL;
    if (a->calls == a->fail_at || (a->fail_from && a->calls >= a->fail_from) ||
        posix_memalign(&header, HEADER_BYTES, HEADER_BYTES + size) != 0) {
        a->refusals++;
        return NULL;
    }
    a->blocks++;
    a->bytes += size;
    if (a->bytes > a->peak_bytes) a->peak_bytes = a->bytes;
    memcpy(header, &size, sizeof size);
    return memset((char *)header + HEADER_BYTES, RUBBISH, size);
}

static void release(void *context, void *block, uint64_t size) {
    test_allocator *a = context;
    char *header = (char *)block - HEADER_BYTES;
    assert_memory_equal(header, &size, sizeof size);
    a->blocks--;
    a->bytes -= size;
    free(header);
}

void test_allocator_attach(test_allocator *allocator, scree_world_def *def) {
    def->allocate = allocate;
    def->free = release;
    def->allocator_context = allocator;
}

memory test_allocator_memory(test_allocator *allocator) {
    return (memory){.allocate = allocate, .free = release, .context = allocator};
}
