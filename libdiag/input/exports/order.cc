#include "input/exports/order.h"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "input/exports/logged_lines.h"
#include "text/cursor.h"

namespace diag::exports {
namespace {

using WriterKey = std::pair<std::string_view, std::string_view>;

struct Steps {
  std::int64_t forward = 0;
  std::int64_t back = 0;
};

template <class TimeOf>
Steps steps_in(const Entries& entries, TimeOf time_of) {
  Steps steps;
  std::map<WriterKey, Timestamp> latest;
  for (const Entry& entry : entries) {
    const std::optional<Timestamp> time = time_of(entry);
    if (!time) continue;
    Timestamp& before = latest.try_emplace({entry.host, entry.stream}, *time).first->second;
    if (*time > before) ++steps.forward;
    if (*time < before) ++steps.back;
    before = *time;
  }
  return steps;
}

bool has_lines_upside_down(const Entries& entries) {
  std::vector<std::string_view> lines;
  for (const Entry& entry : entries) {
    for (const std::string_view line : split(entry.text, "\n")) lines.push_back(line);
  }
  return is_upside_down(lines);
}

// Sorted by time alone, Elasticsearch leaves the entries of one moment in the order of their
// arrival.
bool ties_run_forward(const Entries& entries) {
  std::int64_t lead = 0;
  std::map<WriterKey, const Entry*> latest;
  for (const Entry& entry : entries) {
    const Entry* before = std::exchange(latest[{entry.host, entry.stream}], &entry);
    if (before == nullptr || !entry.time || before->time != entry.time) continue;
    const auto above = ordering_time(before->text);
    const auto below = ordering_time(entry.text);
    const bool dated = above && below;
    if (dated ? *above < *below : comes_before(before->text, entry.text)) ++lead;
    if (dated ? *above > *below : comes_before(entry.text, before->text)) --lead;
  }
  return lead > 0;
}

Entries one_for_each_line(const Entries& entries) {
  Entries lines;
  for (const Entry& entry : entries) {
    Cursor in(entry.text);
    LineNumber number = entry.line;
    while (const auto ended = in.until('\n')) lines.push_back({std::string(*ended), number++});
    lines.push_back({std::string(in.rest()), number});
  }
  return lines;
}

}  // namespace

Order order_of(const Entries& entries) {
  constexpr int kStepsPerSlip = 20;
  Steps steps = steps_in(entries, [](const Entry& entry) { return entry.time; });
  // logcli prints whole seconds, and a dump takes less than one.
  if (steps.forward + steps.back == 0) {
    steps = steps_in(entries, [](const Entry& entry) { return ordering_time(entry.text); });
  }
  if (steps.forward + steps.back == 0 && has_lines_upside_down(entries)) return Order::newest_first;
  if (steps.back > steps.forward) return Order::newest_first;
  return steps.back * kStepsPerSlip > steps.forward ? Order::shuffled : Order::oldest_first;
}

void turn_round(Entries& entries) {
  // With no wrapper, nothing says whether the platform's entries were records or single lines.
  const auto is_bare = [](const Entry& entry) { return entry.spans_lines && !entry.time; };
  if (std::ranges::all_of(entries, is_bare) && has_lines_upside_down(entries)) {
    entries = one_for_each_line(entries);
  }
  if (!ties_run_forward(entries)) std::ranges::reverse(entries);
}

void sort_by_writer(Entries& entries) {
  struct Key {
    std::size_t writer;
    Duration time;
    std::int64_t offset;
    std::size_t index;

    auto operator<=>(const Key&) const = default;
  };
  std::map<WriterKey, Key> last_of_writer;
  std::vector<Key> keys;
  keys.reserve(entries.size());
  for (const Entry& entry : entries) {
    const Key first{last_of_writer.size(), {}, 0, 0};
    Key& key = last_of_writer.try_emplace({entry.host, entry.stream}, first).first->second;
    // An entry with no time stays behind the one before it.
    if (entry.time) key.time = *entry.time - Timestamp{{}, UtcOffset::zero()};
    if (entry.time) key.offset = entry.offset;
    key.index = keys.size();
    keys.push_back(key);
  }
  if (std::ranges::is_sorted(keys)) return;
  std::ranges::sort(keys);
  Entries sorted;
  for (const Key& key : keys) sorted.push_back(std::move(entries[key.index]));
  entries = std::move(sorted);
}

}  // namespace diag::exports
