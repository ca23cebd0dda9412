// The window and the picture, which a build without the viewer refuses.
#ifndef CLI_PICTURE_H
#define CLI_PICTURE_H

#include "tools/cli/options.h"

#include <stdio.h>

bool picture_available(const report *to);
bool picture_view(const options *o, const report *to);
bool picture_write(FILE *out, scene *s, const options *o, const report *to);

#endif
