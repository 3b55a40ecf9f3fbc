diag_tests(ci
  SOURCES builds_test.cc command_test.cc runners_test.cc tools_test.cc
  USES diag_ci)
