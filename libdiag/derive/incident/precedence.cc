#include "derive/incident/precedence.h"

#include <algorithm>
#include <set>
#include <tuple>

namespace diag::derive {
namespace {

using std::chrono::seconds;
using Weight = Trouble::Weight;

const Threshold<Duration> kJustBefore("incident.just_before");
const Threshold<Duration> kAlarmLingers("incident.alarm_lingers");
const Threshold<Duration> kClockSlack("incident.clock_slack");

bool leads_to(const Trouble& from, const Trouble& to) {
  for (const Trouble* step = &from; step != nullptr;
       step = step->cause ? step->cause->trouble : nullptr) {
    if (step == &to) return true;
  }
  return false;
}

// A mistyped statement or password ends with its request, where a full disk stays full.
bool concerns_one_request(const Trouble& trouble) {
  const auto* events = trouble.fact->fields["events"].as<TextList>();
  return trouble.weight < Weight::alarm ||
         (events != nullptr && std::ranges::count(*events, "log.credential-refused") > 0);
}

// The process itself passed over it: a warning, or a defect, which ends with its request.
bool was_handled(const Trouble& trouble) {
  return trouble.weight < Weight::alarm &&
         (trouble.fact->fields.text("level") == "WARN" || trouble.tones.has(Tone::defect));
}

// A proxy's error log holds no work, so its access log speaks for it.
const Fact* work_behind(const Trouble& trouble, const Investigation& investigation) {
  if (trouble.log->work != nullptr) return trouble.log->work;
  for (const Log* log : investigation.hosts.at(trouble.host()).logs) {
    if (log->work != nullptr && log->work->fields.text("template").starts_with("requests "))
      return log->work;
  }
  return nullptr;
}

// Whether the work went on between the two for longer than requests are in flight.
bool went_on_between(const Fact* work, const Trouble& cause, const Trouble& effect) {
  constexpr seconds kInFlight(5);
  if (work == nullptr || !work->span.end || *work->span.start > cause.first) return false;
  const auto* gap = work->fields["usual_gap"].as<Duration>();
  return gap != nullptr && std::min(*work->span.end, effect.onset) - cause.last >
                               std::max<Duration>(kInFlight, 5 * *gap);
}

// It came once or twice, and work then went on as before.
bool is_outlived(const Trouble& cause, const Trouble& effect, const Investigation& investigation) {
  if (cause.sort != Trouble::Sort::records || cause.ends_process || cause.count >= 3) return false;
  return (was_handled(cause) &&
          went_on_between(work_behind(cause, investigation), cause, effect)) ||
         (cause.host() != effect.host() &&
          went_on_between(work_behind(effect, investigation), cause, effect));
}

// The same failure in more processes of one host within a minute tells nothing more.
std::vector<Trouble*> first_of_each_failure(const HostTroubles& host) {
  std::set<std::tuple<std::string, Trouble::Sort, bool, std::int64_t>> seen;
  std::vector<Trouble*> first;
  for (Trouble* trouble : host.troubles) {
    const std::int64_t minute = (trouble->first - Timestamp{}) / std::chrono::minutes(1);
    if (trouble->is_candidate() &&
        seen.emplace(failure_key(*trouble), trouble->sort, trouble->ends_process, minute).second)
      first.push_back(trouble);
  }
  return first;
}

}  // namespace

bool is_inward(const Trouble& trouble) {
  return trouble.sort == Trouble::Sort::records &&
         (trouble.ends_process || (!trouble.points_outward() && !trouble.is_bare_outcome()));
}

bool gives_up_on(const Trouble& effect, const Trouble& retries) {
  return effect.log == retries.log && effect.points_outward() && retries.points_outward() &&
         effect.tones.has_any({Tone::work_failed, Tone::fatal}) && retries.count >= 2 &&
         retries.number("work_during") == 0;
}

bool says_more(const Trouble& cause, const Trouble& effect) {
  if (effect.sort == Trouble::Sort::silence)
    return is_inward(cause) && (cause.weight == Weight::alarm || cause.ends_process);
  if (effect.points_outward() || effect.is_bare_outcome()) {
    return cause.weight >= Weight::notable && (cause.sort != Trouble::Sort::silence || !cause.over);
  }
  const bool explains_itself = effect.tones.has_any({Tone::alarm, Tone::defect});
  return is_inward(cause) && cause.weight >= (explains_itself ? Weight::alarm : Weight::error);
}

Precedence::Precedence(const Investigation& investigation)
    : investigation_(investigation),
      just_before_(investigation.premises.thresholds[kJustBefore]),
      alarm_lingers_(investigation.premises.thresholds[kAlarmLingers]),
      slack_(investigation.premises.thresholds[kClockSlack]) {
  for (const auto& [name, host] : investigation.hosts) {
    if (host.is_crowded()) foremost_[name] = first_of_each_failure(host);
  }
}

std::vector<Trouble*> Precedence::candidates_on(const std::string& host,
                                                const Trouble& effect) const {
  const auto known = investigation_.hosts.find(host);
  if (known == investigation_.hosts.end()) return {};
  const HostTroubles& all = known->second;
  if (!all.is_crowded()) return all.troubles;
  if (host != effect.host()) return foremost_.at(host);
  // An alarm, such as a full disk, may be the whole host's.
  std::vector<Trouble*> own = all.process_of(effect).troubles;
  for (Trouble* other : foremost_.at(host)) {
    if (other->weight == Weight::alarm && other->log->place() != effect.log->place())
      own.push_back(other);
  }
  return own;
}

bool Precedence::precedes(const Trouble& cause, const Trouble& effect) const {
  if (!cause.is_candidate() || leads_to(cause, effect)) return false;
  if (cause.log != effect.log && (!cause.dated || !effect.dated)) return false;
  return began_in_time(cause, effect) && still_matters(cause, effect);
}

bool Precedence::began_in_time(const Trouble& cause, const Trouble& effect) const {
  const bool one_log = cause.log == effect.log;
  if (one_log && effect.sort == Trouble::Sort::records) {
    const auto order = [](const Trouble& of) {
      return std::pair(of.first, of.fact->evidence.front().line);
    };
    // The reason for a failure may be logged a moment after the failure itself.
    const bool explains = effect.is_bare_outcome() && is_inward(cause) && !cause.points_outward() &&
                          cause.first - effect.first < seconds(1);
    if (order(cause) >= order(effect) && !explains) return false;
  }
  // Work stops at once; what stopped it may be logged only at a timeout.
  const bool silent = effect.sort == Trouble::Sort::silence;
  // A restart starts the outage, and the failure of the next start keeps it going.
  const bool keeps_it_down = cause.ends_process && !cause.over && !one_log && !is_inward(effect) &&
                             effect.last >= cause.first &&
                             cause.first - effect.first <= alarm_lingers_;
  // An access log stamps a request with its start, which may be a timeout before the error.
  const bool stamped_early = effect.is_bare_outcome() && !one_log && effect.last >= cause.first &&
                             cause.first - effect.first <= just_before_;
  // One hang runs into several timeouts, and the caller's may be the shortest.
  const bool hung_first = !one_log && effect.points_outward() && cause.points_outward() &&
                          cause.onset < cause.first && cause.onset <= effect.first &&
                          effect.last >= cause.first;
  const Timestamp latest_start =
      silent ? std::min(effect.last, effect.first + alarm_lingers_) : effect.first;
  return keeps_it_down || stamped_early || hung_first || cause.first <= latest_start + slack_;
}

bool Precedence::still_matters(const Trouble& cause, const Trouble& effect) const {
  if (concerns_one_request(cause) && is_outlived(cause, effect, investigation_)) return false;
  const bool is_state = cause.sort != Trouble::Sort::records || cause.ends_process;
  if (is_state && !cause.over)
    return effect.onset - cause.first <= 5 * alarm_lingers_ || cause.ends_process;
  const Duration reach =
      cause.weight == Weight::alarm &&
              !(cause.over && cause.log->place() == effect.log->place() && cause.count < 3)
          ? alarm_lingers_
          : just_before_;
  if (cause.novelty == Trouble::Novelty::unproven && !gives_up_on(effect, cause))
    return effect.onset - cause.first <= just_before_;
  return effect.onset - cause.last <= reach + 3 * cause.usual_gap();
}

// Among equals, order decides. What began right before the effect beats what had long been there.
bool Precedence::is_likelier(const Trouble& cause, const Trouble* than,
                             const Trouble& effect) const {
  const auto rank = [&](const Trouble& of) {
    const bool close = effect.onset - of.first <= alarm_lingers_;
    const Weight weight = of.ends_process ? std::max(of.weight, Weight::error) : of.weight;
    const int strength = 2 * static_cast<int>(weight) + (close ? 3 : 0) +
                         (of.ends_process && of.host() != effect.host() ? 3 : 0);
    return std::tuple(!(is_inward(of) && weight >= Weight::notable),
                      of.sort == Trouble::Sort::silence, -strength, of.is_bare_outcome(), of.first);
  };
  return than == nullptr || rank(cause) < rank(*than);
}

}  // namespace diag::derive
