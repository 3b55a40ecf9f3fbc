diag_part(ci
  SOURCES job_log.cc kind.cc line_queue.cc overview.cc signs.cc step.cc transcript.cc
  USES diag_input Threads::Threads)
