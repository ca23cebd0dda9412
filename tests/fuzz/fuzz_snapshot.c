// The libFuzzer target of the snapshot reader. docs/snapshot-format.md says how to run it.
#include "fuzz/snapshot_exercise.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    size -= size % 8;
    if (!size) return 0;
    uint8_t *bytes = malloc(size);
    if (!bytes) return 0;
    memcpy(bytes, data, size);
    seal(bytes, size);
    scree_result result;
    if (!exercise_snapshot(bytes, size, &result)) abort();
    free(bytes);
    return 0;
}
