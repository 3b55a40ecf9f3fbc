#include "evidence/logs/timeline.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "core/strings.h"

namespace diag::logs {
namespace {

using Bursts = std::span<const Burst>;

constexpr std::size_t kMostBuckets = 128;
constexpr std::size_t kMostThreadsOfBurst = 8;

const Threshold<double> kLeapFactor("logs.leap_factor");
const Threshold<std::int64_t> kFewestAfterLeap("logs.fewest_after_leap");
const Threshold<double> kNewFactor("logs.new_factor");
const Threshold<Duration> kStartUp("logs.start_up");

bool is_measure(Type type) {
  return type == Type::count || type == Type::duration || type == Type::bytes;
}

Burst merged(Bursts bursts) {
  Burst all = bursts.front();
  for (const Burst& burst : bursts.subspan(1)) all.merge(burst);
  return all;
}

double at_least_a_second(Duration duration) {
  return std::max(to_seconds(duration), 1.0);
}

double density(const Burst& burst) {
  return static_cast<double>(burst.count) / at_least_a_second(burst.length());
}

// Where a trickle turns into a flood: the likeliest point for one change of a Poisson rate, if the
// rate after it is many times the rate before.
std::optional<std::size_t> find_leap(Bursts bursts, const Thresholds& thresholds) {
  const double leap = thresholds[kLeapFactor];
  const auto fewest_after = static_cast<double>(thresholds[kFewestAfterLeap]);
  double total = 0;
  for (const Burst& burst : bursts) total += static_cast<double>(burst.count);
  std::optional<std::size_t> best;
  double best_likelihood = 0;
  double before = 0;
  for (std::size_t at = 1; at < bursts.size(); ++at) {
    before += static_cast<double>(bursts[at - 1].count);
    const double after = total - before;
    const double rate_before =
        before / at_least_a_second(*bursts[at].first - *bursts.front().first);
    const double rate_after = after / at_least_a_second(*bursts.back().last - *bursts[at].first);
    // One bucket's burst, as a retry loop gives, shows no rate.
    if (at + 1 == bursts.size() || after < fewest_after || after < before / leap ||
        rate_after < leap * rate_before) {
      continue;
    }
    const double likelihood = before * std::log(rate_before) + after * std::log(rate_after);
    if (!best || likelihood > best_likelihood) {
      best = at;
      best_likelihood = likelihood;
    }
  }
  return best;
}

// Whether the log ran long enough without this to make its arrival a change.
bool began_later(const Burst& burst, const std::vector<LogEpisode>& earlier, const Span& log,
                 const Thresholds& thresholds) {
  const double rise = thresholds[kNewFactor];
  const double lead = to_seconds(*burst.first - *log.start);
  const double rest = at_least_a_second(*log.end - *burst.first);
  const auto count = static_cast<double>(burst.count);
  if (lead < to_seconds(thresholds[kStartUp])) return false;
  double before = 0;
  for (const LogEpisode& episode : earlier) {
    const bool alike = rise * static_cast<double>(episode.count) >= count &&
                       rise * episode.length() >= burst.length() &&
                       rise * density(episode) >= density(burst);
    if (alike && episode.is_new == false) return false;
    before += static_cast<double>(episode.count);
  }
  if (count / rest >= rise * (before + 1) / lead) return true;
  const double usual_gap = to_seconds(burst.length()) / std::max(count - 1, 1.0);
  return before == 0 && lead >= rest / 4 && lead >= rise * usual_gap;
}

}  // namespace

Burst Burst::once(const std::optional<Timestamp>& time, std::int64_t ordinal, Citation citation) {
  return {1, time, time, ordinal, ordinal, citation, std::move(citation)};
}

void Burst::merge(const Burst& other) {
  if (other.first && first && *other.first < *first) citation = other.citation;
  if (other.last >= last) last_citation = other.last_citation;
  count += other.count;
  first = earliest(first, other.first);
  last = latest(last, other.last);
  first_ordinal = std::min(first_ordinal, other.first_ordinal);
  last_ordinal = std::max(last_ordinal, other.last_ordinal);
  for (const Field& field : other.values) {
    const Value& own = values[field.name];
    const bool larger = is_measure(own.type()) && field.value.number() > own.number();
    if (larger && own.type() == Type::duration) citation = other.citation;
    if (larger || !own.known() || own.type() == Type::time) values.set(field.name, field.value);
  }
  for (const std::string& thread : other.threads) {
    if (threads.size() < kMostThreadsOfBurst) add_unique(threads, thread);
  }
}

Ratio Burst::share() const {
  const std::int64_t records = std::max(last_ordinal - first_ordinal + 1, count);
  return {static_cast<double>(count) / static_cast<double>(records)};
}

std::optional<double> Burst::per_minute() const {
  if (length() < std::chrono::seconds(1)) return std::nullopt;
  return 60 * static_cast<double>(count - 1) / to_seconds(length());
}

std::vector<Citation> Burst::citations() const {
  if (citation.line == last_citation.line && citation.file == last_citation.file) return {citation};
  return {citation, last_citation};
}

void Timeline::add(Burst burst) {
  if (buckets_.empty() && !untimed_) first_ordinal_ = burst.first_ordinal;
  last_ordinal_ = burst.last_ordinal;
  if (burst.first) {
    insert(std::move(burst));
  } else if (untimed_) {
    untimed_->merge(burst);
  } else {
    untimed_ = std::move(burst);
  }
  while (buckets_.size() > kMostBuckets) {
    width_ *= 2;
    for (Burst& narrow : std::exchange(buckets_, {})) insert(std::move(narrow));
  }
}

void Timeline::insert(Burst burst) {
  const auto slot = [&](const Burst& of) {
    return (of.first->wall.time_since_epoch() - of.first->offset.value_or(UtcOffset())) / width_;
  };
  const auto place = std::ranges::lower_bound(buckets_, slot(burst), {}, slot);
  if (place != buckets_.end() && slot(*place) == slot(burst)) {
    place->merge(burst);
  } else {
    buckets_.insert(place, std::move(burst));
  }
}

Burst Timeline::total() const {
  if (buckets_.empty()) return untimed_.value_or(Burst{.count = 0});
  Burst all = merged(buckets_);
  if (untimed_) all.merge(*untimed_);
  return all;
}

std::vector<LogEpisode> Timeline::episodes(const Span& log, const Thresholds& thresholds) const {
  std::vector<LogEpisode> episodes;
  const auto add_episode = [&](Bursts bursts) {
    const Burst all = merged(bursts);
    episodes.push_back({all, began_later(all, episodes, log, thresholds)});
  };
  for (Bursts rest = buckets_; !rest.empty();) {
    std::size_t size = 1;
    while (size < rest.size() && *rest[size].first - *rest[size - 1].last <= kEpisodeGap) ++size;
    const std::size_t leap = find_leap(rest.first(size), thresholds).value_or(0);
    if (leap > 0) add_episode(rest.first(leap));
    add_episode(rest.subspan(leap, size - leap));
    rest = rest.subspan(size);
  }
  if (untimed_) episodes.insert(episodes.begin(), {*untimed_});
  return episodes;
}

}  // namespace diag::logs
