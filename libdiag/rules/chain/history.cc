#include "rules/chain/history.h"

#include <algorithm>
#include <map>

#include "rules/chain/general_steps.h"

namespace diag::rules {
namespace {

const Threshold<Duration> kHistoryAfter("chains.history_after");

std::optional<Timestamp> end_of(const Finding& finding) {
  return latest(finding.span.start, finding.span.end);
}

bool restarted_after(const Finding& finding, const FactIndex& facts) {
  return std::ranges::any_of(
      facts.on_host("log.lifecycle", finding.observer.host), [&](const IndexedFact& event) {
        return event.fields.text("what") == "start" && event.fact->span.start > end_of(finding);
      });
}

class Historian {
 public:
  Historian(const std::vector<MatchedFinding>& found, const FactIndex& facts,
            const Question& question, Duration long_enough)
      : found_(found), facts_(facts), question_(question), long_enough_(long_enough) {}

  // Its critical findings decide, or all of them if it has none.
  bool is_past(const Component& component) const {
    const auto is_critical = [&](std::size_t index) {
      return found_[index].finding.severity == Severity::critical;
    };
    const bool any_critical = std::ranges::any_of(component.findings, is_critical);
    bool past = true;
    for (const std::size_t index : component.findings) {
      if (is_asked_for(found_[index].finding)) return false;
      if (is_critical(index) || !any_critical) past = past && is_past(found_[index]);
    }
    return past;
  }

 private:
  bool is_asked_for(const Finding& finding) const {
    if (question_.since || (question_.symptom && mentions(finding, *question_.symptom)))
      return true;
    const auto& at = question_.at;
    return at && finding.span.start && *at >= *finding.span.start - long_enough_ &&
           *at <= *end_of(finding) + long_enough_;
  }

  bool is_past(const MatchedFinding& found) const {
    const Finding& finding = found.finding;
    if (const auto* recovered = finding.values["recovered"].as<bool>();
        finding.general && recovered != nullptr && *recovered)
      return true;
    const auto& onset = finding.span.earliest_onset;
    if (question_.at && onset && *onset > *question_.at + long_enough_) return true;
    // A lock cycle stays until a restart, however well the other threads work.
    if (is_general(found) ||
        (found.rule->has_tag("blocks-for-ever") && !restarted_after(finding, facts_)))
      return false;
    return time_well_after(found, facts_, question_) >= long_enough_;
  }

  const std::vector<MatchedFinding>& found_;
  const FactIndex& facts_;
  const Question& question_;
  Duration long_enough_;
};

// Episodes of one fault are one entry, with each one's time.
class Episodes {
 public:
  void add(const Finding& finding, const Span& span) {
    const auto [entry, fresh] = at_.try_emplace({finding.host(), finding.title}, all_.size());
    if (fresh) all_.push_back({finding.rule, finding.host(), finding.title, {}, finding.evidence});
    all_[entry->second].times.push_back(span);
  }

  std::vector<PastEpisode> take() { return std::move(all_); }

 private:
  std::vector<PastEpisode> all_;
  std::map<std::pair<std::string, std::string>, std::size_t> at_;
};

}  // namespace

Duration time_well_after(const MatchedFinding& found, const FactIndex& facts,
                         const Question& question) {
  const Finding& finding = found.finding;
  const auto end = end_of(finding);
  if (!end) return {};
  std::optional<Timestamp> well_until;
  // A snapshot shows a state, and only a later look at it, or a restart, shows that it has passed.
  const bool is_state =
      !finding.span.earliest_onset || (found.kind != "logs" && found.kind != "gc");
  if (!is_state || restarted_after(finding, facts)) {
    for (const IndexedFact* log : facts.by_place("log.stream").at(finding.observer)) {
      const auto* last_work = log->fields["last_work"].as<Timestamp>();
      if (last_work != nullptr && log->fact->place == finding.observer)
        well_until = latest(well_until, *last_work);
    }
  }
  if (found.kind == "gc" && !is_state) {
    for (const IndexedFact* run : facts.by_place("gc.run").at(finding.observer)) {
      if (run->fact->place == finding.observer)
        well_until = latest(well_until, run->fact->span.end);
    }
  }
  for (const auto& limit : {question.at, question.until}) {
    if (well_until && limit) well_until = std::min(*well_until, *limit);
  }
  return well_until ? std::max(*well_until - *end, Duration::zero()) : Duration::zero();
}

std::vector<PastEpisode> set_history_aside(std::vector<MatchedFinding>& found,
                                           const std::vector<Component>& components,
                                           const FactIndex& facts, const Question& question,
                                           const Thresholds& thresholds) {
  const Historian historian(found, facts, question, thresholds[kHistoryAfter]);
  Episodes history;
  for (const Component& component : components) {
    const MatchedFinding& first = found[component.findings.front()];
    if (first.rule->has_tag("recurs-daily")) history.add(first.finding, first.finding.span);
    Severity worst = Severity::info;
    for (const std::size_t index : component.findings)
      worst = std::max(worst, found[index].finding.severity);
    if (worst == Severity::info || !historian.is_past(component)) continue;
    Span span;
    for (const std::size_t index : component.findings) {
      Finding& finding = found[index].finding;
      span.start = earliest(span.start, finding.span.start);
      span.end = latest(span.end, end_of(finding));
      finding.severity = Severity::info;
      finding.history = true;
    }
    const auto root = std::ranges::find_if(component.findings, [&](std::size_t index) {
      return std::ranges::count(component.links, index, &Link::effect) == 0;
    });
    history.add(found[*root].finding, span);
  }
  return history.take();
}

}  // namespace diag::rules
