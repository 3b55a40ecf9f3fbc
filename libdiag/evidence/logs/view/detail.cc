#include "evidence/logs/view/detail.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <tuple>

#include "evidence/logs/view/requests.h"
#include "evidence/logs/view/templates.h"
#include "text/secrets.h"

namespace diag::logs {
namespace {

constexpr std::size_t kShownRows = 12;
constexpr std::size_t kShownText = 90;

using FactList = std::vector<const Fact*>;

// In order of time.
template <class Predicate>
FactList facts_in(const DatedLog& log, std::span<const Fact> facts, Predicate wanted) {
  FactList own;
  for (const Fact& fact : facts) {
    if (fact.evidence.front().file == log.source().name() && wanted(fact)) own.push_back(&fact);
  }
  std::ranges::stable_sort(own, {}, [](const Fact* fact) { return fact->evidence.front().line; });
  return own;
}

bool is_event(const Fact& fact) {
  return fact.fields["message"].known() && fact.fields["age"].known() && fact.type != "log.errors";
}

bool is_silence(const Fact& fact) {
  return fact.type == "log.silence" ||
         (fact.type == "log.thread-silent" && fact.fields["peers"].number() == 0);
}

std::string_view short_type(const Fact& fact) {
  return std::string_view(fact.type).substr(std::string_view("log.").size());
}

Data facts_data(const FactList& facts) {
  Data list = Data::array();
  for (const Fact* fact : facts) {
    Data item = Data::object();
    item.set("type", short_type(*fact)).set("line", fact->evidence.front().line);
    item.set("first", fact->span.start).set("last", fact->span.end);
    Data values = Data::object();
    for (const Field& field : fact->fields) values.set(field.name, field.value);
    list.push(std::move(item.set("values", std::move(values))));
  }
  return list;
}

Data exceptions_data(const DatedLog& log) {
  Data list = Data::array();
  for (const RankedException& ranked : rank_exceptions(log)) {
    const ExceptionGroup& group = *ranked.group;
    list.push(Data::object()
                  .set("type", group.type)
                  .set("root_cause", group.root_cause)
                  .set("count", ranked.total.count)
                  .set("first", log.real(ranked.total.first))
                  .set("last", log.real(ranked.total.last))
                  .set("new", ranked.is_new)
                  .set("origin", group.origin.empty() ? Value() : group.origin)
                  .set("line", ranked.total.citation.line)
                  .set("text", ranked.total.citation.text));
  }
  return list;
}

std::pair<std::int64_t, std::int64_t> requests_and_failures(const LogSummary& summary) {
  std::pair<std::int64_t, std::int64_t> sums;
  for (const auto& [target, log] : summary.requests) {
    sums.first += log.requests;
    sums.second += log.failures.total().count;
  }
  return sums;
}

// The time of day is right even where the date is not known.
Value clock_time(const DatedLog& log, const std::optional<Timestamp>& time) {
  if (log.dating().shift || !time) return log.real(time);
  return log.dating().as_written(*time);
}

Paragraph overview(const DatedLog& log) {
  const LogSummary& summary = log.summary();
  std::string size = counted(summary.records, "record");
  if (!log.layout().empty()) size += fmt::format(" ({})", log.layout());
  if (const Span whole = log.span(); whole.start) {
    size += fmt::format(", {} to {}", to_iso(*whole.start), to_iso(*whole.end));
  }
  Paragraph paragraph{{size}};
  TextList levels;
  for (std::size_t level = 0; level < kLevelNames.size(); ++level) {
    if (summary.levels[level] == 0) continue;
    levels.push_back(fmt::format("{} {}", to_text(summary.levels[level]), kLevelNames[level]));
  }
  if (!levels.empty()) paragraph.lines.push_back(join(levels));
  if (const auto [requests, failed] = requests_and_failures(summary); requests > 0) {
    paragraph.lines.push_back(
        fmt::format("{}, {} failed", counted(requests, "request"), to_text(failed)));
  }
  return paragraph;
}

void add_table(std::string title, Table table, std::vector<Block>& blocks) {
  if (table.rows.empty()) return;
  if (table.rows.size() > kShownRows) {
    title += fmt::format(" ({} of {}; all are in --format json)", kShownRows, table.rows.size());
    table.rows.resize(kShownRows);
  }
  blocks.push_back({std::move(title), std::move(table)});
}

Table exceptions_table(const DatedLog& log) {
  Table table{{"count", "first", "last", "new", "line", "root cause"}};
  for (const RankedException& ranked : rank_exceptions(log)) {
    const Burst& total = ranked.total;
    const std::string& quote = total.citation.text;
    const std::size_t name = quote.find(ranked.group->root_cause);
    const std::string cause =
        name == std::string::npos ? ranked.group->root_cause : quote.substr(name);
    table.rows.push_back({total.count, clock_time(log, total.first), clock_time(log, total.last),
                          ranked.is_new, Id{total.citation.line}, clip(cause, kShownText)});
  }
  return table;
}

// An event counts all the messages that mean it. Those that only name the process or clear a
// warning match messages of any wording, so their count says nothing of the one that is quoted.
Table events_table(const FactList& events) {
  Table table{{"count", "first", "last", "line", "event", "one of them"}};
  for (const Fact* fact : events) {
    if (fact->type == "log.own-name" || fact->type.ends_with(".routine")) continue;
    table.rows.push_back({fact->fields["count"], fact->span.start, fact->span.end,
                          Id{fact->evidence.front().line}, short_type(*fact),
                          clip(fact->fields.text("message"), kShownText)});
  }
  return table;
}

Table silences_table(const FactList& silences) {
  Table table{{"from", "for", "usual gap", "line", "who"}};
  for (const Fact* fact : silences) {
    const bool thread = fact->fields["thread"].known();
    table.rows.push_back({fact->span.start, fact->fields[thread ? "silence" : "duration"],
                          fact->fields["usual_gap"], Id{fact->evidence.front().line},
                          thread ? fact->fields["thread"] : Value("the whole log")});
  }
  std::ranges::stable_sort(table.rows, std::greater(),
                           [](const auto& row) { return row[1].number(); });
  return table;
}

// Counts in equal steps over the whole log, so that a quiet lead shows too.
void add_track(Series& series, std::string label, const std::vector<const Timeline*>& timelines,
               const Span& range) {
  constexpr std::int64_t kSteps = 60;
  const Duration step =
      std::max<Duration>((*range.end - *range.start) / kSteps, std::chrono::seconds(1));
  const std::int64_t last = std::max<std::int64_t>((*range.end - *range.start) / step, 0);
  Series::Track track{fmt::format("{} per {}", label, to_text(step))};
  track.step = step;
  track.telling = true;
  for (std::int64_t at = 0; at <= last; ++at) track.points.push_back({at * step});
  bool any = false;
  for (const Timeline* timeline : timelines) {
    for (const Burst& burst : timeline->buckets()) {
      const auto at = std::clamp<std::int64_t>((*burst.first - *range.start) / step, 0, last);
      track.points[at].value += static_cast<double>(burst.count);
      any = true;
    }
  }
  if (any) series.tracks.push_back(std::move(track));
}

Series failures_series(const DatedLog& log) {
  const LogSummary& summary = log.summary();
  Series series{log.span().start};
  if (!summary.range.start) return series;
  std::deque<Timeline> timelines;
  std::vector<const Timeline*> errors;
  for (const Template& learned : summary.templates) {
    if (learned.level >= Level::error)
      errors.push_back(&timelines.emplace_back(learned.timeline()));
  }
  add_track(series, "errors", errors, summary.range);
  std::vector<const Timeline*> failures;
  for (const auto& [target, requests] : summary.requests) failures.push_back(&requests.failures);
  add_track(series, "failed requests", failures, summary.range);
  return series;
}

Data levels_data(const LogSummary& summary) {
  Data levels = Data::object();
  for (std::size_t level = 0; level < kLevelNames.size(); ++level) {
    if (summary.levels[level] > 0)
      levels.set(std::string(kLevelNames[level]), summary.levels[level]);
  }
  return levels;
}

void add_log_gauges(const LogSummary& summary, View& view) {
  const auto [requests, failed] = requests_and_failures(summary);
  view.add_gauge("records", summary.records);
  view.add_gauges("levels", levels_data(summary));
  view.add_gauge("requests", requests);
  view.add_gauge("failed_requests", failed);
}

View::Entry log_entry(const DatedLog& log, std::span<const Fact> facts) {
  const LogSummary& summary = log.summary();
  const auto [requests, failed] = requests_and_failures(summary);
  Data data = Data::object();
  data.set("layout", log.layout().empty() ? Value() : log.layout())
      .set("end", log.span().end)
      .set("records", summary.records)
      .set("levels", levels_data(summary))
      .set("requests", requests)
      .set("failed_requests", failed)
      .set("exceptions", exceptions_data(log))
      .set("events", facts_data(facts_in(log, facts, is_event)))
      .set("silences", facts_data(facts_in(log, facts, is_silence)));
  return {"logs", log.source().name(), log.span().start, std::move(data)};
}

void add_log_blocks(const DatedLog& log, const ViewContext& context, std::vector<Block>& blocks) {
  const std::span<const Fact> facts = context.facts;
  blocks.push_back({log.source().name(), overview(log)});
  add_table("Exceptions, most telling first", exceptions_table(log), blocks);
  add_table("Known messages", events_table(facts_in(log, facts, is_event)), blocks);
  add_table("Silences, longest first", silences_table(facts_in(log, facts, is_silence)), blocks);
  if (Series series = failures_series(log); !series.tracks.empty()) {
    // A page shows the charts of a process's files together.
    blocks.push_back(
        {context.illustrated ? "Failures in " + log.source().name() : "Failures over time",
         std::move(series)});
  }
}

// What a log served goes under its latest file.
void add_served(const ProcessLogs& process, const Stream* stream, Detail detail, View& view) {
  Data endpoints = Data::array();
  for (const Served& served : process.served) {
    if (served.stream != stream) continue;
    if (detail == Detail::data) {
      add_endpoints_data(served, endpoints);
      continue;
    }
    add_table("Endpoints, busiest first", endpoints_table(served), view.blocks);
    if (Series series = requests_series(served); !series.tracks.empty()) {
      view.blocks.push_back({"Requests over time", std::move(series)});
    }
  }
  if (detail == Detail::data) view.entries.back().data.set("endpoints", std::move(endpoints));
}

Block exception_rows(Logs logs) {
  Table table{{"file", "line", "count", "first", "last", "new", "type", "root_cause", "origin"}};
  for (const DatedLog& log : logs) {
    for (const RankedException& ranked : rank_exceptions(log)) {
      const Burst& total = ranked.total;
      table.rows.push_back({log.source().name(), Id{total.citation.line}, total.count,
                            log.real(total.first), log.real(total.last), ranked.is_new,
                            ranked.group->type, ranked.group->root_cause, ranked.group->origin});
    }
  }
  return {"Exceptions", std::move(table)};
}

// A page has room for a few of a process's files: those that are cited, then those with the most
// errors.
std::set<const DatedLog*> pictured_logs(Logs logs, std::span<const std::string> cited) {
  constexpr std::size_t kMostLogs = 20;
  std::vector<std::tuple<std::ptrdiff_t, std::int64_t, const DatedLog*>> ranked;
  ranked.reserve(logs.size());
  for (const DatedLog& log : logs) {
    const auto& levels = log.summary().levels;
    ranked.emplace_back(std::ranges::find(cited, log.source().name()) - cited.begin(),
                        -std::accumulate(levels.begin() + static_cast<int>(Level::error),
                                         levels.end(), std::int64_t{0}),
                        &log);
  }
  std::ranges::sort(ranked);
  std::set<const DatedLog*> chosen;
  for (const auto& each : std::span(ranked).first(std::min(kMostLogs, ranked.size()))) {
    chosen.insert(std::get<const DatedLog*>(each));
  }
  return chosen;
}

}  // namespace

void add_detail(const ProcessLogs& process, const ViewContext& context, View& view) {
  const Logs logs = process.files;
  std::map<const DatedLog*, const Stream*> ending_with;
  for (const Stream& stream : process.streams) ending_with[stream.files.back()] = &stream;
  const auto pictured = pictured_logs(context.illustrated ? logs : Logs(), context.cited);
  for (const DatedLog& log : logs) {
    if (context.illustrated && !pictured.contains(&log)) continue;
    const Stream* stream = ending_with[&log];
    if (context.detail == Detail::data) {
      view.entries.push_back(log_entry(log, context.facts));
      view.entries.back().data.set("templates", stream ? templates_data(*stream) : Data::array());
      add_served(process, stream, context.detail, view);
    } else if (context.detail == Detail::blocks) {
      add_log_blocks(log, context, view.blocks);
      add_served(process, stream, context.detail, view);
      if (stream)
        add_table("Templates, those that changed first", templates_table(*stream), view.blocks);
    }
  }
  if (context.illustrated && pictured.size() < logs.size()) {
    view.blocks.push_back(
        {counted(std::ssize(logs) - std::ssize(pictured), "more log"),
         Paragraph{{"They are left out here; diag logs FILE shows any of them."}}});
  }
  if (context.detail == Detail::rows) view.blocks.push_back(exception_rows(logs));
  if (context.detail == Detail::gauges && !logs.empty())
    add_log_gauges(logs.back().summary(), view);
}

}  // namespace diag::logs
