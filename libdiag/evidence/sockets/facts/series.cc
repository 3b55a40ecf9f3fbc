#include "evidence/sockets/facts/series.h"

#include <algorithm>
#include <tuple>

namespace diag::sockets {
namespace {

constexpr std::size_t kMostSeries = 300;

using SeriesKey = std::pair<Traffic, Pid>;
using Samples = std::map<SeriesKey, SocketSeries::Sample>;

// The series that a group counts in, if any.
using Tallying = std::optional<Traffic> (*)(const Traffic& traffic);

std::optional<Traffic> by_port(const Traffic& traffic) {
  return traffic.state == State::listen ? std::nullopt : std::optional(traffic);
}

std::optional<Traffic> unclosed_over_ports(const Traffic& traffic) {
  if (traffic.state != State::close_wait || traffic.direction == Direction::inbound) return {};
  return Traffic{.state = State::close_wait};
}

Samples samples_of(const SocketCounts& listing, Tallying tallying) {
  Samples samples;
  for (const SocketGroup& group : listing.groups) {
    const auto traffic = tallying(group.traffic);
    if (!traffic) continue;
    SocketSeries::Sample& sample = samples[{*traffic, group.owner ? group.owner->pid : 0}];
    sample.listing = &listing;
    sample.counts += group.counts;
    ++sample.peers;
    if (!sample.largest) sample.largest = &group;
  }
  return samples;
}

std::set<Pid> pids_in(const SocketCounts& listing) {
  std::set<Pid> pids;
  for (const SocketGroup& group : listing.groups) {
    if (group.owner) pids.insert(group.owner->pid);
  }
  return pids;
}

// The series with the highest peaks in the history, with no samples yet.
std::map<SeriesKey, SocketSeries> largest_series(const History& history, Tallying tallying) {
  std::map<SeriesKey, SocketSeries::Sample> peaks;
  for (const SocketCounts* listing : history) {
    for (const auto& [key, sample] : samples_of(*listing, tallying)) {
      SocketSeries::Sample& peak = peaks[key];
      if (sample.counts.sockets > peak.counts.sockets) peak = sample;
    }
  }
  std::vector<const Samples::value_type*> ranked;
  ranked.reserve(peaks.size());
  for (const auto& peak : peaks) ranked.push_back(&peak);
  std::ranges::stable_sort(ranked, std::greater<>(),
                           [](const auto* peak) { return peak->second.counts.sockets; });
  ranked.resize(std::min(ranked.size(), kMostSeries));
  std::map<SeriesKey, SocketSeries> by_key;
  for (const auto* peak : ranked) {
    by_key[peak->first] = {.traffic = peak->first.first, .owner = peak->second.largest->owner};
  }
  return by_key;
}

std::map<SeriesKey, SocketSeries> series_of(const History& history, Tallying tallying) {
  std::map<SeriesKey, SocketSeries> by_key = largest_series(history, tallying);
  for (const SocketCounts* listing : history) {
    const Samples samples = samples_of(*listing, tallying);
    const std::set<Pid> running = pids_in(*listing);
    for (auto& [key, series] : by_key) {
      const auto found = samples.find(key);
      if (found != samples.end()) {
        series.samples.push_back(found->second);
      } else if (listing->could_show(series.traffic.state) &&
                 (!series.owner || running.contains(series.owner->pid))) {
        // A process that is gone did not close its sockets, so its series ends as last seen.
        series.samples.push_back({.listing = listing});
      }
    }
  }
  return by_key;
}

auto informativeness_of(const std::vector<SocketSeries>& candidates) {
  const SocketSeries& series = candidates.front();
  const SocketCounts& listing = *series.last().listing;
  return std::tuple(series.samples.size(), listing.shows_queues, listing.shows_owners,
                    series.last().counts.sockets);
}

// Plain ss names no process, but an lsof beside it may.
void borrow_owner(std::vector<SocketSeries>& chosen, const std::vector<SocketSeries>& other) {
  if (!chosen.front().last().listing->shows_owners && other.size() == 1 && other.front().owner &&
      2 * other.front().last().counts.sockets >= chosen.front().last().counts.sockets) {
    chosen.front().owner = other.front().owner;
  }
}

std::vector<SocketSeries> follow(const std::vector<History>& histories, Tallying tallying) {
  const auto sort_by_size = [](std::vector<SocketSeries>& candidates) {
    std::ranges::stable_sort(candidates, std::greater<>(), [](const SocketSeries& series) {
      return series.last().counts.sockets;
    });
  };
  std::map<Traffic, std::vector<SocketSeries>> best;
  for (const History& history : histories) {
    std::map<Traffic, std::vector<SocketSeries>> seen;
    for (auto& [key, series] : series_of(history, tallying))
      seen[key.first].push_back(std::move(series));
    for (auto& [traffic, candidates] : seen) {
      sort_by_size(candidates);
      std::vector<SocketSeries>& chosen = best[traffic];
      if (chosen.empty() || informativeness_of(candidates) > informativeness_of(chosen))
        std::swap(chosen, candidates);
      borrow_owner(chosen, candidates);
    }
  }
  std::vector<SocketSeries> all;
  for (auto& entry : best) std::ranges::move(entry.second, std::back_inserter(all));
  sort_by_size(all);
  all.resize(std::min(all.size(), kMostSeries));
  return all;
}

}  // namespace

std::optional<double> SocketSeries::per_minute() const {
  const auto timed = std::ranges::find_if(
      samples, [](const Sample& sample) { return sample.listing->time.has_value(); });
  if (!last().listing->time) return std::nullopt;
  const double minutes = to_seconds(*last().listing->time - *timed->listing->time) / 60;
  if (minutes <= 0) return std::nullopt;
  return static_cast<double>(last().counts.sockets - timed->counts.sockets) / minutes;
}

std::vector<SocketSeries> follow_series(const std::vector<History>& histories) {
  return follow(histories, by_port);
}

std::vector<SocketSeries> follow_unclosed(const std::vector<History>& histories) {
  return follow(histories, unclosed_over_ports);
}

}  // namespace diag::sockets
