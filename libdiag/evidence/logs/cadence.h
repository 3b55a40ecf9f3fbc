#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "evidence/logs/record.h"
#include "input/routing/source.h"

namespace diag::logs {

// How long something usually stays quiet between its records.
class Cadence {
 public:
  void add(Duration gap);

  // The gap that a moment picked at random falls into, the few longest aside. A plain median would
  // be near zero for anything that logs in bursts. Empty while there are too few gaps.
  std::optional<Duration> usual_gap() const;
  Duration longest_gap() const { return longest_.front(); }

 private:
  struct Bin {
    std::int64_t gaps = 0;
    double seconds = 0;
  };
  static constexpr std::size_t kBins = 32;  // each twice as wide as the one before, from 1 ms
  static std::size_t bin_of(Duration gap);

  std::array<Bin, kBins> bins_{};
  std::array<Duration, 3> longest_{};  // descending
  std::int64_t gaps_ = 0;
};

// The gaps of a whole log: its cadence, and the longest and the latest of them one by one.
class Gaps {
 public:
  struct Mark {
    Timestamp time;
    std::int64_t ordinal = 0;
    Citation citation;
  };
  struct Gap {
    Mark before;
    Mark after;
    Duration longest_before{};  // among the gaps since the one that was kept before this

    Duration length() const { return after.time - before.time; }
  };

  // Both have their own time.
  void add(const Record& previous, const Record& record, const Source& source);
  // Where only the mark of the one before is left; empty for the first.
  void add(const std::optional<Mark>& previous, const Record& record, const Source& source);

  const Cadence& cadence() const { return cadence_; }
  const std::vector<Gap>& kept() const { return kept_; }
  const std::optional<Mark>& first() const { return first_; }
  Duration longest_since_kept() const { return longest_since_kept_; }

  static Mark mark(const Record& record, const Source& source) {
    return {*record.time, record.ordinal, record.cite(source)};
  }

 private:
  // Returns whether the gap is long enough to be kept.
  bool count(Duration gap);
  void keep(Mark before, Mark after);
  void forget_one();

  Cadence cadence_;
  std::optional<Mark> first_;
  std::vector<Gap> kept_;  // in the file's order
  Duration longest_since_kept_{};
};

}  // namespace diag::logs
