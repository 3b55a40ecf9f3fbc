#pragma once

#include <cstddef>
#include <functional>
#include <optional>

#include "core/time.h"

namespace diag::jfr {

// What threads are seen to do, each with stacks of its own.
enum class Activity { cpu, lock, io, allocation, exception, pinning };
inline constexpr std::size_t kActivities = 6;

struct Options {
  using Zone = std::function<UtcOffset(WallClock)>;

  // Events are summed up as they are read, so these apply then.
  std::optional<Timestamp> since;
  std::optional<Timestamp> until;
  Zone zone;  // of local times; by default, the recording's own

  unsigned jobs = 1;
  std::size_t top = 10;            // rows in a table for people
  std::optional<Activity> folded;  // the only one whose stacks are shown
};

}  // namespace diag::jfr
