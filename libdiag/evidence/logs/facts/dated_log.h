#pragma once

#include <optional>
#include <span>
#include <vector>

#include "evidence/logs/model.h"
#include "evidence/measure_context.h"

namespace diag::logs {

// One log in the second stage, when the rest of the evidence has settled its dates.
class DatedLog {
 public:
  DatedLog(const Parsed<LogSummary>& file, const MeasureContext& context);

  const Source& source() const { return *source_; }
  const LogSummary& summary() const { return *summary_; }
  std::string_view layout() const { return summary_->layout; }
  const Thresholds& thresholds() const { return context_->thresholds; }
  const Dating& dating() const { return dating_; }

  // A time of the summary as a real one, with the host's zone where that is known.
  std::optional<Timestamp> real(const std::optional<Timestamp>& time) const;
  Span span(const std::optional<Timestamp>& first, const std::optional<Timestamp>& last) const;
  Span span(const Burst& burst) const;
  Span span() const { return span(summary().range.start, summary().range.end); }
  // Says where a step of its clock was taken for daylight saving, though no zone says so.
  std::string assumed_clock_change() const;

  // The latest ones, without those that --since and --until leave out.
  std::vector<LogEpisode> episodes(const Timeline& timeline) const;
  // How long before the host's latest evidence its last occurrence was.
  std::optional<Duration> age(const Burst& burst) const;

 private:
  bool keeps_later_clock() const;
  bool zone_has(const ClockChange& change) const;

  const Source* source_;
  const LogSummary* summary_;
  const MeasureContext* context_;
  Dating dating_;
};

// The logs of one process.
using Logs = std::span<const DatedLog>;

struct RankedException {
  const ExceptionGroup* group = nullptr;
  Burst total;
  std::optional<bool> is_new;
};

// The most telling first: what began with the trouble ranks above what was always there.
std::vector<RankedException> rank_exceptions(const DatedLog& log);

}  // namespace diag::logs
