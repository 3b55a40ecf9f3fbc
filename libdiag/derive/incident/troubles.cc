#include "derive/incident/troubles.h"

#include <algorithm>

#include "core/strings.h"

namespace diag::derive {
namespace {

using Weight = Trouble::Weight;

const Threshold<Duration> kQuietToBeOver("incident.quiet_to_be_over");
const Threshold<Duration> kLongAgo("incident.long_ago");
const Threshold<double> kMissedToBeStopped("incident.missed_to_be_stopped");
const Threshold<Duration> kShortestSilence("incident.shortest_silence");

Duration duration_in(const Fact& fact, std::string_view field) {
  const auto* value = fact.fields[field].as<Duration>();
  return value ? *value : Duration::zero();
}

Weight weight_of(const Fact& fact, const Tones& tones) {
  const std::string_view level = fact.fields.text("level");
  const bool thrown = fact.fields["exception"].known();
  const bool is_error = level == "ERROR" || level == "FATAL" || (level.empty() && thrown);
  if (tones.has(Tone::alarm)) return Weight::alarm;
  if (is_error || tones.has_any({Tone::fatal, Tone::defect, Tone::work_failed}))
    return Weight::error;
  if (thrown && level == "WARN" && !tones.has(Tone::outward)) return Weight::error;
  const bool says_so = tones.tell_of_trouble() && (level == "WARN" || level.empty());
  return thrown || says_so ? Weight::notable : Weight::faint;
}

Trouble::Novelty novelty_of(const Trouble& trouble) {
  constexpr double kSomeWork = 3;
  const std::string_view status = trouble.fact->fields.text("status");
  if (status == "new" || status == "surging") return Trouble::Novelty::fresh;
  const bool worked = trouble.number("work_during") + trouble.number("work_after") >= kSomeWork;
  const bool repeats =
      trouble.count >= (trouble.flag("traced") ? 3 : 5) && trouble.last > trouble.first;
  const std::string_view level = trouble.fact->fields.text("level");
  const bool is_remark = (level == "INFO" || level == "WARN") && !trouble.flag("traced");
  const bool grave = (trouble.weight >= Weight::error && !is_remark) ||
                     (trouble.weight >= Weight::notable &&
                      (repeats || (trouble.flag("last_word") && !trouble.at_start_up())));
  return grave && !worked && !trouble.flag("daily") ? Trouble::Novelty::unproven
                                                    : Trouble::Novelty::routine;
}

Trouble records_trouble(const Fact& fact, Log& log, const HostTroubles& host,
                        const Premises& premises) {
  Trouble trouble{.fact = &fact, .log = &log, .dated = fact.span.start.has_value()};
  const bool has_clock = fact.fields["lead"].known();
  const Duration lead =
      has_clock ? duration_in(fact, "lead") : std::chrono::milliseconds(fact.evidence.front().line);
  trouble.first = trouble.onset = fact.span.start.value_or(Timestamp{} + lead);
  trouble.last = trouble.first + duration_in(fact, "duration");
  trouble.count = static_cast<std::int64_t>(trouble.number("count"));
  trouble.tones = Tones(*fact.fields["tones"].as<TextList>());
  trouble.weight = weight_of(fact, trouble.tones);
  trouble.novelty = novelty_of(trouble);
  const Duration quiet = trouble.dated && host.logs_end ? *host.logs_end - trouble.last
                                                        : duration_in(fact, "log_after");
  // The longer it lasted, the longer it takes to be sure that it is over.
  const Duration by_length =
      std::min<Duration>((trouble.last - trouble.first) / 2, std::chrono::minutes(5));
  const bool ended =
      quiet > std::max({4 * trouble.usual_gap(), by_length, premises.thresholds[kQuietToBeOver]});
  const bool long_ago = quiet > premises.thresholds[kLongAgo] && !trouble.flag("last_word");
  trouble.over = ended && (trouble.number("work_after") >= 2 || long_ago);
  for (const std::string& name : *fact.fields["names"].as<TextList>()) {
    const auto place = premises.resolve(name, trouble.host());
    if (place && place->host != trouble.host()) trouble.peers.push_back({name, place});
  }
  return trouble;
}

// The log of a container's earlier run is not silent while a later run goes on.
Timestamp end_of_run(const Log& log, const HostTroubles& host) {
  Timestamp end = *host.evidence_end;
  for (const Fact* exit : host.container_exits) {
    const bool own = exit->place.process.empty() || exit->place == log.place();
    if (own && exit->span.end && *exit->span.end + std::chrono::seconds(1) >= *log.work->span.end)
      end = std::min(end, *exit->span.end);
  }
  return end;
}

// The time for which a log's ordinary work stood still, at its end or in between.
void add_silences(Log& log, const HostTroubles& host, const Premises& premises,
                  std::deque<Trouble>& troubles) {
  constexpr double kFewestOfARhythm = 10;
  const Fact* work = log.work;
  if (work == nullptr || !work->span.end || work->fields["count"].number() < kFewestOfARhythm)
    return;
  const Duration length = *work->span.end - *work->span.start;
  const auto missed = premises.thresholds[kMissedToBeStopped] * duration_in(*work, "usual_gap");
  const auto add = [&](const Timestamp& from, const Timestamp& to, Duration before, bool over) {
    // Two bursts with a gap between them are no rhythm that was broken.
    const Duration worked = over ? length - (to - from) : length;
    if (3 * before > worked || to - from < missed ||
        to - from < std::max(3 * before, premises.thresholds[kShortestSilence]))
      return;
    troubles.push_back({.sort = Trouble::Sort::silence,
                        .fact = work,
                        .log = &log,
                        .dated = true,
                        .first = from,
                        .last = to,
                        .onset = from,
                        .weight = Weight::notable,
                        .over = over});
  };
  const Duration longest = duration_in(*work, "longest_gap");
  const Timestamp gap_start = *work->fields["gap_start"].as<Timestamp>();
  if (longest >= 3 * premises.thresholds[kShortestSilence])
    add(gap_start, gap_start + longest, duration_in(*work, "second_gap"), true);
  if (work->fields["others_after"].number() < 3)
    add(*work->span.end, end_of_run(log, host), longest, false);
}

// A call that hangs shows as missing work at once, and as an error only at its timeout.
void date_back_to_silences(const std::vector<Trouble*>& troubles) {
  constexpr std::chrono::minutes kLongestTimeout(5);
  for (const Trouble* silence : troubles) {
    if (silence->sort != Trouble::Sort::silence) continue;
    for (Trouble* trouble : troubles) {
      const bool within = trouble->first > silence->first &&
                          trouble->first <= silence->last + std::chrono::seconds(1);
      if (trouble->dated && within && trouble->first - silence->first < kLongestTimeout) {
        trouble->onset = std::min(trouble->onset, silence->first);
      }
    }
  }
}

void sort_troubles(HostTroubles& host) {
  std::ranges::stable_sort(host.troubles, {}, &Trouble::first);
  for (Trouble* trouble : host.troubles) {
    host.processes.at(trouble->log->place().process).troubles.push_back(trouble);
    trouble->log->troubles.push_back(trouble);
  }
  if (host.is_crowded()) {
    for (const auto& [name, process] : host.processes) date_back_to_silences(process.troubles);
  } else {
    date_back_to_silences(host.troubles);
  }
}

std::string without_numbers(std::string_view text) {
  constexpr std::size_t kWordsCompared = 10;
  std::string key;
  std::size_t words = 0;
  for (const std::string_view word : split(text)) {
    if (words++ == kWordsCompared) break;
    key.append(" ").append(std::ranges::any_of(word, is_digit) ? "*" : word);
  }
  return key;
}

}  // namespace

Investigation::Investigation(const Premises& given) : premises(given) {
  const auto key_of = [](const Fact& fact) {
    return std::tuple<std::string_view, std::string_view, std::string_view, double>(
        fact.place.host, fact.place.process, fact.fields.text("log"),
        fact.fields["stream"].number().value_or(-1));
  };
  std::map<decltype(key_of(Fact())), Log*> by_name;
  for (const Fact* fact : given.facts) {
    HostTroubles& host = hosts[fact->place.host];
    if (fact->type == kCoverage) host.evidence_end = latest(host.evidence_end, fact->span.end);
    if (fact->type == "pod.exit") host.container_exits.push_back(fact);
    if (fact->type != "log.stream") continue;
    Log& log = logs.emplace_back(Log{fact});
    by_name[key_of(*fact)] = &log;
    host.logs.push_back(&log);
    host.processes.try_emplace(fact->place.process);
    host.logs_end = latest(host.logs_end, fact->span.end);
    host.evidence_end = latest(host.evidence_end, fact->span.end);
  }
  std::vector<std::pair<const Fact*, Log*>> templates;
  for (const Fact* fact : given.facts) {
    const auto named = by_name.find(key_of(*fact));
    if (named == by_name.end()) continue;
    Log& log = *named->second;
    const std::string_view what = fact->span.start ? fact->fields.text("what") : "";
    if (what == "start") log.starts.push_back(fact);
    if (what == "stop") log.stops.push_back(fact);
    if (what == "done") log.dones.push_back(fact);
    if (what == "change") log.changes.push_back(fact);
    if (fact->type == "log.work") log.work = fact;
    if (fact->type == "log.template") templates.emplace_back(fact, &log);
  }
  for (const auto& [fact, log] : templates)
    troubles.push_back(records_trouble(*fact, *log, hosts[fact->place.host], given));
  for (Log& log : logs) add_silences(log, hosts[log.place().host], given, troubles);
  for (Trouble& trouble : troubles) hosts[trouble.host()].troubles.push_back(&trouble);
  for (auto& [name, host] : hosts) sort_troubles(host);
}

bool Trouble::at_start_up() const {
  constexpr std::chrono::minutes kStarting(1);
  return dated && number("work_before") == 0 &&
         std::ranges::any_of(log->starts, [&](const Fact* start) {
           return first >= *start->span.start - std::chrono::seconds(5) &&
                  last <= *start->span.start + kStarting &&
                  first <= *start->span.end + std::chrono::seconds(10);
         });
}

std::string exception_key(const Trouble& trouble) {
  const Fields& fields = trouble.fact->fields;
  if (!fields["exception"].known()) return {};
  return std::string(fields.text("exception")) + without_numbers(fields.text("cause_message"));
}

std::string failure_key(const Trouble& trouble) {
  return exception_key(trouble) + without_numbers(trouble.fact->fields.text("template"));
}

}  // namespace diag::derive
