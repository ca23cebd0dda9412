scree_add_test(test_faults_memory SOURCES test_memory.c)
scree_add_test(test_faults_sequences
               SOURCES test_sequences.c brute_force.c random_calls.c random_values.c)
