#pragma once

#include <memory>
#include <string>
#include <vector>

#include "evidence/kind.h"
#include "evidence/logs/traffic/unit_choice.h"
#include "text/time/clock_changes.h"

namespace diag::logs {

struct Options {
  // An RE2 expression for a record's first line, tried before the built-in layouts.
  std::string log_format;
  // Leaves logs to the general method, as if no product were known.
  bool no_signatures = false;
  // Measures the quiet statements too, which only a comparison of runs reads.
  bool all_statements = false;
  // For request times that state no unit. The longest matching part of a name wins.
  std::vector<UnitChoice> latency_units;
  // Of every host, if the user gave one. It says when the clocks change.
  Zone zone;
  // How many threads one long log may keep busy.
  unsigned jobs = 1;
};

// Throws UserError for a `log_format` that cannot be used.
std::unique_ptr<Kind> make_kind(const Options& options);

}  // namespace diag::logs
