// Numbers as spreadsheets write them, in any country.
#ifndef SCENE_INPUT_CSV_NUMBER_H
#define SCENE_INPUT_CSV_NUMBER_H

#include <stdbool.h>
#include <stdint.h>

enum { CSV_NUMBER_SIZE = 96 };

// What a number shows about its file's decimal mark. "1,234" alone could be either.
typedef enum csv_mark {
    CSV_MARK_NONE,
    CSV_MARK_POINT,
    CSV_MARK_COMMA,
    CSV_MARK_POINT_OR_THOUSANDS,
    CSV_MARK_COMMA_OR_THOUSANDS,
    CSV_MARK_COUNT
} csv_mark;

// Both take a text shorter than CSV_NUMBER_SIZE, and return NULL or else why it is refused.
// A mark that could be either is read as a decimal mark.
const char *csv_parse_float(const char *text, float *value, csv_mark *mark);
const char *csv_parse_bits(const char *text, uint32_t *value, csv_mark *mark);

#endif
