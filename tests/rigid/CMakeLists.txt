add_library(rigid_test_stage OBJECT stage.c)
scree_strict(rigid_test_stage)
if(NOT SCREE_HAVE_CMOCKA)
  set_target_properties(rigid_test_stage PROPERTIES EXCLUDE_FROM_ALL ON)
  return()
endif()
target_link_libraries(rigid_test_stage PRIVATE scree_test_support)

# The door needs no engine.
scree_add_test(test_rigid_door SOURCES test_door.c LIBRARIES rigid_test_stage)

if(TARGET scree_rigid)
  foreach(area bodies levels coupling character determinism errors)
    scree_add_test(test_rigid_${area} SOURCES test_${area}.c LIBRARIES rigid_test_stage scree_rigid)
  endforeach()
endif()
