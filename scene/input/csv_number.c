#include "scene/input/csv_number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

// The bytes of a space or apostrophe that groups thousands, or 0.
static size_t gap_size(const char *c) {
    if (*c == ' ' || *c == '\'' || *c == '\xA0') return 1;
    if (strncmp(c, "\xC2\xA0", 2) == 0) return 2;
    bool wide = strncmp(c, "\xE2\x80\xAF", 3) == 0 || strncmp(c, "\xE2\x80\x99", 3) == 0;
    return wide ? 3 : 0;
}

// Counts the marks before the exponent, and decides which of them starts the decimals: the last,
// unless it is repeated.
static char find_decimal_mark(const char *text, csv_mark *mark) {
    int points = 0, commas = 0;
    char last = 0;
    for (const char *c = text; *c; c++) {
        points += *c == '.';
        commas += *c == ',';
        if (*c == '.' || *c == ',') last = *c;
    }
    bool point = last == '.' ? points == 1 : commas != 1;
    *mark = CSV_MARK_NONE;
    if (last) *mark = point ? CSV_MARK_POINT : CSV_MARK_COMMA;
    return point ? '.' : ',';
}

// Copies the whole part's digits. Thousands come in threes, after a first group of at most three.
static const char *copy_whole_part(const char *c, char decimal_mark, char **out) {
    size_t run = 0;
    for (bool grouped = false;; grouped = true) {
        for (run = 0; is_digit(*c); run++) *(*out)++ = *c++;
        if (grouped && run != 3) return NULL;
        if (*c == decimal_mark || !*c) return c;
        size_t gap = *c == '.' || *c == ',' ? 1 : gap_size(c);
        if (gap == 0) return c;
        if (run == 0 || run > 3) return NULL;
        c += gap;
    }
}

// Rewrites a number as C reads it. False if it is none.
static bool make_plain(const char *c, char plain[CSV_NUMBER_SIZE], csv_mark *mark) {
    char *out = plain;
    c += *c == '\''; // How a spreadsheet keeps a number as text.
    size_t minus = *c == '\xE2' && strncmp(c, "\xE2\x88\x92", 3) == 0 ? 3 : *c == '-';
    if (minus) *out++ = '-';
    c += minus ? minus : *c == '+';

    const char *first = c;
    char decimal_mark = find_decimal_mark(c, mark);
    c = copy_whole_part(c, decimal_mark, &out);
    if (!c) return false;
    size_t whole = (size_t)(c - first), decimals = 0;
    if (*c == decimal_mark) {
        *out++ = '.';
        for (c++; is_digit(*c); decimals++) *out++ = *c++;
    }
    if (whole + decimals == 0) return false;
    if (decimals == 3 && whole >= 1 && whole <= 3 && *first != '0' && !*c)
        *mark = decimal_mark == '.' ? CSV_MARK_POINT_OR_THOUSANDS : CSV_MARK_COMMA_OR_THOUSANDS;

    if (*c == 'e' || *c == 'E') {
        *out++ = *c++;
        if (*c == '-' || *c == '+') *out++ = *c++;
        if (!is_digit(*c)) return false;
        while (is_digit(*c)) *out++ = *c++;
    }
    *out = 0;
    return !*c;
}

const char *csv_parse_float(const char *text, float *value, csv_mark *mark) {
    char plain[CSV_NUMBER_SIZE];
    if (!make_plain(text, plain, mark)) return "is not a finite number";
    *value = strtof(plain, NULL);
    return isfinite(*value) ? NULL : "is too large for a 32-bit float";
}

const char *csv_parse_bits(const char *text, uint32_t *value, csv_mark *mark) {
    static const char *const refusal = "is not a bit set: a whole number from 0 to 4294967295";
    char plain[CSV_NUMBER_SIZE];
    const char *digits = plain;
    *mark = CSV_MARK_NONE;
    if (text[0] == '0' && (text[1] == 'x' || text[1] == 'X')) {
        if (!text[2] || text[2 + strspn(text + 2, "0123456789abcdefABCDEF")]) return refusal;
        digits = text;
    } else if (!make_plain(text, plain, mark)) {
        return refusal;
    }
    double number = strtod(digits, NULL);
    // A bit set has no fraction, so "1,024" can only hold thousands.
    if (*mark >= CSV_MARK_POINT_OR_THOUSANDS && floor(number) < number) {
        number = round(number * 1000);
        *mark = *mark == CSV_MARK_POINT_OR_THOUSANDS ? CSV_MARK_COMMA : CSV_MARK_POINT;
    }
    if (number < 0 || number > UINT32_MAX || floor(number) < number) return refusal;
    // A narrow spreadsheet column turns 4294967295 into 4.29E+09, which is other bits.
    const char *exponent = digits == plain ? strpbrk(plain, "eE") : NULL;
    if (exponent && strtol(exponent + 1, NULL, 10) > 0 &&
        strtol(exponent + 1, NULL, 10) > exponent - plain - 2)
        return "may have been rounded; write a bit set with all of its digits";
    *value = (uint32_t)number;
    return NULL;
}
