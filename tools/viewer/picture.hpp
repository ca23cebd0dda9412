#ifndef VIEWER_PICTURE_HPP
#define VIEWER_PICTURE_HPP

#include <cstdio>

#include "scene/scene.h"

namespace viewer {

// Draws the scene without a display, and writes it as a PNG.
void write_picture(scene *s, uint32_t width, uint32_t height, FILE *out);

} // namespace viewer
#endif
