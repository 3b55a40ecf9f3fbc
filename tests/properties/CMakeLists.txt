diag_tests(properties SOURCES prefixes_test.cc
           USES diag_ci diag_gc diag_host diag_kerberos diag_logs diag_packets diag_sockets
                diag_threads)
