diag_part(incident
  SOURCES admission.cc extraction.cc facts_reader.cc facts_writer.cc heartbeats.cc placement.cc
          context.cc exhibits.cc investigate.cc knowledge.cc reading.cc survey.cc timeline.cc
  USES diag_threads diag_gc diag_sockets diag_kerberos diag_packets diag_logs diag_host diag_ci
       diag_identity diag_rules diag_report Threads::Threads)
target_link_libraries(diag_incident PRIVATE nlohmann_json::nlohmann_json)
