diag_part(collect
  SOURCES attach.cc attempt.cc bundle.cc choice.cc collect.cc descriptors.cc dumps.cc
          java_command.cc kerberos.cc log_search.cc logs.cc manifest.cc process.cc rights.cc site.cc
          sockets.cc system.cc thread_cpu.cc
  USES diag_core)
target_link_libraries(diag_collect PRIVATE LibArchive::LibArchive)
