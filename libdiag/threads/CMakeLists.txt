diag_part(threads
  SOURCES activity.cc call_facts.cc census_facts.cc cpu.cc deadlock_report_dialect.cc
          dump_builder.cc entries.cc episodes.cc forced_dialect.cc hadoop_dialect.cc
          hot_threads_dialect.cc javacore_dialect.cc jcmd_plain_dialect.cc jconsole_dialect.cc
          json_dialect.cc json_threads.cc kind.cc lexicon.cc lock_blocks.cc lock_facts.cc
          lock_graph.cc lock_text.cc model.cc pool_facts.cc quoted_dialect.cc quoted_header.cc
          reader.cc retyped.cc running_facts.cc selection.cc series.cc stack_lines.cc stack_store.cc
          thread_blocks.cc waits.cc worker_facts.cc
  USES diag_input Boost::headers nlohmann_json::nlohmann_json)
