// The viewer, as the command line calls it. Nothing loads SDL or OpenGL before the first call.
#ifndef VIEWER_VIEWER_H
#define VIEWER_VIEWER_H

#include <stdio.h>

#include "scene/scene.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Loads a scene and shows it in a window, until that is closed.
bool viewer_run(const char *scene_name, const scene_options *options, scene_error *error);

/// Writes a picture of the world as it is, from the scene's camera. It needs no display. A size of
/// 0 × 0 means 1280 × 720. It calls `scene_paint`, which changes the world's hash.
bool viewer_write_png(scene *s, uint32_t width, uint32_t height, FILE *out, scene_error *error);

#ifdef __cplusplus
}
#endif
#endif
