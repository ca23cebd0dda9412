if(TARGET scree_rigid)
  scree_add_example(character SOURCES ${CMAKE_CURRENT_LIST_DIR}/character.c LIBRARIES scree_rigid)
endif()
