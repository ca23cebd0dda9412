// A Jolt library that was built with other options. This program's own definition of Jolt's check
// takes the place of the library's.
#include "stage.h"

bool refuse_version(uint64_t version) __asm__("_ZN3JPH27VerifyJoltVersionIDInternalEm");

bool refuse_version(uint64_t version) {
    (void)version;
    return false;
}

static void test_attaching_fails_and_the_spheres_go_on(void **state) {
    (void)state;
    scree_world *world = world_from(world_defaults());
    scree_id ball = spawn_sphere(world, sphere_def(v3_splat(0), 0.5f, 1));
    for (int attempt = 0; attempt < 2; attempt++) {
        assert_fails(scree_rigid_attach(world, NULL), SCREE_ERROR_UNSUPPORTED, "build options");
    }
    run(world, 60);
    assert_near(velocity_of(world, ball).y, -9.81, 1e-3);
    scree_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_attaching_fails_and_the_spheres_go_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
