#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "core/value.h"

namespace diag::heap {

struct Options {
  bool skip = false;            // dumps, but not histograms
  bool header_only = false;     // enough to tell whose a dump is, and of when
  std::optional<Bytes> memory;  // for one dump; empty means most of what is free
  std::string scratch;          // if given, what passes `memory` is kept in files there
  unsigned jobs = 1;
  std::size_t top = 15;  // rows in a table for people
  // Called now and then while a large dump is analysed, never from two threads at once.
  std::function<void(std::string_view step, Ratio done)> on_progress;
};

}  // namespace diag::heap
