#include "support/testing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void test_fail(const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vprint_error(format, arguments);
    va_end(arguments);
    print_error("\n");
    _fail(file, line);
    abort(); // not reached, but cmocka does not declare that
}

void check_result(scree_result actual, scree_result expected, const char *text, const char *call,
                  const char *file, int line) {
    const char *message = actual == SCREE_OK ? "" : scree_error_message();
    if (actual != expected)
        test_fail(file, line, "%s gave %d, not %d: %s", call, actual, expected, message);
    if (!strstr(message, text))
        test_fail(file, line, "%s said \"%s\", without \"%s\"", call, message, text);
}

static bool is_near(double a, double b, double tolerance) {
    return a == b || fabs(a - b) <= tolerance;
}

void check_near(double actual, double expected, double tolerance, const char *what,
                const char *file, int line) {
    if (!is_near(actual, expected, tolerance))
        test_fail(file, line, "%s is %.9g, not within %g of %.9g", what, actual, tolerance,
                  expected);
}

void check_between(double actual, double low, double high, const char *what, const char *file,
                   int line) {
    if (!(actual >= low && actual <= high))
        test_fail(file, line, "%s is %.9g, not from %.9g to %.9g", what, actual, low, high);
}

void check_near_vec3(scree_vec3 actual, scree_vec3 expected, double tolerance, const char *what,
                     const char *file, int line) {
    double a[3] = {(double)actual.x, (double)actual.y, (double)actual.z};
    double e[3] = {(double)expected.x, (double)expected.y, (double)expected.z};
    for (int axis = 0; axis < 3; axis++)
        if (!is_near(a[axis], e[axis], tolerance))
            test_fail(file, line, "%s: (%.9g, %.9g, %.9g) is not within %g of (%.9g, %.9g, %.9g)",
                      what, a[0], a[1], a[2], tolerance, e[0], e[1], e[2]);
}
