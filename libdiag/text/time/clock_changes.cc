#include "text/time/clock_changes.h"

#include <algorithm>
#include <array>

namespace diag {
namespace {

constexpr std::chrono::hours kHour(1);

// The Sunday within seven days on which a region skips or repeats an hour.
struct ChangeNight {
  int month;
  int first_day;
  int hour;
  bool forward;
  int westmost;  // the region's offsets in winter, in hours
  int eastmost;

  bool is_on(WallClock time, bool knows_year) const {
    const CivilTime civil = to_civil(time);
    const std::chrono::weekday weekday(std::chrono::floor<std::chrono::days>(time));
    return civil.month == month && civil.day >= first_day && civil.day < first_day + 7 &&
           (!knows_year || weekday == std::chrono::Sunday);
  }
};

constexpr auto kChangeNights = std::to_array<ChangeNight>({
    {3, 25, 1, true, 0, 0},  // Europe, at one moment in its three zones
    {3, 25, 2, true, 1, 1},
    {3, 25, 3, true, 2, 2},
    {10, 25, 1, false, 0, 0},
    {10, 25, 2, false, 1, 1},
    {10, 25, 3, false, 2, 2},
    {3, 8, 2, true, -10, -3},  // North America
    {11, 1, 1, false, -10, -3},
    {10, 1, 2, true, 9, 11},   // Australia
    {9, 24, 2, true, 12, 12},  // New Zealand
    {4, 1, 2, false, 9, 12},   // both
});

bool is_changed_hour(WallClock time, bool forward, bool knows_year) {
  return std::ranges::any_of(kChangeNights, [&](const ChangeNight& night) {
    return night.forward == forward && night.hour == to_civil(time).hour &&
           night.is_on(time, knows_year);
  });
}

}  // namespace

Duration ClockWatch::change_before(WallClock date, Duration step, bool knows_year) const {
  constexpr std::chrono::minutes kLongestGap(10);
  constexpr std::chrono::days kHalfAYear(182);
  const WallClock before = date - step;
  const WallClock hour = std::chrono::floor<std::chrono::hours>(date);
  const bool repeats = step < Duration::zero() && before < hour + kHour;
  if (zone_ && knows_year) {
    if (repeats) return std::min<Duration>(zone_(hour + kHour) - zone_(hour), {});
    const Duration forward = zone_(date) - zone_(before);
    return forward > Duration::zero() && forward <= step ? forward : Duration();
  }
  if (zone_ && zone_(date - kHalfAYear / 2) == zone_(date + kHalfAYear / 2)) return {};
  if (repeats && is_changed_hour(hour, false, knows_year)) return -kHour;
  const bool skips = before < hour - kHour && step <= kHour + kLongestGap;
  return skips && is_changed_hour(hour - kHour, true, knows_year) ? kHour : Duration();
}

void ClockWatch::see_step(WallClock from, WallClock to, WallClock date, bool knows_year) {
  constexpr std::size_t kMostChanges = 64;
  const auto is_at_last_change = [&](WallClock time) {
    return !changes_.empty() && abs(time - changes_.back().at) < std::chrono::minutes(1);
  };
  // Threads write a little out of order, across the change too.
  if (is_at_last_change(from - ahead_) && is_at_last_change(to - ahead_otherwise_)) {
    std::swap(ahead_, ahead_otherwise_);
    return;
  }
  const Duration step = change_before(date, to - from, knows_year);
  if (step == Duration::zero() || changes_.size() == kMostChanges) return;
  const WallClock hour = std::chrono::floor<std::chrono::hours>(to) - ahead_ - step;
  const WallClock at = std::max(hour, from - ahead_ + Duration(1));
  // Two logs of one night, one after the other, show the same change twice.
  if (!changes_.empty() && at < changes_.back().at + std::chrono::days(1)) return;
  changes_.push_back({at, step});
  ahead_otherwise_ = std::exchange(ahead_, ahead_ + step);
}

std::optional<WallClock> change_between(const Timestamp& before, const Timestamp& after) {
  constexpr std::chrono::days kDay(1);
  if (!before.offset || !after.offset || abs(*after.offset - *before.offset) != kHour) return {};
  const bool forward = *after.offset > *before.offset;
  const auto winter = std::min(*before.offset, *after.offset) / kHour;
  const WallClock first = std::max(before.wall, after.wall - 366 * kDay) - kDay;
  for (WallClock day = std::chrono::floor<std::chrono::days>(after.wall); day > first;
       day -= kDay) {
    for (const ChangeNight& night : kChangeNights) {
      if (night.forward == forward && night.westmost <= winter && winter <= night.eastmost &&
          night.is_on(day, true)) {
        return day + (night.hour + 1) * kHour - Duration(1);
      }
    }
  }
  return std::nullopt;
}

}  // namespace diag
