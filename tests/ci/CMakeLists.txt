diag_tests(ci
  SOURCES builds_test.cc command_test.cc runners_test.cc tools_test.cc
  USES diag_ci)
diag_python_tests(ci test_baseline test_innermost test_runners)
