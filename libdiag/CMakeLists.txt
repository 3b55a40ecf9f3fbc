# diag_part(NAME SOURCES ... USES ...) makes the library diag_NAME from one folder.
function(diag_part name)
  cmake_parse_arguments(PART "" "" "SOURCES;USES" ${ARGN})
  add_library(diag_${name} STATIC ${PART_SOURCES})
  target_include_directories(diag_${name} PUBLIC ${PROJECT_SOURCE_DIR}/libdiag)
  target_link_libraries(diag_${name} PUBLIC ${PART_USES})
  # The same objects go into the program and the shared library, which exports none of them.
  set_target_properties(diag_${name} PROPERTIES
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  set_property(GLOBAL APPEND PROPERTY DIAG_PARTS diag_${name})
endfunction()

foreach(part core input threads gc sockets kerberos packets logs host ci identity rules report collect incident)
  add_subdirectory(${part})
endforeach()
add_subdirectory(api)

# In a unit as large as a folder, GCC stops inlining, and each test of a line's prefix becomes a
# call of memcmp. These parts see every line.
foreach(part input threads gc logs)
  target_compile_options(diag_${part} PRIVATE
    $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=120 --param=early-inlining-insns=30>)
endforeach()
# With that inlining, GCC 12 takes a tested std::optional for an uninitialised value.
target_compile_options(diag_gc PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
