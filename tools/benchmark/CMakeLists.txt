add_executable(prefilter_benchmark EXCLUDE_FROM_ALL prefilter.cc)
target_link_libraries(prefilter_benchmark PRIVATE diag_logs diag_rules)

pkg_check_modules(vectorscan QUIET IMPORTED_TARGET libhs)
if(vectorscan_FOUND)
  target_link_libraries(prefilter_benchmark PRIVATE PkgConfig::vectorscan)
  target_compile_definitions(prefilter_benchmark PRIVATE DIAG_HAS_VECTORSCAN)
endif()
