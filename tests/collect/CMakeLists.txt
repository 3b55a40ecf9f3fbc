diag_tests(collect SOURCES collect_test.cc USES diag_collect)

find_program(PYTHON python3 HINTS /usr/bin REQUIRED)
foreach(suite test_harmless test_runbooks test_scenes)
  add_test(NAME collect.${suite} COMMAND ${PYTHON} -B -m unittest ${suite}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(collect.${suite} PROPERTIES TIMEOUT 600 ENVIRONMENT DIAG=$<TARGET_FILE:diag>)
endforeach()
