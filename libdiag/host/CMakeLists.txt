diag_part(host
  SOURCES activity.cc addresses.cc cgroup.cc configuration.cc crash.cc descriptors.cc disks.cc
          histogram.cc jvm.cc kind.cc limits.cc manifest.cc memory.cc names.cc notebook.cc
          processes.cc quantities.cc sessions.cc settings.cc status.cc top.cc
  USES diag_input)
