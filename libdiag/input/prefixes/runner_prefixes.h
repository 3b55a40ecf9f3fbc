#pragma once

#include <optional>
#include <string_view>

#include "input/lines/line.h"

namespace diag {

// For a line that is known to be a CI job's. PrefixStripper leaves a bare time of day such as
// Jenkins' "19:30:05 " for as long as it may be an application's own; this does not.
std::string_view without_time_of_day(std::string_view text);

// What the prefixes of a CI job's line say.
struct RunnerMarks {
  std::optional<Duration> clock;  // good only for telling how far apart two lines are
  int stage = 0;                  // BuildKit's "#12"
  std::string_view stream;        // GitLab's "01E"
  bool continues = false;         // GitLab's '+': the stream's last line had no newline
};
RunnerMarks runner_marks_of(const Line& line);

}  // namespace diag
