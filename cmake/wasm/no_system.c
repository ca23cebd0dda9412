// Answers the system calls that wasi-libc's snprintf brings along and never makes, so that
// scree.wasm imports nothing. The library dictates the names and the parameters.
#include <stdint.h>

enum { BAD_DESCRIPTOR = 8 };

// NOLINTBEGIN(clang-diagnostic-reserved-identifier)
int32_t __imported_wasi_snapshot_preview1_fd_close(int32_t file) {
    (void)file;
    return BAD_DESCRIPTOR;
}

int32_t __imported_wasi_snapshot_preview1_fd_seek(int32_t file, int64_t offset, int32_t origin,
                                                  int32_t place) {
    (void)file, (void)offset, (void)origin, (void)place;
    return BAD_DESCRIPTOR;
}

int32_t __imported_wasi_snapshot_preview1_fd_write(int32_t file, int32_t buffers, int32_t count,
                                                   int32_t done) {
    (void)file, (void)buffers, (void)count, (void)done;
    return BAD_DESCRIPTOR;
}
// NOLINTEND(clang-diagnostic-reserved-identifier)
