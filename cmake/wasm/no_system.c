// Answers the system calls that wasi-libc's stdio would import, so that scree.wasm imports nothing.
// There are no files: every call fails, and the functions that take a path report an I/O error.
#include <stdint.h>

enum { BAD_DESCRIPTOR = 8 };

#pragma clang diagnostic ignored "-Wunused-parameter"
#define REFUSE(call, ...)                                                                          \
    int32_t __imported_wasi_snapshot_preview1_##call(__VA_ARGS__) { return BAD_DESCRIPTOR; }

REFUSE(fd_close, int32_t file)
REFUSE(fd_sync, int32_t file)
REFUSE(fd_fdstat_get, int32_t file, int32_t status)
REFUSE(fd_fdstat_set_flags, int32_t file, int32_t flags)
REFUSE(fd_filestat_get, int32_t file, int32_t status)
REFUSE(fd_prestat_get, int32_t file, int32_t status)
REFUSE(fd_prestat_dir_name, int32_t file, int32_t path, int32_t length)
REFUSE(fd_read, int32_t file, int32_t buffers, int32_t count, int32_t done)
REFUSE(fd_write, int32_t file, int32_t buffers, int32_t count, int32_t done)
REFUSE(fd_seek, int32_t file, int64_t offset, int32_t origin, int32_t place)
REFUSE(path_open, int32_t folder, int32_t lookup, int32_t path, int32_t length, int32_t mode,
       int64_t rights, int64_t inherited_rights, int32_t flags, int32_t file)
REFUSE(path_filestat_get, int32_t folder, int32_t lookup, int32_t path, int32_t length,
       int32_t status)
REFUSE(path_rename, int32_t folder, int32_t path, int32_t length, int32_t new_folder,
       int32_t new_path, int32_t new_length)
REFUSE(path_remove_directory, int32_t folder, int32_t path, int32_t length)
REFUSE(path_unlink_file, int32_t folder, int32_t path, int32_t length)

void __imported_wasi_snapshot_preview1_proc_exit(int32_t status) { __builtin_trap(); }
