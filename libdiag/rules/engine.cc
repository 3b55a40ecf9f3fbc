#include "rules/engine.h"

#include <fmt/core.h>

#include <iterator>
#include <set>

#include "rules/chain/advice.h"
#include "rules/chain/confidence.h"
#include "rules/chain/folding.h"
#include "rules/chain/general_steps.h"
#include "rules/chain/history.h"
#include "rules/chain/ranking.h"
#include "rules/chain/retelling.h"
#include "rules/chain/routine.h"
#include "rules/chain/suspects.h"

namespace diag::rules {
namespace {

bool in_window(const Span& span, const Question& question) {
  if (!span.start) return true;
  const bool too_early = question.since && *latest(span.start, span.end) < *question.since;
  return !too_early && !(question.until && *span.start > *question.until);
}

Span period_of(const FactIndex& facts) {
  Span seen;
  for (const IndexedFact& coverage : facts.of_type(kCoverage)) {
    const Span& span = coverage.fact->span;
    seen.start = earliest(seen.start, span.start);
    seen.end = latest(seen.end, latest(span.start, span.end));
  }
  return seen;
}

// "Nothing found" would be no answer if none of the evidence is from the time asked about.
void require_evidence_in_window(const Span& seen, const Question& question) {
  if (question.since && question.until && *question.since > *question.until) {
    throw UserError("--since is later than --until");
  }
  if (question.window_may_be_empty || in_window(seen, question)) return;
  throw UserError(fmt::format("no evidence lies within --since and --until; it runs from {} to {}",
                              to_iso(*seen.start), to_iso(*seen.end)));
}

// By time, and at one time (one dump) a first cause before its possible effects.
bool seen_before(const MatchedFinding& a, const MatchedFinding& b) {
  const auto& start = a.finding.span.start;
  const auto& other = b.finding.span.start;
  if (start != other) return start && (!other || *start < *other);
  return a.rule->role < b.rule->role;
}

// Tests provoke errors on purpose, so what explains nothing of the kind asked about is no fault.
void demote_unrelated(const std::vector<Component>& components, const std::string& kind,
                      std::vector<MatchedFinding>& found) {
  const auto is_asked_about = [&](std::size_t index) { return found[index].kind == kind; };
  for (const Component& component : components) {
    if (std::ranges::any_of(component.findings, is_asked_about)) continue;
    for (const std::size_t index : component.findings) {
      Severity& severity = found[index].finding.severity;
      severity =
          std::min(severity, found[index].rule->conclusive ? Severity::warning : Severity::info);
    }
  }
}

// A question that nothing fits must not pass for answered.
void note_unanswered(const Question& question, Result& result) {
  const Rank best = result.chains.empty() ? Rank() : result.chains.front().rank;
  if (question.symptom && !best.fits_symptom) {
    result.assumptions.push_back(
        {result.chains.empty() ? "nothing that was found mentions the symptom"
                               : "no chain mentions the symptom, so the first may not explain it",
         "--symptom"});
  }
  if (question.at && !best.active && (!result.chains.empty() || !result.history.empty())) {
    result.assumptions.push_back(
        {fmt::format("nothing was found going on at {}", to_iso(*question.at)), "--at"});
  }
  if (question.since && result.chains.empty()) {
    result.assumptions.push_back(
        {fmt::format("no impact was found since {}", to_iso(*question.since)), "--since"});
  }
}

}  // namespace

void diagnose(const RuleBook& book, const std::vector<Fact>& facts, const Question& question,
              Result& result) {
  const FactIndex index(facts);
  result.period = period_of(index);
  result.host_is_unnamed = !question.unnamed_host.empty();
  require_evidence_in_window(result.period, question);
  const Diction diction{question.unnamed_host, spans_days(result.period)};
  const bool with_causes = question.focus.others == Focus::Others::as_causes;
  const bool all_kinds = question.focus.others != Focus::Others::left_out;
  Verdicts verdicts;
  std::set<std::pair<std::string, std::string>> set_aside;
  for (const FindingRule& rule : book.findings) {
    Verdicts own = find(rule, index, all_kinds ? "" : question.focus.kind, diction);
    for (MatchedFinding& found : own.found) {
      if (in_window(found.finding.span, question)) {
        verdicts.found.push_back(std::move(found));
      } else {
        set_aside.emplace(rule.id, found.finding.observer.host);
      }
    }
    if (with_causes) continue;
    std::ranges::move(own.undecided, std::back_inserter(verdicts.undecided));
  }
  std::vector<MatchedFinding>& found = verdicts.found;
  std::ranges::stable_sort(found, seen_before);

  std::vector<Link> links = find_links(book, found, index);
  std::vector<MatchedFinding> routine = set_routine_aside(found, links, question);
  if (!routine.empty()) links = find_links(book, found, index);
  for (const MatchedFinding& each : routine)
    set_aside.emplace(each.finding.rule, each.finding.observer.host);
  links = retell_causes(book, found, std::move(links), index, diction);
  sharpen_general_steps(found, links);
  const AdviceFitter fitter(book, found, index, diction);
  for (MatchedFinding& each : found) fitter.fit(each);
  const std::vector<Component> components = to_acyclic_components(found, std::move(links));
  if (with_causes) {
    demote_unrelated(components, question.focus.kind, found);
  } else {
    result.history = set_history_aside(found, components, index, question, book.thresholds);
  }
  result.chains = compose_chains(found, components);
  rank_chains(result.chains, found, index, question, book.thresholds);
  attach_symptoms(result.chains, found, components);
  judge_confidence(result.chains, found);
  result.ruled_out = rule_out(book, verdicts, result.chains, index, question.focus.kind);
  result.chains = fold_alike(std::move(result.chains), found);
  // Folding and symptoms have added hosts and faults.
  rank_chains(result.chains, found, index, question, book.thresholds);
  if (!with_causes) result.suspects = list_suspects(found, result.chains);
  keep_one_alike_per_host(result.chains, found);
  note_unanswered(question, result);
  std::ranges::stable_sort(result.ruled_out, {}, [&](const RuledOut& checked) {
    return result.chains.empty() || result.chains.front().steps.front().host != checked.host;
  });
  // What was left out is not ruled out, nor is what may only have shown after the window's end.
  std::erase_if(result.ruled_out, [&](const RuledOut& checked) {
    return question.until || set_aside.contains({checked.rule, checked.host});
  });
  result.next = next_captures(book, verdicts, result.chains, fitter, diction);
  for (Chain& chain : result.chains) chain.impact = impact_of(chain, found);
  std::ranges::move(routine, std::back_inserter(found));
  for (MatchedFinding& each : found) {
    each.finding.id = fmt::format("f{}", result.findings.size() + 1);
    result.findings.push_back(std::move(each.finding));
  }
}

}  // namespace diag::rules
