#include "evidence/sockets/view/detail.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "core/strings.h"

namespace diag::sockets {
namespace {

using By = Options::By;

struct Tally {
  Fields cells;
  std::int64_t count = 0;
};

Value port_value(const Port& port) {
  return port.name.empty() ? port.id() : Value(port.name);
}

Fields cells_of(const SocketGroup& group, const std::vector<By>& by, const Services& services) {
  Fields cells;
  for (const By column : by) {
    switch (column) {
      case By::state: cells.set("state", name_of(group.traffic.state)); break;
      case By::direction: cells.set("direction", name_of(group.traffic.direction)); break;
      case By::peer: cells.set("peer", group.peer); break;
      case By::port:
        cells.set("port", port_value(group.traffic.port));
        cells.set("service", services.on(group.traffic.port));
        break;
      case By::process:
        cells.set("pid", group.owner ? Value(Id{group.owner->pid}) : Value());
        cells.set("program", group.owner ? Value(group.owner->program) : Value());
        break;
    }
  }
  return cells;
}

// Largest first.
std::vector<Tally> tally(const SocketCounts& listing, const std::vector<By>& by,
                         const Services& services) {
  std::vector<Tally> tallies;
  std::map<std::vector<std::string>, std::size_t> indexes;
  for (const SocketGroup& group : listing.groups) {
    Fields cells = cells_of(group, by, services);
    std::vector<std::string> key;
    for (const Field& cell : cells) key.push_back(to_text(cell.value));
    const auto [found, added] = indexes.try_emplace(std::move(key), tallies.size());
    if (added) tallies.push_back({std::move(cells)});
    tallies[found->second].count += group.counts.sockets;
  }
  std::ranges::stable_sort(tallies, std::greater<>(), &Tally::count);
  const auto total = static_cast<double>(listing.snapshot->sockets.size());
  for (Tally& row : tallies) {
    row.cells.set("count", row.count);
    row.cells.set("share", Ratio{static_cast<double>(row.count) / total});
  }
  return tallies;
}

Data to_object(const Fields& fields) {
  Data object = Data::object();
  for (const Field& field : fields) object.set(field.name, field.value);
  return object;
}

Data to_array(const std::vector<Tally>& tallies) {
  Data array = Data::array();
  for (const Tally& row : tallies) array.push(to_object(row.cells));
  return array;
}

Data states_of(const SocketCounts& listing) {
  Data states = Data::object();
  for (const auto& [state, count] : listing.states) states.set(std::string(name_of(state)), count);
  return states;
}

View::Entry snapshot_entry(const SocketCounts& listing, const HostSockets& host,
                           const Options& options) {
  View::Entry entry{"snapshots", listing.source->name(), listing.time};
  entry.data.set("tool", listing.snapshot->dialect->tool)
      .set("tcp", listing.snapshot->sockets.size())
      .set("states", states_of(listing))
      .set("tallies", to_array(tally(listing, Options().by, host.services)));
  if (options.by != Options().by) {
    entry.data.set("groups", to_array(tally(listing, options.by, host.services)));
  }
  return entry;
}

// In a table for people, a blank reads better than "unknown".
Value or_blank(const Value& value) {
  return value.known() ? value : Value("");
}

Block tallies_block(const SocketCounts& listing, const HostSockets& host, const Options& options) {
  const std::vector<Tally> tallies = tally(listing, options.by, host.services);
  Table table;
  for (const Field& cell : tallies.front().cells) table.columns.push_back(cell.name);
  for (const Tally& row : std::span(tallies).first(std::min(tallies.size(), options.top))) {
    auto& cells = table.rows.emplace_back();
    for (const Field& cell : row.cells) cells.push_back(or_blank(cell.value));
  }
  const std::string rest = tallies.size() > options.top
                               ? fmt::format(" (largest {} of {})", options.top, tallies.size())
                               : "";
  return {fmt::format("Tallies in {}{}", listing.source->name(), rest), std::move(table)};
}

Block snapshots_block(const HostSockets& host) {
  constexpr std::size_t kMostRows = 12;
  std::set<State> states;
  for (const SocketCounts& listing : host.listings) {
    for (const auto& entry : listing.states) states.insert(entry.first);
  }
  Table table{.columns = {"file", "time", "TCP"}};
  for (const State state : states) table.columns.emplace_back(name_of(state));
  const std::size_t all = host.listings.size();
  const std::size_t shown = std::min(all, kMostRows);
  for (std::size_t row = 0; row < shown; ++row) {
    const SocketCounts& listing = host.listings[shown == all ? row : row * (all - 1) / (shown - 1)];
    const std::string& name = listing.source->name();
    auto& cells = table.rows.emplace_back();
    cells = {name.substr(name.rfind('/') + 1), or_blank(listing.time),
             listing.snapshot->sockets.size()};
    for (const State state : states) {
      const auto found = listing.states.find(state);
      cells.push_back(found == listing.states.end() ? Value("") : Value(found->second));
    }
  }
  return {shown == all ? "Snapshots" : fmt::format("Snapshots ({} of {})", shown, all),
          std::move(table)};
}

// A table of the facts of one type for which `field` is above zero.
void add_fact_table(View& out, std::span<const Fact> facts, std::string title,
                    std::string_view type, std::string_view field,
                    const std::vector<std::string>& columns, std::size_t most_rows) {
  Table table{.columns = {"pid"}};
  for (std::string column : columns) {
    std::ranges::replace(column, '_', ' ');
    table.columns.push_back(column == "port name" ? "port" : column);
  }
  for (const Fact& fact : facts) {
    if (fact.type != type || fact.fields[field].number().value_or(0) <= 0) continue;
    if (table.rows.size() == most_rows) break;
    auto& cells = table.rows.emplace_back();
    cells.push_back(fact.pid ? Value(Id{*fact.pid}) : Value(""));
    for (const std::string& column : columns) cells.push_back(or_blank(fact.fields[column]));
  }
  if (!table.rows.empty()) out.blocks.push_back({std::move(title), std::move(table)});
}

// The limit is the one that the series' own tally was measured against.
void describe_growth(const SocketSeries& series, std::span<const Fact> facts,
                     Series::Track& track) {
  const SocketSeries::Sample& last = series.last();
  const auto tally = std::ranges::find_if(facts, [&](const Fact& fact) {
    return fact.type == "sockets.tally" && last.largest != nullptr &&
           fact.evidence.front() == *last.largest->quote;
  });
  if (const auto rate = series.per_minute())
    track.trend = fmt::format("grew by {} a minute", to_text(*rate));
  constexpr std::int64_t kFewest = 20;
  const bool piles_up = series.traffic.state == State::close_wait ||
                        last.counts.sockets >= 2 * series.samples.front().counts.sockets;
  track.telling = piles_up && series.traffic.state != State::time_wait &&
                  last.counts.sockets >= kFewest &&
                  4 * last.counts.sockets >= std::ssize(last.listing->snapshot->sockets);
  if (tally == facts.end()) return;
  track.limit = tally->fields["limit"].number();
  track.limit_label = "descriptor limit";
  if (const Value& left = tally->fields["until_limit"]; track.telling && left.number() >= 1) {
    track.trend += fmt::format("; at that pace the limit is {} away", to_text(left));
  }
}

void add_growth_chart(View& out, const ViewContext& context, const HostSockets& host) {
  const auto series = std::ranges::max_element(host.series, {}, &SocketSeries::growth);
  if (series == host.series.end() || series->growth() <= 0) return;
  Series chart{.origin = series->samples.front().listing->time};
  Series::Track track{.label = std::string(name_of(series->traffic.state)),
                      .style = Series::Track::Style::line};
  for (const SocketSeries::Sample& sample : series->samples) {
    if (!sample.listing->time) return;
    track.points.push_back(
        {*sample.listing->time - *chart.origin, static_cast<double>(sample.counts.sockets)});
  }
  describe_growth(*series, context.facts, track);
  // Two points are worth a picture only as a leak.
  if (series->samples.size() < 3 && !(context.illustrated && track.telling)) return;
  chart.tracks.push_back(std::move(track));
  out.blocks.push_back(
      {fmt::format("Fastest growth: {} port {}", name_of(series->traffic.direction),
                   series->traffic.port.text()),
       std::move(chart)});
}

void add_blocks(View& out, const ViewContext& context, const HostSockets& host,
                const Options& options) {
  const std::span<const Fact> facts = context.facts;
  out.blocks.push_back(snapshots_block(host));
  // The end of the longest history: an lsof beside a loop of ss shows less.
  const std::vector<History> histories = histories_of(host.listings);
  const SocketCounts& last = *std::ranges::max_element(histories, {}, &History::size)->back();
  if (!last.groups.empty()) out.blocks.push_back(tallies_block(last, host, options));
  add_fact_table(out, facts, "Growing", "sockets.tally", "growth",
                 {"state", "direction", "port_name", "first_count", "count", "per_minute",
                  "persisting", "until_limit"},
                 options.top);
  add_growth_chart(out, context, host);
  add_fact_table(out, facts, "Waiting to be accepted", "sockets.listener", "queued",
                 {"program", "port_name", "queued", "backlog"}, options.top);
  add_fact_table(out, facts, "Descriptors", "sockets.descriptors", "sockets",
                 {"program", "open", "limit", "sockets", "dead_sockets", "files", "pipes"},
                 options.top);
}

// A column for each snapshot or interval, the latest last.
void add_statistics_table(View& out, std::span<const Fact> facts, std::string title,
                          std::string_view type) {
  constexpr std::ptrdiff_t kMostColumns = 5;
  std::vector<const Fact*> shown;
  for (const Fact& fact : facts) {
    if (fact.type == type) shown.push_back(&fact);
  }
  if (shown.empty()) return;
  shown.erase(shown.begin(), shown.end() - std::min(std::ssize(shown), kMostColumns));
  Table table{.columns = {"counter"}};
  for (const Fact* fact : shown) {
    const std::string when = fact->span.end ? " to " + to_time_of_day(*fact->span.end) : "";
    table.columns.push_back(std::string(fact->fields.text("tool")) + when);
  }
  for (const Field& field : shown.back()->fields) {
    if (field.name == "tool" || field.name == "snapshots") continue;
    std::string name = field.name;
    std::ranges::replace(name, '_', ' ');
    auto& cells = table.rows.emplace_back(1, name);
    for (const Fact* fact : shown) cells.push_back(or_blank(fact->fields[field.name]));
  }
  out.blocks.push_back({std::move(title), std::move(table)});
}

void add_statistics(View& out, const ViewContext& context) {
  struct Part {
    const char* type;
    const char* list;
    const char* title;
  };
  for (const Part& part :
       {Part{"sockets.summary", "summaries", "Sockets in all"},
        Part{"sockets.counters", "counters", "TCP counters since boot"},
        Part{"sockets.counter-growth", "counter_growth", "TCP counters between snapshots"}}) {
    if (context.detail == Detail::blocks)
      add_statistics_table(out, context.facts, part.title, part.type);
    for (const Fact& fact : context.facts) {
      if (context.detail != Detail::data || fact.type != part.type) continue;
      out.entries.push_back(
          {part.list, fact.evidence.front().file, fact.span.end, to_object(fact.fields)});
    }
  }
}

Block rows_block(const HostSockets& host, const Options& options) {
  Table table{.columns = {"file", "time"}};
  for (const SocketCounts& listing : host.listings) {
    for (const Tally& row : tally(listing, options.by, host.services)) {
      auto& cells = table.rows.emplace_back();
      cells = {listing.source->name(), listing.time};
      for (const Field& cell : row.cells) {
        if (table.rows.size() == 1) table.columns.push_back(cell.name);
        cells.push_back(cell.value);
      }
    }
  }
  return {"Tallies", std::move(table)};
}

}  // namespace

void add_detail(View& out, const HostSockets& host, const Options& options,
                const ViewContext& context) {
  add_statistics(out, context);
  if (host.listings.empty()) return;
  const Detail detail = context.detail;
  if (detail == Detail::gauges) {
    out.add_gauge("tcp", host.listings.back().snapshot->sockets.size());
    out.add_gauges("states", states_of(host.listings.back()));
  }
  if (detail == Detail::blocks) add_blocks(out, context, host, options);
  if (detail == Detail::rows) out.blocks.push_back(rows_block(host, options));
  if (detail != Detail::data) return;
  for (const SocketCounts& listing : host.listings) {
    out.entries.push_back(snapshot_entry(listing, host, options));
  }
  for (const Fact& fact : context.facts) {
    const bool grows = fact.type == "sockets.tally" && fact.fields["growth"].known();
    if (!grows && fact.type != "sockets.descriptors") continue;
    Data data = to_object(fact.fields);
    data.set("pid", fact.pid ? Value(Id{*fact.pid}) : Value());
    out.entries.push_back({grows ? "trends" : "descriptors", fact.evidence.front().file,
                           fact.span.end, std::move(data)});
  }
}

}  // namespace diag::sockets
