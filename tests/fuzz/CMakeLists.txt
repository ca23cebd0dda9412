# A libFuzzer program, built on request: docs/snapshot-format.md has the commands.
if(CMAKE_C_COMPILER_ID STREQUAL Clang AND SCREE_SANITIZE MATCHES fuzzer-no-link)
  add_executable(fuzz_snapshot EXCLUDE_FROM_ALL fuzz_snapshot.c)
  scree_strict(fuzz_snapshot)
  target_include_directories(fuzz_snapshot PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_options(fuzz_snapshot PRIVATE -fsanitize=fuzzer)
  target_link_libraries(fuzz_snapshot PRIVATE scree_private_headers scree_internal)
endif()
