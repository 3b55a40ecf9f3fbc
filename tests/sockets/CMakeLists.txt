diag_tests(sockets ALONE SOURCES dialects_test.cc history_test.cc live_test.cc USES diag_sockets
           SLOW LiveSockets.*)
diag_python_tests(sockets test_hosts)
