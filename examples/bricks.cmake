if(TARGET scree_rigid)
  scree_add_example(bricks SOURCES ${CMAKE_CURRENT_LIST_DIR}/bricks.c LIBRARIES scree_rigid)
endif()
