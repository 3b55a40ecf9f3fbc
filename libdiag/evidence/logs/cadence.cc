#include "evidence/logs/cadence.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace diag::logs {

std::size_t Cadence::bin_of(Duration gap) {
  const auto millis = static_cast<std::uint64_t>(gap / std::chrono::milliseconds(1));
  return std::min<std::size_t>(std::bit_width(millis), kBins - 1);
}

void Cadence::add(Duration gap) {
  if (gap < Duration::zero()) return;  // threads write slightly out of order
  Bin& bin = bins_[bin_of(gap)];
  ++bin.gaps;
  bin.seconds += to_seconds(gap);
  ++gaps_;
  for (Duration& longest : longest_) {
    if (gap > longest) std::swap(gap, longest);
  }
}

std::optional<Duration> Cadence::usual_gap() const {
  constexpr std::int64_t kFewestGaps = 4;
  constexpr std::int64_t kGapsPerOutlier = 8;
  if (gaps_ < kFewestGaps) return std::nullopt;
  auto bins = bins_;
  const auto outliers = std::min<std::size_t>(1 + gaps_ / kGapsPerOutlier, longest_.size());
  for (std::size_t index = 0; index < outliers; ++index) {
    Bin& bin = bins[bin_of(longest_[index])];
    --bin.gaps;
    bin.seconds -= to_seconds(longest_[index]);
  }
  double remaining = 0;
  for (const Bin& bin : bins) remaining += bin.seconds / 2;
  for (const Bin& bin : bins) {
    remaining -= bin.seconds;
    if (remaining < 0 && bin.gaps > 0) {
      return from_seconds(bin.seconds / static_cast<double>(bin.gaps));
    }
  }
  return std::nullopt;
}

void Gaps::add(const Record& previous, const Record& record, const Source& source) {
  if (count(*record.time - *previous.time)) keep(mark(previous, source), mark(record, source));
}

void Gaps::add(const std::optional<Mark>& previous, const Record& record, const Source& source) {
  if (!previous) {
    first_ = mark(record, source);
  } else if (count(*record.time - previous->time)) {
    keep(*previous, mark(record, source));
  }
}

bool Gaps::count(Duration gap) {
  cadence_.add(gap);
  if (gap > std::chrono::seconds(1)) return true;
  longest_since_kept_ = std::max(longest_since_kept_, gap);
  return false;
}

void Gaps::keep(Mark before, Mark after) {
  constexpr std::size_t kMostKept = 128;
  kept_.push_back({std::move(before), std::move(after), std::exchange(longest_since_kept_, {})});
  if (kept_.size() > kMostKept) forget_one();
}

// The latest are spared, so that a month of quiet nights does not crowd out tonight's silence.
void Gaps::forget_one() {
  constexpr std::ptrdiff_t kSpared = 48;
  const auto shortest =
      std::ranges::min_element(kept_.begin(), kept_.end() - kSpared, {}, &Gap::length);
  Duration& next = std::next(shortest)->longest_before;
  next = std::max({next, shortest->longest_before, shortest->length()});
  kept_.erase(shortest);
}

}  // namespace diag::logs
