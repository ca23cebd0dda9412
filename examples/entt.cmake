if(SCREE_ENTT_INCLUDE AND TARGET scree_rigid)
  scree_add_example(entt SOURCES ${CMAKE_CURRENT_LIST_DIR}/entt.cpp LIBRARIES scree_rigid scree)
  target_include_directories(example_entt SYSTEM PRIVATE ${SCREE_ENTT_INCLUDE})
endif()
