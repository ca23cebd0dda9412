// Preparing an OBJ file for assimp.
#ifndef SCENE_INPUT_OBJ_TEXT_H
#define SCENE_INPUT_OBJ_TEXT_H

#include "scene/list.h"
#include "scene/report.h"

#include <stdio.h>

// Appends the file's vertex and face lines to `plain`, in their plainest spelling.
bool obj_text_read(FILE *file, list *plain, const report *to);

#endif
