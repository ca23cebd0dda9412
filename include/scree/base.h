// Types, results and error messages that every other header uses.
//
// Conventions of the whole API:
// - A struct that starts with `size` is filled by its `_init` function, given `sizeof` the struct.
// - A stride is the number of bytes from one element to the next. In an input, 0 repeats one value.
// - A function that fills a buffer writes at most `capacity` elements and reports the full count.
// - Flags are `uint32_t`, 0 or 1. Lengths are world units, times seconds, masses kilograms.
// - The library keeps no pointer that it is given, except hooks and their contexts.
// - A function that takes a `const scree_world *` may run on many threads at once. Any other needs
//   the world to itself.
#ifndef SCREE_BASE_H
#define SCREE_BASE_H

#include <stdint.h>

#if defined(_WIN32) && defined(SCREE_BUILD_SHARED)
#define SCREE_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define SCREE_API __attribute__((visibility("default")))
#else
#define SCREE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/// A world of spheres and colliders. Worlds share no state.
typedef struct scree_world scree_world;

/// Names a sphere or a collider; 0 is none. The id of a destroyed body stays stale.
typedef uint64_t scree_id;

/// A point or direction, in right-handed axes.
typedef struct scree_vec3 {
    float x, y, z;
} scree_vec3;

/// A rotation. One that is given is normalised; one of length zero is refused.
typedef struct scree_quat {
    float x, y, z, w;
} scree_quat;

/// A box along the axes.
typedef struct scree_bounds {
    scree_vec3 min, max;
} scree_bounds;

/// `SCREE_OK` or a `SCREE_ERROR_` code. A call that fails changes nothing.
typedef int32_t scree_result;

/// Values of `scree_result`.
enum scree_result_code {
    SCREE_OK = 0,
    SCREE_ERROR_ARGUMENT = 1,    ///< A value is missing, not finite or out of range.
    SCREE_ERROR_STALE_ID = 2,    ///< An id names no living body.
    SCREE_ERROR_MEMORY = 3,      ///< The allocator refused. The world is still usable.
    SCREE_ERROR_CAPACITY = 4,    ///< A limit such as `max_bodies`, or a buffer, is too small.
    SCREE_ERROR_PHASE = 5,       ///< The call is not allowed in this system or job.
    SCREE_ERROR_UNSUPPORTED = 6, ///< This build, processor or world cannot do that.
    SCREE_ERROR_FORMAT = 7,      ///< A snapshot is damaged, cut short or too new.
    SCREE_ERROR_IO = 8           ///< A file or stream could not be read or written.
};

/// Kinds of body, as bits. A trigger is of the kind `SCREE_KIND_TRIGGER` whatever its motion.
enum scree_kind {
    SCREE_KIND_SPHERE = 1,
    SCREE_KIND_STATIC = 2,
    SCREE_KIND_KINEMATIC = 4,
    SCREE_KIND_DYNAMIC = 8,
    SCREE_KIND_TRIGGER = 16,
    SCREE_KIND_COLLIDERS = 30,
    SCREE_KIND_ALL = 31
};

/// The library's version, as "major.minor.patch". The text is static.
SCREE_API const char *scree_version_string(void);

/// Why this thread's last failing call failed. The text lasts until its next failing call.
SCREE_API const char *scree_error_message(void);

/// Sets this thread's error message and returns `code`, for libraries and systems built on scree.
SCREE_API scree_result scree_error_set(scree_result code, const char *message);

#ifdef __cplusplus
}
#endif
#endif
