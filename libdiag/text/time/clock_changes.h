#pragma once

#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "core/time.h"

namespace diag {

// A zone's offset at a local time. In an hour that comes twice, it is that of the first.
using Zone = std::function<UtcOffset(WallClock)>;

// Clocks were put forward or back for daylight saving.
struct ClockChange {
  WallClock at;  // on a clock that was left alone
  Duration step{};
};

// Tells a change of the clocks from a silence or a disorder, in local times as they stream by.
// 01:59:59 and then 03:00:00 are a second apart on the last Sunday of March, and so are 02:59:59
// and then 02:00:00 on that of October.
class ClockWatch {
 public:
  // No smaller step between two times is a change.
  static constexpr std::chrono::minutes kSmallestStep{30};

  // With no zone, a change counts only on the nights of Europe, North America, Australia and New
  // Zealand, and only if it leaves no long gap.
  explicit ClockWatch(Zone zone = {}) : zone_(std::move(zone)) {}

  // `from` and `to` lie on the file's own axis. `date` is `to` with its real month and day.
  void see_step(WallClock from, WallClock to, WallClock date, bool knows_year);

  // How far the clock is now ahead of one that was left alone.
  Duration ahead() const { return ahead_; }
  const std::vector<ClockChange>& changes() const { return changes_; }
  bool knows_zone() const { return static_cast<bool>(zone_); }

 private:
  Duration change_before(WallClock date, Duration step, bool knows_year) const;

  Zone zone_;
  std::vector<ClockChange> changes_;
  Duration ahead_{};
  Duration ahead_otherwise_{};  // on the other side of the last change
};

// The last local time with the offset of `before`, if a known night's change leads to `after`.
std::optional<WallClock> change_between(const Timestamp& before, const Timestamp& after);

}  // namespace diag
