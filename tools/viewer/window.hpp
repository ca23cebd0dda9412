#ifndef VIEWER_WINDOW_HPP
#define VIEWER_WINDOW_HPP

#include "scene/scene.h"

namespace viewer {

// Shows a scene until its window is closed.
void show(const char *scene_name, const scene_options &options);

} // namespace viewer
#endif
