#include "evidence/sockets/facts/statistics_facts.h"

#include <algorithm>
#include <set>

namespace diag::sockets {
namespace {

struct DatedStatistics {
  const Statistics* statistics = nullptr;
  std::optional<Timestamp> time;
};
using StatisticsSeries = std::vector<DatedStatistics>;

// Each tool's snapshots within --since and --until, oldest first.
std::map<std::string_view, StatisticsSeries> series_by_tool(ParsedFiles<Listings> files,
                                                            const MeasureContext& context) {
  std::map<std::string_view, StatisticsSeries> by_tool;
  for (const Parsed<Listings>& file : files) {
    std::set<std::string_view> begun;
    for (const Statistics& statistics : file.model->statistics) {
      // A name gives the time at which the file was begun.
      const bool first = begun.insert(statistics.tool).second;
      auto time = statistics.time || !first ? statistics.time : file.named_time;
      if (time) time = context.with_zone(*time);
      if (time && (*time < context.since.value_or(*time) || *time > context.until.value_or(*time)))
        continue;
      by_tool[statistics.tool].push_back({&statistics, time});
    }
  }
  for (auto& [tool, series] : by_tool) {
    if (std::ranges::any_of(series, [](const DatedStatistics& each) { return !each.time; }))
      continue;
    std::stable_sort(series.begin(), series.end(),
                     [](const auto& a, const auto& b) { return *a.time < *b.time; });
  }
  return by_tool;
}

// The counter that says most is quoted, since a fact has several.
std::string_view most_telling(const Fields& fields, const Statistics& statistics) {
  for (const std::string_view field :
       {"memory_aborts", "memory_pressures", "listen_overflows", "retransmitted", "tcp"}) {
    if (fields[field].number() > 0) return field;
  }
  return statistics.readings.begin()->first;
}

void add_shares(Fields& fields) {
  const auto number = [&](std::string_view field) { return fields[field].number(); };
  const auto set_share = [&](std::string_view name, double part, double rest) {
    if (part + rest > 0) fields.set(name, Ratio{part / (part + rest)});
  };
  if (number("listen_overflows") && number("accepted")) {
    set_share("overflow_share", *number("listen_overflows"), *number("accepted"));
  }
  if (!number("retransmitted") || !number("connects_repeated")) return;
  const double data = std::max(*number("retransmitted") - *number("connects_repeated"), 0.0);
  fields.set("data_retransmitted", static_cast<std::int64_t>(data));
  // The kernel leaves retransmissions out of the segments sent.
  if (number("segments_sent")) set_share("retransmitted_share", data, *number("segments_sent"));
}

Fact totals_fact(const DatedStatistics& dated, std::size_t snapshots) {
  const Statistics& statistics = *dated.statistics;
  Fact fact{.type = statistics.is_summary ? "sockets.summary" : "sockets.counters",
            .fields = {{"tool", statistics.tool}, {"snapshots", snapshots}},
            .span = Span::state(dated.time, dated.time)};
  for (const auto& [field, reading] : statistics.readings) fact.fields.set(field, reading.value);
  add_shares(fact.fields);
  fact.evidence = {statistics.readings.at(most_telling(fact.fields, statistics)).citation};
  return fact;
}

// Empty if a counter fell: the host has booted, or nstat ran without -a.
std::optional<Fact> growth_fact(const DatedStatistics& from, const DatedStatistics& to) {
  Fact fact{.type = "sockets.counter-growth",
            .fields = {{"tool", to.statistics->tool}},
            .span = Span::state(from.time, to.time)};
  const auto& before = from.statistics->readings;
  for (const auto& [field, reading] : to.statistics->readings) {
    const auto earlier = before.find(field);
    if (earlier == before.end()) continue;
    if (reading.value < earlier->second.value) return std::nullopt;
    fact.fields.set(field, reading.value - earlier->second.value);
  }
  add_shares(fact.fields);
  const std::string_view told = most_telling(fact.fields, *to.statistics);
  if (!before.contains(told)) return std::nullopt;
  fact.evidence = {to.statistics->readings.at(told).citation};
  if (before.at(told).value > 0) fact.evidence.push_back(before.at(told).citation);
  return fact;
}

// Snapshots that follow closely are taken together, so that a count means the same at any pace.
void add_growth_facts(const StatisticsSeries& series, std::vector<Fact>& facts) {
  constexpr std::chrono::seconds kShortest(30);
  constexpr std::size_t kMostFacts = 300;
  const std::size_t stride = series.size() / kMostFacts + 1;
  std::size_t from = 0;
  for (std::size_t to = 1; to < series.size(); ++to) {
    const bool goes_on = to + 1 < series.size() && growth_fact(series[to], series[to + 1]);
    const bool brief = to - from < stride || (series[from].time && series[to].time &&
                                              *series[to].time - *series[from].time < kShortest);
    auto fact = growth_fact(series[from], series[to]);
    if (fact && brief && goes_on) continue;
    if (fact) facts.push_back(std::move(*fact));
    from = to;
  }
}

}  // namespace

std::vector<FactType> statistics_fact_types() {
  const FieldSpec tool{"tool", Type::text, "what printed them"};
  const FieldSpec snapshots{"snapshots", Type::count, "of that tool"};
  const std::vector<FieldSpec> counters = {
      tool,
      {"accepted", Type::count, "inbound connections that were opened"},
      {"listen_overflows", Type::count, "connects dropped at a full accept queue, on any port"},
      {"overflow_share", Type::ratio, "those, of themselves and the accepted"},
      {"listen_drops", Type::count, "connects that a listener dropped for any reason"},
      {"segments_sent", Type::count, "for the first time"},
      {"retransmitted", Type::count, "segments sent again"},
      {"connects_repeated", Type::count, "those that open a connection"},
      {"data_retransmitted", Type::count, "the others"},
      {"retransmitted_share", Type::ratio, "the others, of all segments"},
      {"memory_pressures", Type::count, "times that TCP began to run short of memory"},
      {"memory_aborts", Type::count,
       "connections reset for want of memory, or as surplus orphans"}};
  std::vector<FieldSpec> totals = counters;
  totals.push_back(snapshots);
  return {{"sockets.counters", "The kernel's TCP counters since boot, in a tool's last snapshot.",
           std::move(totals)},
          {"sockets.counter-growth",
           "What the kernel's TCP counters grew by between two snapshots.", counters},
          {"sockets.summary",
           "The host's sockets, in the last `ss -s`.",
           {tool,
            snapshots,
            {"sockets", Type::count, "of any protocol"},
            {"tcp", Type::count, "TCP sockets; in a container, those of the whole node"},
            {"established", Type::count, "connections"},
            {"closed", Type::count, "in TIME_WAIT, not connected, or in another container"},
            {"orphaned", Type::count, "closed by their process, and not yet by the kernel"},
            {"time_wait", Type::count, "in TIME_WAIT"}}}};
}

void add_statistics_facts(ParsedFiles<Listings> files, const MeasureContext& context,
                          std::vector<Fact>& facts) {
  for (const auto& [tool, series] : series_by_tool(files, context)) {
    facts.push_back(totals_fact(series.back(), series.size()));
    if (!series.back().statistics->is_summary) add_growth_facts(series, facts);
  }
}

}  // namespace diag::sockets
