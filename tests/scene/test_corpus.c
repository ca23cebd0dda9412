// Replays the fuzzers' corpus. A file is refused if its name starts with "bad", and else taken.
#include "fuzz/targets.h"
#include "scratch.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void replay(const char *pattern, bool (*target)(const char *, size_t)) {
    glob_t found;
    assert_int_equal(chdir(SCREE_SOURCE_DIR "/tests/scene/fuzz/corpus"), 0);
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        size_t size = 0;
        char *bytes = read_file(found.gl_pathv[i], &size);
        bool bad = strstr(found.gl_pathv[i], "/bad") != NULL;
        if (target(bytes, size) == bad)
            fail_msg("%s was %s", found.gl_pathv[i], bad ? "taken" : "refused");
        free(bytes);
    }
    globfree(&found);
}

static void scene_files(void **state) {
    (void)state;
    replay("scene/*", fuzz_scene);
}

static void sphere_tables(void **state) {
    (void)state;
    replay("csv/*", fuzz_csv);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(scene_files),
                                       cmocka_unit_test(sphere_tables)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
