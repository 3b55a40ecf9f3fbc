diag_part(ci
  SOURCES job_log.cc kind.cc overview.cc signs.cc step.cc transcript.cc
  USES diag_input)
