# The scree program.

if(NOT TARGET scree_scene)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(scree_cli ${sources})
scree_strict(scree_cli)
set_target_properties(scree_cli PROPERTIES OUTPUT_NAME scree)
target_compile_definitions(scree_cli PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(scree_cli PRIVATE scree_scene ${CSV_LIBRARY} PkgConfig::SCENE_PACKAGES)
if(TARGET scree_viewer)
  target_compile_definitions(scree_cli PRIVATE CLI_HAS_VIEWER)
  target_link_libraries(scree_cli PRIVATE scree_viewer)
endif()
