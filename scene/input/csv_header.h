// Finding the header of a sphere table, and with it the file's separator.
#ifndef SCENE_INPUT_CSV_HEADER_H
#define SCENE_INPUT_CSV_HEADER_H

#include "scene/report.h"

typedef enum csv_column {
    CSV_X,
    CSV_Y,
    CSV_Z,
    CSV_VX,
    CSV_VY,
    CSV_VZ,
    CSV_RADIUS,
    CSV_MASS,
    CSV_LAYER,
    CSV_MASK,
    CSV_KIND,
    CSV_COLUMN_COUNT,
    CSV_OTHER = CSV_COLUMN_COUNT
} csv_column;

extern const char *const csv_column_names[CSV_COLUMN_COUNT];

typedef struct csv_header {
    unsigned char separator;
    size_t line;                     // From 1.
    size_t end;                      // The offset of the line break that ends it.
    size_t width;                    // Its number of cells.
    size_t places[CSV_COLUMN_COUNT]; // Each column's cell, from 1; 0 if the file lacks it.
    csv_column repeated;             // A column that stands twice, or CSV_OTHER.
    char others[400];                // The names of the other columns, for a note.
} csv_header;

// Looks in the start of a file for the first line that names x, y and z.
bool csv_header_find(const char *text, size_t size, csv_header *header, const report *to);

// The column that a header cell names, whatever its letter case and spaces.
csv_column csv_column_named(const char *cell, size_t size);

// Moves `*cell` past leading spaces, the no-break kind too, and returns its size without trailing
// ones.
size_t csv_trim(const char **cell, size_t size);

#endif
