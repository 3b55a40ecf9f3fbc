diag_tests(packets SOURCES packets_test.cc USES diag_packets)
diag_python_tests(packets test_window)
