diag_tests(logs
  SOURCES access_test.cc command_test.cc dates_test.cc exceptions_test.cc latency_test.cc
          layouts_test.cc products_test.cc rates_test.cc signatures_test.cc templates_test.cc
  USES diag_logs)
diag_python_tests(logs test_long_logs test_structured test_times)
