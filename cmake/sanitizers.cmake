if(DIAG_SANITIZE OR DIAG_FUZZ)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers})
  add_link_options(${sanitizers})
  # An index past the end of a string or vector often stays inside its allocation.
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
endif()
if(DIAG_FUZZ)
  # Edges alone guide the fuzzer: tracing each comparison costs more than a dictionary does.
  add_compile_options(-fsanitize-coverage=inline-8bit-counters,pc-table)
  # These test every use of a pointer, and ASan reports most of what they would.
  add_compile_options(-fno-sanitize=alignment,null,object-size,pointer-overflow,vptr)
endif()
