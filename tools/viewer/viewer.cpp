// The C entry points. No exception passes them.
#include "viewer/viewer.h"

#include "viewer/api.hpp"
#include "viewer/picture.hpp"
#include "viewer/window.hpp"

namespace {

template <class Work> bool attempt(scene_error *error, Work work) {
    try {
        work();
        return true;
    } catch (const std::exception &failure) {
        error->bad_input = dynamic_cast<const viewer::BadInput *>(&failure) != nullptr;
        (void)std::snprintf(error->message, sizeof error->message, "%s", failure.what());
        return false;
    }
}

} // namespace

bool viewer_run(const char *scene_name, const scene_options *options, scene_error *error) {
    return attempt(error, [&] { viewer::show(scene_name, options ? *options : scene_options{}); });
}

bool viewer_write_png(scene *s, uint32_t width, uint32_t height, FILE *out, scene_error *error) {
    return attempt(error, [&] { viewer::write_picture(s, width, height, out); });
}
