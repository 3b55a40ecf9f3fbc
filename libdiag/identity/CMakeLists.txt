diag_part(identity
  SOURCES atlas.cc clocks.cc directory.cc host_groups.cc host_merging.cc hosts.cc
          labels.cc path_hints.cc processes.cc stored_hosts.cc
  USES diag_core)
target_link_libraries(diag_identity PRIVATE absl::time Boost::headers)
