# diag_part(FOLDER [USES ...] [PRIVATE ...]) makes the library diag_NAME from a folder and its
# subfolders. USES are passed on to those who include its headers; PRIVATE are not.
function(diag_part folder)
  cmake_parse_arguments(PART "" "" "USES;PRIVATE" ${ARGN})
  get_filename_component(name ${folder} NAME)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cc)
  add_library(diag_${name} STATIC ${sources})
  target_include_directories(diag_${name} PUBLIC ${PROJECT_SOURCE_DIR}/libdiag)
  target_link_libraries(diag_${name} PUBLIC ${PART_USES} PRIVATE ${PART_PRIVATE})
  # The same objects go into the program and the shared library, which exports none of them.
  set_target_properties(diag_${name} PROPERTIES
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  set_property(GLOBAL APPEND PROPERTY DIAG_PARTS diag_${name})
endfunction()

set(json nlohmann_json::nlohmann_json)

diag_part(core USES fmt::fmt)
diag_part(text USES diag_core PkgConfig::re2)
diag_part(input USES diag_text
          PRIVATE BZip2::BZip2 ICU::uc LibArchive::LibArchive PkgConfig::codecs ${json})

diag_part(evidence/snapshots USES diag_input)
diag_part(evidence/host USES diag_snapshots)
diag_part(evidence/jvm USES diag_snapshots PRIVATE PkgConfig::expat PkgConfig::yaml)
diag_part(evidence/database USES diag_snapshots)
diag_part(evidence/cluster USES diag_snapshots)
diag_part(evidence/kubernetes USES diag_input PRIVATE PkgConfig::yaml)
diag_part(evidence/logs USES diag_input PRIVATE ${json})
diag_part(evidence/sockets USES diag_input)
diag_part(evidence/kerberos USES diag_input)
diag_part(evidence/packets USES diag_input PkgConfig::pcap)
diag_part(evidence/threads USES diag_input Boost::headers ${json})
diag_part(evidence/gc USES diag_input)
diag_part(evidence/heap USES diag_input PRIVATE absl::flat_hash_map absl::flat_hash_set ICU::uc
                                                 Threads::Threads)
diag_part(evidence/jfr USES diag_input PRIVATE absl::flat_hash_map ICU::uc Threads::Threads)
diag_part(evidence/ci USES diag_input Threads::Threads)

diag_part(identity USES diag_text PRIVATE absl::time Boost::headers)
diag_part(rules USES diag_text PRIVATE Boost::headers Threads::Threads PkgConfig::yaml)
diag_part(report USES diag_text PRIVATE ICU::uc ${json})
diag_part(collect USES diag_text PRIVATE LibArchive::LibArchive)
diag_part(watch USES diag_collect PRIVATE Boost::headers)
diag_part(facts_file USES diag_input PRIVATE ${json})
diag_part(derive USES diag_text)
diag_part(pipeline
  USES diag_host diag_jvm diag_database diag_logs diag_sockets diag_kerberos diag_packets
       diag_threads diag_gc diag_ci diag_identity diag_derive diag_rules diag_report
       diag_cluster diag_kubernetes diag_heap diag_jfr diag_facts_file Threads::Threads)
add_subdirectory(api)

include(${PROJECT_SOURCE_DIR}/cmake/embed_rules.cmake)
add_dependencies(diag_rules built_in_rules)
target_include_directories(diag_rules PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
# Alone, so that an edit of a rule compiles nothing else.
set_source_files_properties(rules/load/built_in.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

include(${PROJECT_SOURCE_DIR}/cmake/embed_wording.cmake)
add_dependencies(diag_report built_in_wording)
target_include_directories(diag_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_source_files_properties(report/privacy/built_in_wording.cc PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON)

# In a unit as large as a folder, GCC stops inlining, and each test of a line's prefix becomes a
# call of memcmp. These parts see every line, or every object.
foreach(part text input threads gc logs heap jfr)
  target_compile_options(diag_${part} PRIVATE
    $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=120 --param=early-inlining-insns=30>)
endforeach()
# GCC clears and copies a record's header with `rep` instructions, which are slow to start.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  target_compile_options(diag_logs PRIVATE $<$<CXX_COMPILER_ID:GNU>:-mstringop-strategy=libcall>)
endif()
# Where it inlines much, GCC 12 takes a tested std::optional for an uninitialised value.
foreach(part gc kubernetes)
  target_compile_options(diag_${part} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
endforeach()
# The sanitized build is not optimised, but each of its many runs loads the rules through these.
if(DIAG_SANITIZE)
  foreach(part core text rules)
    target_compile_options(diag_${part} PRIVATE -O1)
  endforeach()
endif()
