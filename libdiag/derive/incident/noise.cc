#include "derive/incident/noise.h"

#include <algorithm>

namespace diag::derive {
namespace {

using std::chrono::seconds;

const Threshold<Duration> kRestartLasts("incident.restart_lasts");

// A process that dies of an error runs its shutdown hooks too.
bool follows_failure(const Timestamp& stop, const std::vector<Trouble*>& troubles) {
  constexpr seconds kDying(10);
  return std::ranges::any_of(troubles, [&](const Trouble* trouble) {
    return trouble->dated && trouble->first <= stop + seconds(1) &&
           stop - trouble->last <= kDying &&
           (trouble->tones.has(Tone::fatal) || trouble->fact->fields.text("level") == "FATAL");
  });
}

void add_orderly_stop(const Fact& stop, HostTroubles& host) {
  host.orderly_stops.push_back(&stop);
  const auto process = host.processes.find(stop.place.process);
  if (process != host.processes.end()) process->second.orderly_stops.push_back(&stop);
}

void add_exit(const Fact& exit, HostTroubles& host) {
  const auto process = host.processes.find(exit.place.process);
  const bool failed = host.is_crowded()
                          ? process != host.processes.end() &&
                                follows_failure(*exit.span.start, process->second.troubles)
                          : follows_failure(*exit.span.start, host.troubles);
  if (!failed) add_orderly_stop(exit, host);
}

void find_orderly_stops(Investigation& investigation) {
  for (auto& [name, host] : investigation.hosts) {
    for (Log* log : host.logs) {
      const Fact* lasting = nullptr;
      for (const Fact* stop : log->stops) {
        const Timestamp& time = *stop->span.start;
        if (follows_failure(time, log->troubles)) continue;
        add_orderly_stop(*stop, host);
        const auto* last_work = log->stream->fields["last_work"].as<Timestamp>();
        const bool came_back = (!log->starts.empty() && log->starts.back()->span.end >= time) ||
                               (last_work != nullptr && *last_work > time + seconds(5));
        const bool finished = std::ranges::any_of(log->dones, [&](const Fact* done) {
          return std::chrono::abs(time - *done->span.start) <= seconds(2);
        });
        if (!came_back && !finished && lasting == nullptr) lasting = stop;
      }
      if (lasting == nullptr) continue;
      const Timestamp& time = *lasting->span.start;
      host.troubles.push_back(
          &investigation.troubles.emplace_back(Trouble{.sort = Trouble::Sort::stop,
                                                       .fact = lasting,
                                                       .log = log,
                                                       .dated = true,
                                                       .first = time,
                                                       .last = time,
                                                       .onset = time,
                                                       .weight = Trouble::Weight::notable}));
      host.processes.at(log->place().process).troubles.push_back(host.troubles.back());
    }
  }
  for (const Fact* fact : investigation.premises.facts) {
    HostTroubles& host = investigation.hosts[fact->place.host];
    if (fact->type == "gc.exit" && fact->span.start) add_exit(*fact, host);
  }
}

bool any_between(const std::vector<Timestamp>& sorted, const Timestamp& from, const Timestamp& to) {
  const auto first = std::ranges::lower_bound(sorted, from);
  return first != sorted.end() && *first <= to;
}

bool any_between(const std::vector<const Fact*>& facts, const Timestamp& from,
                 const Timestamp& to) {
  return std::ranges::any_of(
      facts, [&](const Fact* fact) { return fact->span.end >= from && fact->span.start <= to; });
}

// A process that is done may be killed as it logs, and leave an error of half a line.
bool is_afterword(const Trouble& trouble) {
  return trouble.count == 1 && trouble.flag("last_word") && !trouble.tones.tell_of_trouble() &&
         !trouble.fact->fields["exception"].known() &&
         any_between(trouble.log->dones, trouble.first - seconds(2), trouble.first);
}

class Lifecycles {
 public:
  explicit Lifecycles(const Investigation& investigation)
      : restart_(investigation.premises.thresholds[kRestartLasts]) {
    for (const auto& [name, host] : investigation.hosts) {
      for (const Fact* stop : host.orderly_stops) {
        if (stop->type != "gc.exit") anywhere_.push_back(*stop->span.start);
      }
      for (const Log* log : host.logs) {
        for (const Fact* start : log->starts) anywhere_.push_back(*start->span.start);
      }
    }
    std::ranges::stable_sort(anywhere_);
  }

  bool explain(const Trouble& trouble, const HostTroubles& host) const {
    if (!trouble.dated || trouble.sort == Trouble::Sort::stop) return false;
    const Log& log = *trouble.log;
    const Timestamp from = trouble.first - restart_;
    const Timestamp to = trouble.first + seconds(2);
    const std::vector<const Fact*>& stops =
        host.is_crowded() ? host.process_of(trouble).orderly_stops : host.orderly_stops;
    if (trouble.sort == Trouble::Sort::silence) {
      // A load balancer is drained a while before the stop.
      const Timestamp near = trouble.first - seconds(5);
      return any_between(stops, near, trouble.over ? trouble.last : trouble.first + restart_) ||
             any_between(log.dones, near, trouble.last) ||
             (trouble.over && any_between(log.starts, near, trouble.last));
    }
    if (trouble.tones.has_any({Tone::alarm, Tone::defect})) return false;
    // Later than that, it is the next start that fails.
    if (trouble.tones.has(Tone::fatal))
      return any_between(stops, trouble.last - seconds(2), trouble.first);
    if (is_part_of_own_stop(trouble, host) || is_afterword(trouble)) return true;
    // Peers notice a restart, and stop complaining once it is done.
    const bool passed =
        trouble.over || (trouble.count < 3 && !trouble.tones.has(Tone::work_failed) &&
                         trouble.weight < Trouble::Weight::error);
    const bool is_reaction = trouble.points_outward() || trouble.weight < Trouble::Weight::error ||
                             trouble.is_bare_outcome();
    const bool ended_with_it =
        any_between(anywhere_, trouble.last - restart_, trouble.last + restart_);
    return passed && is_reaction && ended_with_it && any_between(anywhere_, from, to);
  }

 private:
  // From the stop to the next start, whatever goes wrong is the process taking itself apart.
  bool is_part_of_own_stop(const Trouble& trouble, const HostTroubles& host) const {
    return std::ranges::any_of(host.process_of(trouble).orderly_stops, [&](const Fact* stop) {
      const Timestamp& time = *stop->span.start;
      const bool own = stop->fields.text("log") == trouble.log->name();
      const Duration ahead = own && !trouble.points_outward() ? Duration::zero() : seconds(1);
      return stop->type != "gc.exit" && trouble.first >= time - ahead &&
             trouble.last <= time + (own ? restart_ : seconds(3)) &&
             !any_between(trouble.log->starts, time, trouble.last);
    });
  }

  Duration restart_;
  std::vector<Timestamp> anywhere_;  // of starts and orderly stops
};

bool died_before_any_work(const Log& log) {
  return log.work == nullptr && std::ranges::any_of(log.troubles, [](const Trouble* trouble) {
           return trouble->tones.has(Tone::fatal);
         });
}

// What a healthy peer has logged all along is no news here either.
void excuse_what_peers_have(Investigation& investigation) {
  constexpr seconds kAllAlong(20);
  std::map<std::string, const Trouble*> first_routine;
  for (const Trouble& trouble : investigation.troubles) {
    const bool chronic = trouble.novelty == Trouble::Novelty::routine && trouble.count >= 3 &&
                         trouble.number("work_during") >= 3;
    if (trouble.sort != Trouble::Sort::records || !chronic) continue;
    const Trouble*& first = first_routine[failure_key(trouble)];
    if (first == nullptr || trouble.first < first->first) first = &trouble;
  }
  for (Trouble& trouble : investigation.troubles) {
    if (trouble.sort != Trouble::Sort::records || trouble.tones.has(Tone::work_failed)) continue;
    const auto peer = first_routine.find(failure_key(trouble));
    const bool elsewhere = peer != first_routine.end() && peer->second->host() != trouble.host() &&
                           (trouble.novelty == Trouble::Novelty::unproven ||
                            trouble.first - peer->second->first >= kAllAlong);
    if (elsewhere && trouble.fact->fields.text("status") != "surging" &&
        !died_before_any_work(*trouble.log))
      trouble.novelty = Trouble::Novelty::routine;
  }
}

// A good run knows better than the log's own beginning, or a peer that may be failing too.
void heed_good_run(Trouble& trouble) {
  const Fields& fields = trouble.fact->fields;
  if (fields.text("good_run") == "alike") {
    trouble.novelty = Trouble::Novelty::routine;
    trouble.explained = true;
  } else if (fields["good_run"].known() && fields.text("status") != "routine") {
    trouble.novelty = Trouble::Novelty::fresh;
  } else if (fields["good_run"].known() && !trouble.tones.has(Tone::work_failed)) {
    // It has come all along, so it may be a cause but is no impact.
    trouble.novelty = Trouble::Novelty::unproven;
  }
}

}  // namespace

void explain_noise(Investigation& investigation) {
  find_orderly_stops(investigation);
  const Lifecycles lifecycles(investigation);
  for (auto& [name, host] : investigation.hosts) {
    for (Trouble* trouble : host.troubles) trouble->explained = lifecycles.explain(*trouble, host);
  }
  excuse_what_peers_have(investigation);
  for (Trouble& trouble : investigation.troubles) heed_good_run(trouble);
}

}  // namespace diag::derive
