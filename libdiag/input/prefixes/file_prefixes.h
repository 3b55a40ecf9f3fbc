#pragma once

#include <cstddef>
#include <string_view>

namespace diag {

// Prefixes that cannot be recognised on a single line, only by their being on all of a file's first
// lines.
struct FilePrefixes {
  int quote_levels = 0;       // a mail's, on every line; Gradle and npm begin only some with "> "
  std::size_t indent = 0;     // of a code block in Markdown
  bool file_names = false;    // grep over several files
  bool line_numbers = false;  // grep -n, cat -n
  bool job_and_step = false;  // gh run view --log
  bool plain_dates = false;   // on every line, also on those that have a time or are stack frames
  bool times_of_day = false;  // likewise
  bool local_syslog = false;  // journalctl in another language: "3月 14 19:30:05 web1 java[812]: "

  bool from_paste() const { return quote_levels > 0 || indent > 0 || file_names || line_numbers; }
};

FilePrefixes file_prefixes_of(std::string_view head);

}  // namespace diag
