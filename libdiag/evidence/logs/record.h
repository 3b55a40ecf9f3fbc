#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "evidence/logs/level.h"
#include "input/routing/source.h"

namespace diag::logs {

// A logged message with the lines that follow it, or a line outside any layout with its trace.
// Its texts belong to the batch that it is in.
struct Record {
  // Lines of the file that lie within the record but are not in its text.
  struct Placeholders {
    std::size_t after = 0;  // this many bytes of the text
    LineNumber count = 0;
  };

  struct Quote {
    LineNumber line = 0;
    std::string_view text;
  };

  std::string_view text;     // its lines, joined by newlines
  std::string_view encoded;  // the JSON or logfmt that `text` was decoded from, if it was
  LineNumber first_line = 0;
  LineNumber last_line = 0;
  std::vector<Placeholders> placeholders;
  std::size_t search_start = 0;   // in `text`
  std::size_t message_start = 0;  // in `text`

  bool has_header = false;
  bool has_own_time = false;
  std::optional<Timestamp> time;  // on the file's calendar; the nearest earlier one if not its own
  std::optional<Level> level;
  bool ends_only_a_session = false;  // though its level is FATAL
  std::optional<int> status;         // of the request that it logs; 0 if nothing answered
  std::string_view thread;
  std::int64_t ordinal = 0;  // how many records the file had up to and with this one

  std::string_view message() const;  // its first line
  // Where a view into `text` starts.
  std::size_t offset_of(std::string_view part) const { return part.data() - text.data(); }
  bool is_error() const { return level >= Level::error; }

  // Its first line, still to be clipped; a whole citation for every record would cost too much.
  Quote rough_quote() const;

  // Quotes the line that holds `offset` of `text`, from where it starts to be telling.
  Citation cite(const Source& source, std::size_t offset) const;
  Citation cite(const Source& source) const { return cite(source, message_start); }
  // Where `offset` of `text` is written in `encoded`.
  Quote encoded_quote(std::size_t offset) const;
};

}  // namespace diag::logs
