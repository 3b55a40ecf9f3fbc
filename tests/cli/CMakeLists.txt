# Debian's own Python, which has the packages that tools/install-packages installs.
find_program(PYTHON python3 HINTS /usr/bin REQUIRED)

foreach(suite test_benchmark test_commands test_forms test_limits test_layers test_progress test_real_logs test_rule_tools test_samples)
  add_test(NAME cli.${suite} COMMAND ${PYTHON} -B -m unittest ${suite}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(cli.${suite} PROPERTIES TIMEOUT 600 ENVIRONMENT DIAG=$<TARGET_FILE:diag>)
endforeach()
