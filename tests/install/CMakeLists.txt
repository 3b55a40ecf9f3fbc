diag_python_tests(install test_help test_man_pages test_completion)

# The sanitizers' runtimes can be neither linked statically nor loaded by a plain program.
if(NOT DIAG_SANITIZE AND NOT DIAG_FUZZ)
  set_target_properties(diag-static PROPERTIES EXCLUDE_FROM_ALL OFF)
  diag_python_tests(install test_installed test_package test_static)
endif()
