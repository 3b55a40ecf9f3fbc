add_library(fuzz_targets STATIC bundle.cc targets.cc)
target_include_directories(fuzz_targets PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(fuzz_targets PUBLIC diag_pipeline diag_report)

# Compiled with the tests too, so that it is linted.
add_library(fuzz_driver OBJECT fuzzer.cc)
target_link_libraries(fuzz_driver PUBLIC fuzz_targets)

if(DIAG_FUZZ)
  add_executable(diag_fuzz)
  target_link_libraries(diag_fuzz PRIVATE fuzz_driver)
  target_link_options(diag_fuzz PRIVATE -fsanitize=fuzzer)
endif()

if(DIAG_TESTS)
  diag_python_tests(fuzz test_seeds)
endif()
