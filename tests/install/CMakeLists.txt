# The sanitizers' runtimes can be neither linked statically nor loaded by a plain program.
set(suites test_help test_man_pages test_completion)
if(NOT DIAG_SANITIZE AND NOT DIAG_FUZZ)
  set_target_properties(diag-static PROPERTIES EXCLUDE_FROM_ALL OFF)
  list(APPEND suites test_installed test_package test_static)
endif()

find_program(PYTHON python3 HINTS /usr/bin REQUIRED)
foreach(suite ${suites})
  add_test(NAME install.${suite} COMMAND ${PYTHON} -B -m unittest ${suite}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(install.${suite} PROPERTIES
    ENVIRONMENT "DIAG=$<TARGET_FILE:diag>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli")
endforeach()
