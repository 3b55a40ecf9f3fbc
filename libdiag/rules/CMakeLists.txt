file(GLOB_RECURSE rule_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/rules/*.yaml)
add_custom_command(
  OUTPUT built_in_rules.inc
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=built_in_rules.inc
          -P ${PROJECT_SOURCE_DIR}/cmake/embed_rules.cmake
  DEPENDS ${rule_files} ${PROJECT_SOURCE_DIR}/cmake/embed_rules.cmake
  COMMENT "Embedding the rules")

add_custom_target(built_in_rules DEPENDS built_in_rules.inc)

diag_part(rules
  SOURCES advice.cc causal_graph.cc chains.cc condition.cc engine.cc explain.cc fact_index.cc
          findings.cc folding.cc links.cc load_conditions.cc load_findings.cc load_links.cc
          load_vocabulary.cc loader.cc matching.cc reference.cc rule_files.cc self_test.cc text_template.cc
          yaml.cc yaml_parser.cc built_in.cc ${CMAKE_CURRENT_BINARY_DIR}/built_in_rules.inc
  USES diag_core)
add_dependencies(diag_rules built_in_rules)
target_include_directories(diag_rules PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(diag_rules PRIVATE Boost::headers Threads::Threads PkgConfig::yaml)
