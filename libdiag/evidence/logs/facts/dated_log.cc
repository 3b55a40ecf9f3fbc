#include "evidence/logs/facts/dated_log.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

namespace diag::logs {
namespace {

std::optional<Timestamp> reference_time(const MeasureContext& context) {
  if (context.at) return context.at;
  return context.last_time ? context.last_time : context.bundle_time;
}

// Smaller is more telling.
auto rank_of(const RankedException& ranked) {
  constexpr std::int64_t kRepeated = 3;
  const ExceptionGroup& group = *ranked.group;
  const bool is_new = ranked.is_new.value_or(false);
  const bool fatal = group.uncaught || group.level == Level::fatal ||
                     group.root_cause.ends_with("OutOfMemoryError");
  // One that was printed with no level was not handled by anything that logs.
  const bool severe = !group.level || group.level >= Level::error;
  const bool trouble = fatal || (is_new && ranked.total.count >= kRepeated);
  // Within the trouble, causes come before their effects, which are often more numerous.
  const std::int64_t order = trouble ? ranked.total.first_ordinal : -ranked.total.count;
  return std::tuple(!trouble, !severe, !is_new, group.origin.empty(), order,
                    ranked.total.first_ordinal);
}

}  // namespace

DatedLog::DatedLog(const Parsed<LogSummary>& file, const MeasureContext& context)
    : source_(file.source),
      summary_(file.model),
      context_(&context),
      dating_(summary_->calendar.settle(summary_->stated_end ? summary_->stated_end
                                                             : reference_time(context))) {}

std::optional<Timestamp> DatedLog::real(const std::optional<Timestamp>& time) const {
  const auto dated = dating_.real(time);
  if (!dated || dated->offset) return dated;
  Timestamp zoned = context_->with_zone(*dated);
  if (!zoned.offset) {
    return keeps_later_clock() ? *time + *dating_.shift + dating_.changes.front().step : zoned;
  }
  for (const ClockChange& change : dating_.changes) {
    if (change.at <= time->wall && time->wall < change.at - change.step) {
      // The hour's second pass.
      zoned.offset = context_->with_zone(*dated - change.step).offset;
    } else if (time->wall < change.at && !zone_has(change)) {
      // The host showed only the offset that it has now.
      *zoned.offset -= std::chrono::floor<UtcOffset>(change.step);
    }
  }
  return zoned;
}

// Without offsets, only one clock for the whole log keeps its order and its distances. That moves
// the earlier times against other evidence, so it is done only where the change is near an end.
bool DatedLog::keeps_later_clock() const {
  constexpr std::chrono::hours kNear(4);
  if (dating_.changes.size() != 1 || !summary_->range.start) return false;
  const WallClock change = dating_.changes.front().at;
  return change - summary_->range.start->wall < kNear || summary_->range.end->wall - change < kNear;
}

bool DatedLog::zone_has(const ClockChange& change) const {
  constexpr std::chrono::hours kClear(3);
  const auto offset_at = [&](WallClock time) {
    return context_->with_zone(*dating_.real(Timestamp{time})).offset;
  };
  return dating_.shift && offset_at(change.at - kClear) != offset_at(change.at + kClear);
}

std::string DatedLog::assumed_clock_change() const {
  if (dating_.changes.empty() || summary_->calendar.clock().knows_zone()) return {};
  const ClockChange& change = dating_.changes.back();
  if (zone_has(change)) return {};
  const bool moved = dating_.shift && keeps_later_clock() && !real(Timestamp{change.at})->offset;
  return fmt::format("has a clock that goes {} an hour to {}; taken for daylight saving{}",
                     change.step > Duration::zero() ? "forward" : "back",
                     to_time_of_day(dating_.as_written({change.at})),
                     moved ? ", and earlier times are given by the later clock" : "");
}

Span DatedLog::span(const std::optional<Timestamp>& first,
                    const std::optional<Timestamp>& last) const {
  Span when = Span::event(real(first), real(last));
  // With no offsets, only an end on the start's clock keeps the length across a change of the
  // clocks. Of a long span, the end matters more.
  if (when.start && when.end && !when.start->offset && !when.end->offset &&
      *last - *first < std::chrono::hours(1)) {
    when.end = *when.start + (*last - *first);
  }
  return when;
}

Span DatedLog::span(const Burst& burst) const {
  constexpr std::chrono::minutes kCloseEnough(1);
  Span when = span(burst.first, burst.last);
  const auto run = std::ranges::find_if(summary().undated_runs, [&](const UndatedRun& undated) {
    return undated.first_ordinal <= burst.first_ordinal &&
           burst.first_ordinal <= undated.last_ordinal;
  });
  if (!when.start || run == summary().undated_runs.end()) return when;
  // The time above it says only how early it can have been printed.
  const auto seen_by = run->next_time ? real(run->next_time) : context_->last_time;
  if (seen_by && *seen_by - *when.start > kCloseEnough) {
    when.start = seen_by;
    when.end = latest(when.end, seen_by);
  }
  return when;
}

std::vector<LogEpisode> DatedLog::episodes(const Timeline& timeline) const {
  constexpr std::ptrdiff_t kMostEpisodes = 12;
  std::vector<LogEpisode> episodes = timeline.episodes(summary().range, context_->thresholds);
  std::erase_if(episodes, [&](const LogEpisode& episode) {
    const Span when = span(episode);
    return when.start && ((context_->since && *when.end < *context_->since) ||
                          (context_->until && *when.start > *context_->until));
  });
  if (std::ssize(episodes) > kMostEpisodes) {
    episodes.erase(episodes.begin(), episodes.end() - kMostEpisodes);
  }
  return episodes;
}

std::optional<Duration> DatedLog::age(const Burst& burst) const {
  const auto then = span(burst).end;
  if (!then) return std::nullopt;
  const auto now = context_->at ? context_->at : latest(context_->last_time, span().end);
  return std::max(*now - *then, Duration::zero());
}

std::vector<RankedException> rank_exceptions(const DatedLog& log) {
  std::vector<RankedException> ranked;
  for (const auto& [fingerprint, group] : log.summary().exceptions) {
    const std::vector<LogEpisode> episodes = log.episodes(group.timeline);
    if (episodes.empty()) continue;
    RankedException& entry = ranked.emplace_back(RankedException{&group, group.timeline.total()});
    for (const LogEpisode& episode : episodes)
      entry.is_new = std::max(entry.is_new, episode.is_new);
  }
  std::ranges::sort(ranked, {}, rank_of);
  return ranked;
}

}  // namespace diag::logs
