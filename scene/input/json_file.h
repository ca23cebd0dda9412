// Parsing a scene file's JSON.
#ifndef SCENE_INPUT_JSON_FILE_H
#define SCENE_INPUT_JSON_FILE_H

#include "scene/report.h"

#include <json.h>
#include <stdio.h>

// Comments and trailing commas are allowed. The caller releases `root` with json_object_put.
bool json_file_parse(FILE *file, json_object **root, const report *to);

#endif
