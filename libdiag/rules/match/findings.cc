#include "rules/match/findings.h"

#include <algorithm>
#include <map>
#include <utility>

#include "core/strings.h"
#include "rules/match/matching.h"

namespace diag::rules {
namespace {

struct Match {
  const Case* tried = nullptr;
  MatchedFinding found;
};

void cite_once(std::vector<Citation>& evidence, const Citation& citation) {
  constexpr std::size_t kMostCitations = 8;
  const auto same_line = [&](const Citation& other) {
    return other.line == citation.line && other.file == citation.file;
  };
  if (evidence.size() < kMostCitations && std::ranges::none_of(evidence, same_line)) {
    evidence.push_back(citation);
  }
}

void add_with(const Case& tried, const Clause& clause, Finding& finding) {
  const Fact& fact = *clause.fact->fact;
  const std::string& name = clause.pattern->name;
  if (!fact.evidence.empty()) cite_once(finding.evidence, fact.evidence.front());
  if (name.empty()) return;
  for (const Field& field : fact.fields) finding.values.set(name + "." + field.name, field.value);
  if (name == tried.onset) finding.span.earliest_onset = fact.span.start;
}

bool is_general(const Fact& fact) {
  return fact.type.starts_with("incident.");
}

MatchedFinding make_found(const FindingRule& rule, const Case& tried, const Fact& fact,
                          Attempt& result, const Diction& diction) {
  constexpr std::size_t kOwnCitations = 4;
  MatchedFinding found{.rule = &rule, .kind = tried.fact.kind, .fact_types = {fact.type}};
  Finding& finding = found.finding;
  finding = {.rule = rule.id,
             .severity = tried.severity,
             .observer = fact.place,
             .about = {fact.place.host, fact.place},
             .pid = fact.pid,
             .span = fact.span,
             .told = fact.span,
             .values = fact.fields,
             .evidence = fact.evidence,
             .general = is_general(fact)};
  if (const auto* moment = fact.fields[kAsOf].as<Timestamp>())
    finding.told = Span::state(*moment, *moment);
  // Room is kept for the facts that it was found with.
  finding.evidence.resize(
      std::min(finding.evidence.size(), kOwnCitations * (finding.general ? 2 : 1)));
  for (const Clause& clause : result.with) {
    if (clause.fact) add_with(tried, clause, finding);
  }
  Scope& scope = result.scope.bind("", rule.params).bind("", finding.values);
  for (const auto& [name, operand] : tried.values) {
    finding.values.set(name,
                       operand.reference.empty() ? operand.literal : scope[operand.reference]);
  }
  if (const auto* about = scope[tried.about].as<Node>()) {
    finding.about = *about;
    if (about->place != fact.place) finding.pid.reset();
  }
  index_fields(found);
  finding.subject = tried.subject.render(scope.bind("", found.fields));
  found.fields.set("subject", finding.subject);
  finding.summary = tried.summary.render(scope, diction);
  return found;
}

void note_undecided(const FindingRule& rule, const Case& tried, const IndexedFact& fact,
                    Attempt& result, std::vector<Undecided>& undecided) {
  Undecided open{.rule = &rule, .host = fact.fact->place.host, .pid = fact.fact->pid};
  if (tried.needs) {
    const Scope& scope = result.scope.bind("", rule.params).bind("", fact.fields);
    open.needs = {rule.id, open.host, tried.needs->summary.render(scope),
                  tried.needs->command.render_command(scope)};
  }
  for (const auto* clauses : {&result.without, &result.with}) {
    for (const Clause& clause : *clauses) {
      if (!clause.uncovered || clause.pattern->optional || result.where != Truth::yes) continue;
      open.missing_kind = clause.pattern->kind;
      if (clause.place && clause.place->host != fact.fact->place.host) {
        open.host = clause.place->host;
        open.pid.reset();
      }
    }
  }
  undecided.push_back(std::move(open));
}

// Whose words the merged finding takes.
bool is_better_match(const Match& a, const Match& b) {
  const Finding& x = a.found.finding;
  const Finding& y = b.found.finding;
  if (x.severity != y.severity) return x.severity > y.severity;
  if (a.tried != b.tried) return a.tried < b.tried;
  return larger(x.values, y.values, a.tried->fact.largest);
}

void absorb(Finding& finding, const Finding& other) {
  Span& span = finding.span;
  // A snapshot taken before the first event shows that it had begun by then, but not when.
  const Span& first = earliest(span.start, other.span.start) == span.start ? span : other.span;
  span.earliest_onset = first.earliest_onset
                            ? earliest(span.earliest_onset, other.span.earliest_onset)
                            : std::nullopt;
  span.end = latest(latest(span.start, span.end), latest(other.span.start, other.span.end));
  span.start = earliest(span.start, other.span.start);
  for (const Field& field : other.values) {
    if (!finding.values[field.name].known()) finding.values.set(field.name, field.value);
  }
  if (finding.about.place && finding.about.place->process.empty()) finding.about = other.about;
  if (!finding.pid) finding.pid = other.pid;
  if (!other.evidence.empty()) cite_once(finding.evidence, other.evidence.front());
}

void add_leads(MatchedFinding& found, const FactIndex& facts) {
  for (const LeadRule& lead : found.rule->leads) {
    Scope scope;
    scope.bind("fact", found.fields);
    const bool shows = std::ranges::all_of(lead.with, [&](const FactPattern& pattern) {
      return check_with(pattern, facts, scope).holds == Truth::yes;
    });
    if (shows && evaluate(lead.where, found.scope()) == Truth::yes) {
      found.finding.leads.push_back({lead.summary.render(found.scope()), lead.url});
    }
  }
}

void put_into_words(MatchedFinding& found, const Diction& diction) {
  index_fields(found);
  const Wording& wording = found.told_by->wording;
  const Scope scope = found.scope();
  found.finding.title = wording.title.render(scope, diction);
  found.finding.now = wording.now.render_advice(scope, diction);
  found.finding.fix = wording.fix.render_advice(scope, diction);
  found.finding.confirm = wording.confirm.render_command(scope);
}

MatchedFinding merge(std::vector<Match>& episode, const FactIndex& facts, const Diction& diction) {
  std::ranges::stable_sort(episode, is_better_match);
  MatchedFinding found = std::move(episode.front().found);
  found.told_by = episode.front().tried;
  for (Match& match : std::span(episode).subspan(1)) {
    absorb(found.finding, match.found.finding);
    add_unique(found.fact_types, match.found.fact_types.front());
    if (match.tried == found.told_by && match.found.finding.told.earliest_onset)
      found.other_events.push_back(std::move(match.found.finding));
  }
  put_into_words(found, diction);
  add_leads(found, facts);
  return found;
}

struct MatchGroup {
  std::vector<Match> matches;
  Node about;
  std::optional<Timestamp> end;
};

// `matches` share a host and a subject. Those with no time join the latest episode.
std::vector<MatchGroup> episodes_of(std::vector<Match>& matches, Duration gap) {
  std::ranges::stable_sort(matches, [](const Match& a, const Match& b) {
    const auto& start = a.found.finding.span.start;
    const auto& other = b.found.finding.span.start;
    return start && (!other || *start < *other);
  });
  std::vector<MatchGroup> episodes;
  ByPlace<std::size_t> by_place;
  for (Match& match : matches) {
    const Finding& finding = match.found.finding;
    const std::vector<std::size_t> near = by_place.at(place_of(finding.about));
    const auto last = std::find_if(near.rbegin(), near.rend(), [&](std::size_t at) {
      return same(episodes[at].about, finding.about);
    });
    const bool continues =
        last != near.rend() && (!episodes[*last].end || !finding.span.start ||
                                *finding.span.start - *episodes[*last].end <= gap);
    if (!continues) {
      by_place.add(place_of(finding.about), episodes.size());
      episodes.push_back({.about = finding.about});
    }
    MatchGroup& episode = continues ? episodes[*last] : episodes.back();
    if (finding.about.place && !finding.about.place->process.empty()) episode.about = finding.about;
    episode.end = latest(episode.end, latest(finding.span.start, finding.span.end));
    episode.matches.push_back(std::move(match));
  }
  return episodes;
}

}  // namespace

void index_fields(MatchedFinding& found) {
  const Finding& finding = found.finding;
  found.fields = finding.values;
  add_common_fields(found.fields, finding.about, finding.pid, finding.span);
  found.fields.set("observer", Node{finding.observer.host, finding.observer});
  found.fields.set("subject", finding.subject);
  found.fields.set("severity", diag::to_text(finding.severity));
}

void retell(MatchedFinding& found, const Finding& event, const Diction& diction) {
  Finding& finding = found.finding;
  finding.summary = event.summary;
  finding.told = event.told;
  for (const Field& field : event.values) finding.values.set(field.name, field.value);
  for (const Citation& cited : std::exchange(finding.evidence, event.evidence))
    cite_once(finding.evidence, cited);
  put_into_words(found, diction);
}

Verdicts find(const FindingRule& rule, const FactIndex& facts, std::string_view kind,
              const Diction& diction) {
  Verdicts verdicts;
  std::map<std::pair<std::string, std::string>, std::vector<Match>> by_host_and_subject;
  for (const Case& tried : rule.cases) {
    if (!kind.empty() && !tried.fact.kind.empty() && tried.fact.kind != kind) continue;
    for (const IndexedFact& fact : facts.of_type(tried.fact.type)) {
      Attempt result = attempt(tried, fact, facts);
      if (result.holds == Truth::undecided) {
        note_undecided(rule, tried, fact, result, verdicts.undecided);
      } else if (result.holds == Truth::yes) {
        MatchedFinding found = make_found(rule, tried, *fact.fact, result, diction);
        // The general method has drawn the bounds of its steps already.
        const std::string_view step = found.finding.general ? fact.fields.text("step") : "";
        auto& matches =
            by_host_and_subject[{found.finding.host(), found.finding.subject + std::string(step)}];
        matches.push_back({&tried, std::move(found)});
      }
    }
  }
  for (auto& group : by_host_and_subject) {
    for (MatchGroup& episode : episodes_of(group.second, rule.episode)) {
      verdicts.found.push_back(merge(episode.matches, facts, diction));
    }
  }
  return verdicts;
}

}  // namespace diag::rules
