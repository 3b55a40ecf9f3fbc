#include "derive/incident/impacts.h"

#include <algorithm>

namespace diag::derive {
namespace {

using std::chrono::seconds;

const Threshold<std::int64_t> kFewestFailures("incident.fewest_failures");
const Threshold<std::int64_t> kFlood("incident.flood");
const Threshold<Duration> kShortestFlood("incident.shortest_flood");
const Threshold<Ratio> kFailingShare("incident.failing_share");
const Threshold<Duration> kDyingLasts("incident.dying_lasts");

std::int64_t starts_between(const Log& log, const Timestamp& from, const Timestamp& to) {
  return std::ranges::count_if(log.starts, [&](const Fact* start) {
    return start->span.start > from && start->span.start <= to;
  });
}

// An error that comes once in each start, with no work and no orderly stop in between, ends it.
bool fails_each_start(const Trouble& trouble) {
  const Log& log = *trouble.log;
  if (!trouble.dated || !trouble.is_candidate() || trouble.weight < Trouble::Weight::error ||
      trouble.points_outward() ||
      trouble.number("work_during") + trouble.number("work_after") > 0) {
    return false;
  }
  const std::int64_t restarts = starts_between(log, trouble.first, trouble.last);
  const bool stopped = std::ranges::any_of(log.stops, [&](const Fact* stop) {
    return stop->span.start > trouble.first + seconds(2) && stop->span.start < trouble.last;
  });
  return restarts > 0 && !stopped && trouble.count <= 3 * (restarts + 1) &&
         (trouble.novelty == Trouble::Novelty::fresh || restarts >= 2);
}

// A container that exits with a status of its own was ended by the errors that its log ends in.
bool ends_container(const Trouble& trouble, const HostTroubles& host, Duration dying) {
  if (trouble.weight < Trouble::Weight::error || trouble.number("work_after") > 0 ||
      trouble.number("log_after") > to_seconds(dying)) {
    return false;
  }
  return std::ranges::any_of(host.container_exits, [&](const Fact* exit) {
    const double status = exit->fields["exit_code"].number().value_or(0);
    const auto* looping = exit->fields["looping"].as<bool>();
    const bool in_time = !trouble.dated || !exit->span.end || (looping != nullptr && *looping) ||
                         std::chrono::abs(*exit->span.end - trouble.last) <= dying;
    const bool own = exit->place.process.empty() || exit->place == trouble.log->place();
    return status > 0 && status < 128 && own && in_time;
  });
}

// Whether the process went down with these records, and whether it is up again.
std::optional<Impact> ending_of(Trouble& trouble, const HostTroubles& host,
                                const Thresholds& thresholds) {
  // Some servers give that level to an error that fails one request.
  const bool by_level = trouble.fact->fields.text("level") == "FATAL" &&
                        trouble.flag("last_word") &&
                        (trouble.number("work_during") < 3 || !trouble.log->starts.empty());
  const bool each_start = fails_each_start(trouble);
  const Duration dying = thresholds[kDyingLasts];
  if (!trouble.tones.has(Tone::fatal) && !by_level && !each_start &&
      !ends_container(trouble, host, dying)) {
    return std::nullopt;
  }
  const Log& log = *trouble.log;
  Impact impact{.sort = Impact::Sort::ended, .troubles = {&trouble}};
  if (trouble.dated)
    impact.restarts = starts_between(log, trouble.first, trouble.last + 10 * dying);
  const bool repeats = trouble.count >= 2 && trouble.last - trouble.first >= seconds(2);
  if (repeats && (each_start || impact.restarts >= 2 || (log.starts.empty() && trouble.count >= 3)))
    impact.sort = Impact::Sort::loop;
  if (impact.restarts > 0 && log.starts.back()->span.start > trouble.last) {
    const Duration calm = *host.evidence_end - *log.starts.back()->span.start;
    impact.over = trouble.over || calm > std::max(3 * trouble.usual_gap(), dying);
    return impact;
  }
  // A supervisor or a coordinator outlives what it reports.
  const bool went_on =
      trouble.number("work_after") >= 3 ||
      (trouble.number("log_after") > to_seconds(dying) && !trouble.flag("last_word"));
  if (went_on && !(repeats && !trouble.over && trouble.count >= 3)) return std::nullopt;
  return impact;
}

enum class Failing { not_at_all, a_little, badly };

Failing badly_if(bool holds) {
  return holds ? Failing::badly : Failing::not_at_all;
}

// With no quiet start to compare with, it must be most of what the log says.
bool floods_its_log(const Trouble& trouble) {
  constexpr double kMost = 0.4;
  const std::string_view level = trouble.fact->fields.text("level");
  const bool is_grave = level == "ERROR" || level == "FATAL" ||
                        trouble.tones.has_any({Tone::work_failed, Tone::alarm}) ||
                        trouble.fact->fields["exception"].known();
  return is_grave && trouble.number("share") >= kMost &&
         trouble.usual_gap() < std::chrono::minutes(1);
}

Failing failing_of(const Trouble& trouble, const Thresholds& thresholds) {
  const std::string_view level = trouble.fact->fields.text("level");
  const bool is_error = level == "ERROR" || level == "FATAL";
  const bool gave_up = trouble.tones.has(Tone::work_failed);
  const bool worked_meanwhile = trouble.number("work_during") >= 2;
  const bool is_request =
      gave_up && level.empty() && trouble.fact->fields.text("template").starts_with("requests ");
  if (gave_up && !is_request && trouble.number("work_after") == 0 &&
      (is_error || trouble.flag("last_word"))) {
    return badly_if(trouble.number("log_after") <= to_seconds(thresholds[kDyingLasts]) ||
                    trouble.flag("last_word"));
  }
  if (trouble.count < thresholds[kFewestFailures] || trouble.weight < Trouble::Weight::notable)
    return Failing::not_at_all;
  const bool many = trouble.count >= thresholds[kFlood];
  const bool large_share = trouble.number("share") >= thresholds[kFailingShare].share;
  const bool has_clock = trouble.fact->fields["duration"].known();
  const bool lasts = !has_clock || trouble.last - trouble.first >= thresholds[kShortestFlood];
  if (trouble.novelty == Trouble::Novelty::unproven)
    return badly_if(many && lasts && floods_its_log(trouble));
  const bool work_stopped = !worked_meanwhile && trouble.number("work_before") >= 5;
  if (is_error || gave_up || (level.empty() && trouble.flag("traced"))) {
    if (lasts && (((many || gave_up) && !is_request) || large_share || work_stopped))
      return Failing::badly;
    constexpr double kNoticeable = 0.02;
    return many || trouble.number("share") >= kNoticeable || !trouble.over ? Failing::a_little
                                                                           : Failing::not_at_all;
  }
  const bool grave = trouble.weight >= Trouble::Weight::error || trouble.flag("traced");
  return badly_if(lasts && (work_stopped || (grave && many && large_share)));
}

// What explains itself is followed back first; an error before a mere status; then the earliest.
auto lead_rank(const Trouble* trouble) {
  return std::tuple(trouble->is_bare_outcome(), trouble->points_outward(), trouble->first);
}

// The process's other new errors of that time are cited with it, however few.
void add_companions(const HostTroubles& host, Impact& impact) {
  const Trouble& lead = impact.lead();
  for (Trouble* other : host.process_of(lead).troubles) {
    const bool meanwhile = other->dated && lead.dated && other->first >= lead.first &&
                           other->first <= lead.last + seconds(5);
    const bool fails = other->tones.has(Tone::work_failed) ||
                       (other->points_outward() && other->weight >= Trouble::Weight::error);
    if (meanwhile && fails && other->is_candidate() &&
        std::ranges::count(impact.troubles, other) == 0) {
      impact.troubles.push_back(other);
    }
  }
}

// Whatever fails in one process at one time is one impact.
void add_failing(const HostTroubles& host, const Thresholds& thresholds,
                 std::deque<Impact>& impacts) {
  constexpr seconds kOneEpisode(30);
  std::map<std::pair<std::string_view, bool>, std::pair<Impact*, Timestamp>> open;
  const std::size_t first = impacts.size();
  for (Trouble* trouble : host.troubles) {
    if (trouble->sort != Trouble::Sort::records || !trouble->is_candidate() ||
        trouble->ends_process)
      continue;
    const Failing failing = failing_of(*trouble, thresholds);
    if (failing == Failing::not_at_all) continue;
    auto& [impact, end] = open[{trouble->log->place().process, trouble->dated}];
    if (impact == nullptr || trouble->first - end > kOneEpisode) {
      impact = &impacts.emplace_back(Impact{.severe = false, .over = true});
      end = trouble->last;
    }
    end = std::max(end, trouble->last);
    impact->troubles.push_back(trouble);
    impact->severe = impact->severe || failing == Failing::badly;
  }
  for (std::size_t at = first; at < impacts.size(); ++at) {
    Impact& impact = impacts[at];
    const auto counts = [&](const Trouble* trouble) {
      return !impact.severe || failing_of(*trouble, thresholds) == Failing::badly;
    };
    impact.over = std::ranges::all_of(
        impact.troubles, [&](const Trouble* trouble) { return trouble->over || !counts(trouble); });
    std::ranges::stable_sort(impact.troubles, {}, [&](const Trouble* trouble) {
      return std::tuple(!counts(trouble), trouble->over, lead_rank(trouble));
    });
    if (impact.severe) add_companions(host, impact);
  }
}

// The first of a process's last words speaks for them all.
void add_endings(const HostTroubles& host, const Thresholds& thresholds,
                 std::deque<Impact>& impacts) {
  std::map<std::string_view, Impact*> open;
  for (Trouble* trouble : host.troubles) {
    if (trouble->sort != Trouble::Sort::records || trouble->explained) continue;
    if (trouble->novelty == Trouble::Novelty::routine &&
        trouble->number("work_during") + trouble->number("work_after") >= 3)
      continue;
    const auto ending = ending_of(*trouble, host, thresholds);
    if (!ending) continue;
    trouble->ends_process = true;
    trouble->over = ending->over;
    if (trouble->novelty == Trouble::Novelty::routine)
      trouble->novelty = Trouble::Novelty::unproven;
    Impact*& same = open[trouble->log->place().process];
    if (same == nullptr || same->over != ending->over ||
        trouble->first - same->troubles.back()->last > thresholds[kDyingLasts]) {
      same = &impacts.emplace_back(*ending);
      continue;
    }
    same->troubles.push_back(trouble);
    same->restarts = std::max(same->restarts, ending->restarts);
    if (ending->sort == Impact::Sort::loop) same->sort = Impact::Sort::loop;
  }
}

}  // namespace

std::deque<Impact> find_impacts(Investigation& investigation) {
  const Thresholds& thresholds = investigation.premises.thresholds;
  std::deque<Impact> impacts;
  for (const auto& [name, host] : investigation.hosts) {
    const auto own = std::ssize(impacts);
    add_endings(host, thresholds, impacts);
    add_failing(host, thresholds, impacts);
    std::map<std::string_view, std::vector<const Impact*>> severe;  // by process
    for (auto impact = impacts.begin() + own; impact != impacts.end(); ++impact) {
      if (impact->severe) severe[impact->lead().log->place().process].push_back(&*impact);
    }
    for (Trouble* trouble : host.troubles) {
      if (trouble->sort != Trouble::Sort::silence || trouble->explained) continue;
      // Work that fails is not done either, which needs no second telling.
      const auto tells_it = [&](const Impact* other) {
        const Trouble& lead = other->lead();
        return (trouble->over || !other->over) && lead.dated && lead.first <= trouble->last &&
               lead.last >= trouble->first;
      };
      trouble->told_by_failures =
          std::ranges::any_of(severe[trouble->log->place().process], tells_it);
      if (trouble->told_by_failures) continue;
      impacts.push_back({.sort = Impact::Sort::stalled,
                         .troubles = {trouble},
                         .severe = false,
                         .over = trouble->over});
    }
  }
  return impacts;
}

}  // namespace diag::derive
