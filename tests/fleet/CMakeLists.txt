# Debian's own Python, which has the packages that tools/install-packages installs.
find_program(PYTHON python3 HINTS /usr/bin REQUIRED)

set(modules ${PROJECT_SOURCE_DIR}/tests/cli:${PROJECT_SOURCE_DIR}/tools/benchmark)
foreach(suite test_equality test_facts_files test_large_fleets test_playbook)
  add_test(NAME fleet.${suite} COMMAND ${PYTHON} -B -m unittest ${suite}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(fleet.${suite} PROPERTIES TIMEOUT 600
                       ENVIRONMENT "DIAG=$<TARGET_FILE:diag>;PYTHONPATH=${modules}")
endforeach()
