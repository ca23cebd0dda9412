// A game may use the names that scree uses inside.
int fail, pool_run, memory_allocate, lock_create, check_range, jolt_step;
