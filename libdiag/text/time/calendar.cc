#include "text/time/calendar.h"

#include <fmt/core.h>

#include <algorithm>

#include "text/time/timestamps.h"

namespace diag {
namespace {

using std::chrono::days;

// Any day would do that leaves room on both sides.
constexpr WallClock kProvisionalDay(std::chrono::local_days(std::chrono::year(2031) / 7 / 1));

std::optional<WallClock> day_in_nearest_year(const PartialDate& date, WallClock reference) {
  const int year = to_civil(reference).year;
  std::optional<WallClock> best;
  // Two years either way reach a 29 February.
  for (int candidate = year - 2; candidate <= year + 2; ++candidate) {
    const auto day = to_wall_clock({candidate, date.parts[0], date.parts[1]});
    if (day && (!best || abs(*day - reference) < abs(*best - reference))) best = day;
  }
  return best;
}

std::string day_text(WallClock day) {
  return to_iso(Timestamp{day}).substr(0, std::string_view("2026-03-14").size());
}

// A forward step between two days of unknown years.
Duration step_without_year(const PartialDate& from, const PartialDate& to) {
  const auto leap_day = [](const PartialDate& date) {
    return date.parts[0] == 2 && date.parts[1] == 29;
  };
  const int year = leap_day(from) || leap_day(to) ? 2028 : 2030;
  const auto start = to_wall_clock({year, from.parts[0], from.parts[1]});
  const auto end = start ? day_in_nearest_year(to, *start + days(120)) : std::nullopt;
  return end ? *end - *start : Duration::zero();
}

}  // namespace

Timestamp Dating::as_written(const Timestamp& time) const {
  Timestamp written = time;
  for (const ClockChange& change : changes) {
    if (!time.offset && change.at <= time.wall) written.wall += change.step;
  }
  return written;
}

std::optional<Timestamp> Calendar::place(const Stamp& stamp) {
  const std::optional<Timestamp> before = last_;
  std::optional<Timestamp> time = place_as_written(stamp);
  if (!time || time->offset) return time;
  if (before && abs(time->wall - before->wall) >= ClockWatch::kSmallestStep && !before->offset) {
    see_step(before->wall, stamp);
  }
  time->wall -= clock_.ahead();
  return time;
}

void Calendar::see_step(WallClock from, const Stamp& stamp) {
  constexpr int kLeapYear = 2028;
  const bool no_year = stamp.partial && stamp.partial->form == PartialDate::Form::no_year;
  std::optional<WallClock> day;
  if (!stamp.partial) {
    day = WallClock();  // its time holds the day
  } else if (no_year) {
    day = to_wall_clock({kLeapYear, date_.parts[0], date_.parts[1]});
  } else if (stamp.partial->form == PartialDate::Form::any_order) {
    day = day_in_order(date_.parts, possible_.front());
  }
  if (day) clock_.see_step(from, last_->wall, *day + stamp.time.wall.time_since_epoch(), !no_year);
}

inline std::optional<Timestamp> Calendar::place_as_written(const Stamp& stamp) {
  if (!stamp.partial) {
    if (!shift_) shift_ = last_ ? settle_days(stamp.time).shift.value_or(Duration{}) : Duration{};
    return last_ = stamp.time - *shift_;
  }
  const Duration time_of_day = stamp.time.wall.time_since_epoch();
  if (stamp.partial->form != PartialDate::Form::absent) {
    if (*stamp.partial != date_ && !turn_to(*stamp.partial)) return std::nullopt;
    return last_ = Timestamp{midnight_ + time_of_day, stamp.time.offset};
  }
  // Clocks go back an hour at most; an earlier time than that is tomorrow's.
  const Timestamp around = last_ ? *last_ + std::chrono::hours(10) : Timestamp{kProvisionalDay};
  const WallClock wall = nearest_with_time_of_day(time_of_day, around).wall;
  if (!to_wall_clock(to_civil(wall))) return last_;
  return last_ = Timestamp{wall, stamp.time.offset};
}

bool Calendar::turn_to(const PartialDate& date) {
  const bool any_order = date.form == PartialDate::Form::any_order;
  if (any_order) {
    const auto lacks_day = [&](DateOrder order) { return !day_in_order(date.parts, order); };
    if (std::ranges::all_of(possible_, lacks_day)) return false;
    std::erase_if(possible_, lacks_day);
  }
  WallClock midnight = last_ ? std::chrono::floor<days>(last_->wall) : kProvisionalDay;
  if (shift_ && !any_order) {
    midnight = day_in_nearest_year(date, midnight + *shift_).value_or(midnight + *shift_) - *shift_;
  } else if (date.form == date_.form) {
    midnight = midnight_ + (any_order ? step_in_best_order(date) : step_without_year(date_, date));
  }
  if (!to_wall_clock(to_civil(midnight))) return false;
  midnight_ = midnight;
  date_ = date;
  return true;
}

// A log mostly goes on the next day, so an order that makes it do so is the right one.
Duration Calendar::step_in_best_order(const PartialDate& date) {
  std::optional<Duration> best;
  for (const DateOrder order : possible_) {
    const Duration step = *day_in_order(date.parts, order) - *day_in_order(date_.parts, order);
    if (step == days(1)) {
      possible_ = {order};
      return step;
    }
    if (!best || abs(step) < abs(*best)) best = step;
  }
  return *best;
}

Dating Calendar::settle(const std::optional<Timestamp>& reference) const {
  Dating dating = settle_days(reference);
  dating.changes = clock_.changes();
  return dating;
}

Dating Calendar::settle_days(const std::optional<Timestamp>& reference) const {
  if (shift_ || !last_) return {shift_};
  if (date_.form == PartialDate::Form::any_order) return settle_order(reference);
  const bool no_year = date_.form == PartialDate::Form::no_year;
  if (!reference) {
    return {.problem =
                fmt::format("its times have no {}, and no other evidence gives one; use --at",
                            no_year ? "year" : "date")};
  }
  if (no_year) {
    // A log is older than the evidence around it sooner than newer.
    const auto day = day_in_nearest_year(date_, reference->wall - days(150));
    if (!day) return {.problem = "its last date does not exist"};
    return {*day - midnight_, fmt::format("has no years; taken to end on {}", day_text(*day))};
  }
  const Duration shift = std::chrono::round<days>(reference->wall - last_->wall);
  return {shift, fmt::format("has no dates; taken to end on {}", day_text(last_->wall + shift))};
}

Dating Calendar::settle_order(const std::optional<Timestamp>& reference) const {
  const auto day = [&](DateOrder order) { return *day_in_order(date_.parts, order); };
  const WallClock any = day(possible_.front());
  if (std::ranges::all_of(possible_, [&](DateOrder order) { return day(order) == any; })) {
    return {any - midnight_};
  }
  std::vector<OrderDistance> distances;
  for (const DateOrder order : possible_) {
    if (reference) distances.push_back({order, abs(day(order) - reference->wall)});
  }
  auto order = nearest_order(distances, {.within = days(14)});
  // Spark's and Hadoop's console layout has the year first.
  if (!order && possible_.front() == DateOrder::year_first) order = DateOrder::year_first;
  if (expects_year_first_ && order == DateOrder::year_first) return {day(*order) - midnight_};
  const auto [first, second, third] = date_.parts;
  const std::string written = fmt::format("{:02}/{:02}/{:02}", first, second, third);
  if (!order) {
    return {.problem = fmt::format("its date {} is ambiguous; settle it with --at", written)};
  }
  return {day(*order) - midnight_,
          fmt::format("has the ambiguous date {}; taken for {}", written, day_text(day(*order)))};
}

}  // namespace diag
