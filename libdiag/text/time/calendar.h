#pragma once

#include <optional>
#include <string>
#include <vector>

#include "text/time/clock_changes.h"
#include "text/time/stamp.h"

namespace diag {

// How a file's times become real ones.
struct Dating {
  std::optional<Duration> shift;  // empty when nothing tells the day
  std::string assumption;         // what was taken for granted, if anything
  std::string problem;            // why there is no shift
  std::vector<ClockChange> changes;

  // What the file's clock showed, on the axis's day.
  Timestamp as_written(const Timestamp& time) const;
  std::optional<Timestamp> real(const std::optional<Timestamp>& time) const {
    return time && shift ? std::optional(as_written(*time) + *shift) : std::nullopt;
  }
};

// Puts one file's stamps on one axis while it streams by. Without full dates the axis is
// provisional: distances on it are right, and one shift, found later, makes it real. The axis
// keeps no daylight saving.
class Calendar {
 public:
  // `zone` is the one that the user gave, if any.
  explicit Calendar(Zone zone = {}) : clock_(std::move(zone)) {}

  // Empty for a date that exists in no order.
  std::optional<Timestamp> place(const Stamp& stamp);

  // `reference` is a real time near the end of the file.
  Dating settle(const std::optional<Timestamp>& reference) const;

  // The writer is known to put the year first, so reading it so is no assumption.
  void expect_year_first() { expects_year_first_ = true; }

  const ClockWatch& clock() const { return clock_; }

 private:
  std::optional<Timestamp> place_as_written(const Stamp& stamp);
  void see_step(WallClock from, const Stamp& stamp);
  Dating settle_days(const std::optional<Timestamp>& reference) const;
  bool turn_to(const PartialDate& date);
  Duration step_in_best_order(const PartialDate& date);
  Dating settle_order(const std::optional<Timestamp>& reference) const;

  std::optional<Duration> shift_;  // known from the first full date on
  std::optional<Timestamp> last_;  // as written
  ClockWatch clock_;
  bool expects_year_first_ = false;
  PartialDate date_;    // the latest partial date,
  WallClock midnight_;  // and where its day begins on the axis
  // Those in which every date so far exists; never none.
  std::vector<DateOrder> possible_ = {DateOrder::year_first, DateOrder::month_first,
                                      DateOrder::day_first};
};

}  // namespace diag
