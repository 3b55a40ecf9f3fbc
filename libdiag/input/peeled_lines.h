#pragma once

#include <optional>
#include <string>

#include "input/line_reader.h"
#include "input/wrappers.h"

namespace diag {

// A file's lines as their writer printed them: peeled, and whole again where a container runtime
// has split them. A joined line has the number of its first part, and fillers follow for the
// others.
class PeeledLines {
 public:
  PeeledLines(LineReader& lines, const std::string& name)
      : lines_(lines), name_(name), peeler_(margins_of(lines.head())) {}

  // Null at the end. The line lasts until the next call. Throws ReadError and UserError.
  const Line* next() {
    if (joining_) return next_after_join();
    if (!read()) return nullptr;
    return peeler_.origin().partial ? join() : &line_;
  }

  // The container or file that the last line came from, in a log that may mix several.
  std::string_view writer() const { return joining_ ? joined_writer_ : peeler_.origin().writer; }

 private:
  bool read() {
    if (!lines_.next(line_)) return false;
    peeler_.peel(line_);
    return true;
  }
  const Line* join();
  const Line* next_after_join();

  LineReader& lines_;
  const std::string& name_;
  Peeler peeler_;
  Line line_;

  bool joining_ = false;
  Line joined_;
  std::string joined_text_;
  std::string joined_writer_;
  Wrapper joined_wrapper_;
  LineNumber last_part_ = 0;  // if `line_` lies beyond it, that line is still to be handed out
};

}  // namespace diag
