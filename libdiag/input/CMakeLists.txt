find_package(BZip2 REQUIRED)
pkg_check_modules(codecs REQUIRED IMPORTED_TARGET liblzma libzstd zlib)

diag_part(input
  SOURCES archive_reader.cc byte_stream.cc containers.cc decoding.cc decompression.cc discovery.cc
          json_depth.cc json_records.cc line_reader.cc line_router.cc margins.cc noise.cc
          paste_prefixes.cc peeled_lines.cc prompt.cc router.cc runner_prefixes.cc
          service_prefixes.cc source.cc stamp_lines.cc timestamps.cc wrappers.cc
  USES diag_core)
target_link_libraries(diag_input PRIVATE
  BZip2::BZip2 ICU::uc LibArchive::LibArchive nlohmann_json::nlohmann_json PkgConfig::codecs)
