#include "tools/cli/picture.h"

#ifdef CLI_HAS_VIEWER
#include "viewer/viewer.h"

bool picture_available(const report *to) {
    (void)to;
    return true;
}

bool picture_view(const options *o, const report *to) {
    return viewer_run(o->scene, to->options, to->error);
}

bool picture_write(FILE *out, scene *s, const options *o, const report *to) {
    return viewer_write_png(s, o->png_width, o->png_height, out, to->error) ||
           report_within(to, o->outputs[OUTPUT_PNG]);
}

#else

bool picture_available(const report *to) {
    return report_fault(to, "this build has no viewer, so no window and no --png; docs/viewer.md "
                            "says what it needs");
}

bool picture_view(const options *o, const report *to) {
    (void)o;
    return picture_available(to);
}

bool picture_write(FILE *out, scene *s, const options *o, const report *to) {
    (void)out;
    (void)s;
    return picture_view(o, to);
}

#endif
